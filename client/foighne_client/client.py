"""The API for bots and tests. A method here is one command, safe across a lost connection."""

import asyncio
import os
import secrets
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from typing import Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from foighne import rules, seeds
from foighne.protocol import commands
from foighne.protocol.challenges import Challenge, NewAttempt
from foighne.protocol.errors import Refusal
from foighne.protocol.frames import ErrorFrame, Frame, Hello, HintFrame, RaceFrame, State
from foighne.protocol.limits import DEFAULT_RACE_MINUTES
from foighne.protocol.players import Credentials, Me, MeChange, NewPlayer, RecoveryCode
from foighne.protocol.views import Draw, GameView, Level, RaceView, Variant, Verdict, Why
from foighne_client import rest
from foighne_client.address import DEFAULT_SERVER, Address, read_address
from foighne_client.connection import Answer, Connection
from foighne_client.groups import Groups
from foighne_client.rest_calls import RestCalls
from foighne_client.wire import Unreachable, refusal_of

Expected = TypeVar("Expected", bound=Frame)

CASUAL = ("random", "winnable", "seeded")


class _HintFields(NamedTuple):
    game: GameView
    verdict: Verdict
    move: rules.Move | None
    back: Verdict | None
    winnable_at: int | None


class Hint(_HintFields):
    """The coach's answer, and the game, which is now assisted.

    If the game is lost, `back` says whether undoing helps, and `winnable_at` is `undo`'s `to`.
    A move comes with `why`, `towards` and `peeked`. They are attributes but not items of the tuple,
    so that it still unpacks into five names.
    """

    why: Why | None = None
    towards: rules.Move | None = None
    peeked: bool = False


@asynccontextmanager
async def connect(
    server: str | None = None,
    *,
    token: str | None = None,
    name: str | None = None,
    patience: float = 30,
    bot: bool = False,
    code: str | None = None,
) -> AsyncIterator["Client"]:
    """Connects as the player with this token, or else as a new player with this name.

    The server is by default the one in FOIGHNE_SERVER, or else DEFAULT_SERVER.
    A call that has no answer after `patience` seconds raises Unreachable.
    `bot` declares that the player is a program, which only an admin can take back.
    In place of a token, `code` may be a login code or a recovery code.
    """
    address = read_address(server or os.environ.get("FOIGHNE_SERVER") or DEFAULT_SERVER)
    if code is not None:
        if token is not None:
            raise ValueError("Give a token or a code, not both.")
        typed = RecoveryCode(code)
        token = (await rest.call(address, "POST /players/recover", Credentials, body=typed)).token
    is_new = token is None
    if token is None:
        new = NewPlayer(name, bot)
        token = (await rest.call(address, "POST /players", Credentials, body=new)).token
    if not (token.isascii() and token.isprintable()):
        raise Refusal("unauthorized", "That is not a player's token.")
    if bot and not is_new:
        await rest.call(address, "PATCH /me", Me, token=token, body=MeChange(bot=True))
    client = Client(address, token, patience)
    await client._connection.open()
    try:
        yield client
    finally:
        await client._connection.close()


class Client(RestCalls):
    """One player's connection, made by `connect`.

    A method that acts on a game takes the view that the caller decided on and returns the next.
    If the game has moved on elsewhere, it raises a `stale` Refusal, whose `game` is up to date.
    """

    game: GameView | None  # the open casual game, as the server last sent it
    groups: Groups

    def __init__(self, address: Address, token: str, patience: float) -> None:
        super().__init__(address, token)
        self.game = None
        self.groups = Groups(address, token)
        self._current_id: str | None = None  # the game to reopen after a reconnection
        self._races: dict[str, RaceView] = {}
        self._rejoining: dict[str, RaceView] = {}  # keyed by the id of the rejoin command
        self._connection = Connection(address, token, patience, self._on_frame, self._restore)
        # One command at a time, so that `game.last` shows whether a resent one was applied.
        self._lock = asyncio.Lock()

    @property
    def connected(self) -> bool:
        """False while the client is trying to reconnect."""
        return self._connection.is_open

    async def new(
        self,
        draw: Draw = 1,
        *,
        seed: str | int | None = None,
        winnable: bool = False,
        level: Level | None = None,
        variant: Variant = "standard",
    ) -> GameView:
        """Deals a casual game, and abandons the open one. A `level` implies `winnable`.

        `variant` sets house rules, for a random or seeded deal. Raises BadSeed.
        """
        winnable = winnable or level is not None
        if seed is not None and winnable:
            raise ValueError("A seed fixes the deal, so it cannot also be chosen to be winnable.")
        tidy = None if seed is None else seeds.tidy_seed(str(seed))
        kind: Literal["winnable"] | None = "winnable" if winnable else None
        async with self._lock:
            old = self.game.id if self.game else None
            answer = await self._connection.request(
                commands.New(
                    _new_id(), draw, tidy, kind, replaces=old, level=level, variant=variant
                )
            )
            game = self.game
        if answer.resent and _is_stale(answer.frame) and game and game.id != old:
            asked = (variant, draw, tidy, kind or ("seeded" if tidy else "random"))
            if (game.variant, game.draw, game.seed, game.kind) == asked and level in (
                None,
                game.level,
            ):
                return self._track(game)
        return self._track(_expect(answer.frame, State).game)

    async def daily(self, draw: Draw = 1) -> GameView:
        """Today's deal: the open attempt, or a new one. The casual game stays open."""
        return await self._request_game(commands.New(_new_id(), draw, kind="daily"))

    async def duel(self, draw: Draw = 1) -> GameView:
        """The open duel in this draw mode, or a new one. The casual game stays open."""
        return await self._request_game(commands.New(_new_id(), draw, kind="duel"))

    async def take_challenge(self, game_id: str) -> GameView:
        """Deals a challenge's cards as the casual game, which abandons the open one."""
        challenge = await self.challenge(game_id)
        if challenge.mine:  # checked before the open game is given up for it
            raise Refusal("forbidden", "That challenge is your own.", reason="own")
        game = await self.new(challenge.draw, seed=challenge.seed, variant=challenge.variant)
        route = f"POST {rest.path('challenges', game_id, 'attempts')}"
        await self._call(route, Challenge, NewAttempt(game.id))
        return game

    async def open(self, game_id: str) -> GameView:
        """Any game of this player's, as it is now."""
        return await self._request_game(commands.Open(_new_id(), game_id))

    async def move(self, game: GameView, move: str) -> GameView:
        """Plays `s`, `7H>f`, `7H>3`, or `7H` for its best place. Raises UnreadableMove."""
        move = rules.read_move(move)
        return await self._request_game(commands.Move(_new_id(), game.id, seq=game.seq, move=move))

    async def undo(self, game: GameView, *, to: int | None = None) -> GameView:
        """Takes back one move, or as many as leave `to` moves."""
        return await self._request_game(commands.Undo(_new_id(), game.id, seq=game.seq, to=to))

    async def redo(self, game: GameView) -> GameView:
        return await self._request_game(commands.Redo(_new_id(), game.id, seq=game.seq))

    async def restart(self, game: GameView) -> GameView:
        return await self._request_game(commands.Restart(_new_id(), game.id, seq=game.seq))

    async def finish(self, game: GameView) -> GameView:
        """Sends every card home, where `game.can_finish`."""
        return await self._request_game(commands.Finish(_new_id(), game.id, seq=game.seq))

    async def resign(self, game: GameView) -> GameView:
        return await self._request_game(commands.Resign(_new_id(), game.id, seq=game.seq))

    async def pause(self, game: GameView) -> GameView:
        return await self._request_game(commands.Pause(_new_id(), game.id))

    async def resume(self, game: GameView) -> GameView:
        return await self._request_game(commands.Resume(_new_id(), game.id))

    async def hint(self, game: GameView, *, want: Literal["move", "verdict"] = "move") -> Hint:
        """Asks for a winning move, or only whether there is one. Either unranks the game."""
        while True:
            command = commands.Hint(_new_id(), game.id, seq=game.seq, want=want)
            frame = (await self._request(command)).frame
            if (assisted := _applied(command, frame)) is None:
                break
            game = assisted  # the game became assisted but the hint was lost, so ask again
        told = _expect(frame, HintFrame)
        hint = Hint(self._track(told.game), told.verdict, told.move, told.back, told.winnable_at)
        hint.why, hint.towards, hint.peeked = (
            told.why or None,
            told.towards or None,
            bool(told.peeked),
        )
        return hint

    async def create_race(
        self,
        draw: Draw = 1,
        *,
        minutes: int = DEFAULT_RACE_MINUTES,
        level: Level | None = None,
        generated_names: bool = False,
        group: str | None = None,
        members_only: bool = False,
    ) -> RaceView:
        """Makes a race with this player as its host. Others join by its `code` or `id`.

        The members of `group`, given by its id, are all invited.
        """
        create = commands.RaceCreate(
            _new_id(), draw, minutes, level, generated_names, group, members_only
        )
        return await self._request_race(create)

    async def join_race(self, code: str) -> RaceView:
        return await self._request_race(commands.RaceJoin(_new_id(), code))

    async def watch_race(self, code: str) -> RaceView:
        return await self._request_race(commands.RaceWatch(_new_id(), code))

    async def start_race(self, race: RaceView) -> RaceView:
        return await self._request_race(commands.RaceStart(_new_id(), race.id))

    async def end_race(self, race: RaceView) -> RaceView:
        """Ends a race early, as its host. A race that is over already is no error."""
        try:
            return await self._request_race(commands.RaceEnd(_new_id(), race.id))
        except Refusal as refusal:
            if refusal.code != "game_over":
                raise
            return await self.watch_race(race.id)

    async def leave_race(self, race: RaceView) -> RaceView:
        left = await self._request_race(commands.RaceLeave(_new_id(), race.id))
        self._races[race.id] = replace(left, role=None)
        self._connection.notify()
        return left

    async def follow_race(self, race: RaceView) -> AsyncIterator[RaceView]:
        """The race now and as it changes, until it is over or this player is out of it.

        A slow reader skips to the latest view.
        """
        while True:
            race = self._races.get(race.id, race)
            yield race
            if not _is_following(race):
                return
            await self._wait_for_race_change(race)

    async def race_game(self, race: RaceView) -> GameView:
        """Waits for the race to start, and returns this player's game in it."""
        async for now in self.follow_race(race):
            if now.game:
                return await self.open(now.game)
            if now.role != "racer":
                break
        raise Refusal("not_found", "This player has no game in that race.")

    async def _request(self, command: commands.Command) -> Answer:
        async with self._lock:
            return await self._connection.request(command)

    async def _request_game(self, command: commands.Command) -> GameView:
        frame = (await self._request(command)).frame
        return self._track(_applied(command, frame) or _expect(frame, State).game)

    async def _request_race(self, command: commands.Command) -> RaceView:
        return _expect((await self._request(command)).frame, RaceFrame).race

    async def _wait_for_race_change(self, race: RaceView) -> None:
        await self._connection.wait_until(lambda: self._races.get(race.id, race) is not race)

    def _track(self, game: GameView) -> GameView:
        self._current_id = game.id if game.status == "playing" else None
        return game

    def _on_frame(self, frame: Frame) -> None:
        if isinstance(frame, Hello):
            self.player, self.game = frame.player, frame.game
        elif isinstance(frame, RaceFrame):
            self._races[frame.race.id] = frame.race
        elif isinstance(frame, ErrorFrame) and (race := self._rejoining.get(frame.re or "")):
            if frame.code in ("forbidden", "not_found", "game_over"):
                self._races[race.id] = replace(race, role=None)
        elif isinstance(frame, State | HintFrame | ErrorFrame) and (game := frame.game):
            if self.game and self.game.id == game.id:
                if game.seq >= self.game.seq:
                    self.game = game if game.status == "playing" else None
            elif game.status == "playing" and game.kind in CASUAL:
                self.game = game

    def _restore(self) -> Iterator[commands.Command]:
        """The commands that reopen our game and rejoin our races on a new socket."""
        if self._current_id and not (self.game and self.game.id == self._current_id):
            yield commands.Open(_new_id(), self._current_id)
        self._rejoining = {_new_id(): race for race in self._races.values() if _is_following(race)}
        for command_id, race in self._rejoining.items():
            rejoin = commands.RaceJoin if race.role == "racer" else commands.RaceWatch
            yield rejoin(command_id, race.id)


def _new_id() -> str:
    return secrets.token_urlsafe(9)


def _is_following(race: RaceView) -> bool:
    return race.status != "over" and race.role not in (None, "removed")


def _is_stale(frame: Frame) -> bool:
    return isinstance(frame, ErrorFrame) and frame.code == "stale"


def _applied(command: commands.Command, frame: Frame) -> GameView | None:
    """The game, if the frame is `stale` only because this command was already applied."""
    game = frame.game if isinstance(frame, ErrorFrame) and frame.code == "stale" else None
    return game if game and game.last and game.last.id == command.id else None


def _expect(frame: Frame, kind: type[Expected]) -> Expected:
    if isinstance(frame, ErrorFrame):
        raise refusal_of(frame)
    if not isinstance(frame, kind):
        raise Unreachable(
            f"it answers with a {type(frame).__name__} where a {kind.__name__} is due"
        )
    return frame
