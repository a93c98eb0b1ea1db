"""A seat is a player as this process holds them: their connections and their open games.

One thing happens at a seat at a time, and its games change only after the commit. So every view
is of what is on disk, and a player's commands take effect in order.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Protocol, TypeVar

from msgspec import json
from msgspec.structs import replace

from foighne.protocol.errors import Refusal
from foighne.protocol.frames import CLOSE_SIGNED_OUT, Hello, State
from foighne.protocol.views import OpenGame, Player
from foighne_server.background import Background
from foighne_server.cluster.bus import Bus
from foighne_server.db.database import Database
from foighne_server.db.faults import Conflict
from foighne_server.play.clock import Clock
from foighne_server.play.games.game import CASUAL, Game, playing_ms, set_clock
from foighne_server.play.games.view import view
from foighne_server.store import games, players

T = TypeVar("T")
Outward = tuple[int, bool, bool]

IDLE_MS = 10 * 60_000
RETRY_SECONDS = 1
# Refusals that could be wrong if another process has moved the game on.
_DOUBTFUL = ("stale", "illegal_move", "limit_reached", "forbidden")


class Link(Protocol):
    """One of a player's connections."""

    token_hash: str
    showing: str | None

    def send(self, frame: bytes) -> None: ...
    def dismiss(self, code: int) -> None: ...


class PlayerSession:
    __slots__ = (
        "connections",
        "fresh",
        "games",
        "holders",
        "lock",
        "player",
        "released",
        "used_at",
        "waking",
    )

    def __init__(self, player: str) -> None:
        self.player = player
        self.connections: list[Link] = []
        self.games: dict[str, Game] = {}
        self.lock = asyncio.Lock()
        self.fresh = False  # whether `games` is known to match the database
        self.waking = False
        self.holders = 0
        self.used_at = 0
        # How the player last saw the games that have left memory for idleness.
        self.released: dict[str, Outward] | None = None

    def in_slot(self, slot: str) -> Game | None:
        return next((game for game in self.games.values() if game.slot == slot), None)

    def keep(self, game: Game) -> None:
        if game.status == "playing":
            self.games[game.id] = game
        else:
            self.games.pop(game.id, None)

    def shows(self, game: str) -> bool:
        return any(link.showing == game for link in self.connections)

    def push(self, state: State, but: Link | None = None) -> None:
        if others := [link for link in self.connections if link is not but]:
            frame = json.encode(state)
            for link in others:
                link.send(frame)


class Sessions:
    def __init__(self, db: Database, bus: Bus, clock: Clock, background: Background) -> None:
        self._db = db
        self._bus = bus
        self._clock = clock
        self._background = background
        self.by_player: dict[str, PlayerSession] = {}
        self.sign_outs = 0
        bus.subscribe("games", self._wake)
        bus.subscribe("clocks", lambda player: background.spawn(self._share_clocks(player)))
        bus.subscribe("tokens", self._hear_of_sign_out)
        bus.subscribe("dailies", self._wake_dailies)
        bus.subscribe("all", self._wake_all)

    @contextmanager
    def hold(self, player: str) -> Iterator[PlayerSession]:
        """A seat stays in memory for as long as anything holds it."""
        seat = self.by_player.get(player) or self.by_player.setdefault(
            player, PlayerSession(player)
        )
        seat.holders += 1
        try:
            yield seat
        finally:
            seat.holders -= 1
            if not seat.holders:
                del self.by_player[player]

    async def alone(
        self, seat: PlayerSession, step: Callable[[], Awaitable[T]], *, reread: bool = False
    ) -> T:
        """Runs a step with the seat to itself.

        A step that fails because the seat was out of date is run again, so it must change nothing
        before its write.
        """
        async with seat.lock:
            if not seat.fresh or (reread and self._db.shared):
                await self.refresh(seat)
            try:
                return await step()
            except Conflict:
                await self.refresh(seat)
            except Refusal as refusal:
                if not (self._db.shared and refusal.code in _DOUBTFUL and await self.refresh(seat)):
                    raise
            return await step()

    async def keep(self, seat: PlayerSession, saving: Awaitable[Game | None], game: Game) -> Game:
        """Waits for a game's write, and only then holds it. The write may give it as ranked."""
        # A write that fails may yet have been saved, so until it succeeds memory is in doubt.
        seat.fresh = False
        game = await saving or game
        seat.fresh = True
        seat.keep(game)
        seat.used_at = max(seat.used_at, game.acted_tick or 0)
        self._bus.publish("games", seat.player)
        if game.race:
            self._bus.broadcast("race", game.race)
        return game

    async def arrive(self, seat: PlayerSession, link: Link, player: Player) -> None:
        async def greet() -> None:
            # Nothing waits between joining and the hello, which must be the first frame.
            casual = seat.in_slot(CASUAL)
            seat.connections.append(link)
            self._bus.set_connections(seat.player, len(seat.connections))
            stopped = self._turn_to(seat, link, casual.id if casual else None)
            shown = view(seat.games[casual.id], self._clock.now()) if casual else None
            listed = [OpenGame(g.id, g.kind, g.draw, g.day, g.race) for g in seat.games.values()]
            link.send(json.encode(Hello(player, shown, listed)))
            await self._save_times(seat, stopped)

        await self.alone(seat, greet, reread=True)

    async def depart(self, seat: PlayerSession, link: Link) -> None:
        if link in seat.connections:
            seat.connections.remove(link)
            self._bus.set_connections(seat.player, len(seat.connections))
        link.showing = None
        async with seat.lock:
            await self.set_clocks(seat)

    async def show(self, seat: PlayerSession, link: Link, game: str | None) -> None:
        await self._save_times(seat, self._turn_to(seat, link, game))

    async def set_clocks(self, seat: PlayerSession) -> None:
        await self._save_times(seat, self._set_clocks(seat))

    async def refresh(self, seat: PlayerSession) -> bool:
        """Catches up with the database, and pushes what changed. Says whether anything did."""
        async with self._db.read() as db:
            loaded = await games.load_open(db, seat.player, seat.games)
        now = self._clock.now()
        known = seat.games
        seen = (seat.released or {}) | {game.id: _outward(game) for game in known.values()}
        changed = bool(known.keys() - {game.id for game in loaded})
        seat.games, seat.released, seat.fresh, seat.used_at = {}, None, True, now.tick
        for game in loaded:
            ours = playing_ms(known[game.id], now) if game.id in known else 0
            clock_jumped = game.id in known and game.elapsed_ms > ours + 1000
            if game.status == "playing":
                game = replace(game, elapsed_ms=max(game.elapsed_ms, ours), running_since=None)
            game = set_clock(game, now, shown=seat.shows(game.id))
            seat.keep(game)
            if clock_jumped or seen.get(game.id) != _outward(game):
                changed = True
                if not _was_replaced(game):
                    seat.push(State(view(game, now)))
        return changed

    def evict_idle(self) -> None:
        """Drops the games of players who are connected but not looking. The log has them."""
        long_ago = self._clock.now().tick - IDLE_MS
        for seat in self.by_player.values():
            stopped = all(game.running_since is None for game in seat.games.values())
            if seat.games and seat.used_at < long_ago and stopped and not seat.lock.locked():
                seat.released = {game.id: _outward(game) for game in seat.games.values()}
                seat.games, seat.fresh = {}, False

    def _turn_to(self, seat: PlayerSession, link: Link, game: str | None) -> list[Game]:
        if game not in (None, link.showing):
            # Its clock may be running on another process, which alone knows the time so far.
            self._bus.publish("clocks", seat.player)
        link.showing = game
        return self._set_clocks(seat)

    def _set_clocks(self, seat: PlayerSession) -> list[Game]:
        """Starts and stops clocks to match what is shown. Gives the games whose clocks stopped."""
        now = self._clock.now()
        seat.used_at = now.tick
        before = seat.games
        seat.games = {id_: set_clock(g, now, shown=seat.shows(id_)) for id_, g in before.items()}
        return [
            game for game in seat.games.values() if game.elapsed_ms > before[game.id].elapsed_ms
        ]

    async def _save_times(self, seat: PlayerSession, timed: list[Game]) -> None:
        for game in timed:
            # If this fails, the figure is still here for the game's next action to save.
            with suppress(Refusal):
                await self._db.writer.run(partial(games.save_time, game=game))
                self._bus.publish("games", seat.player)

    async def _share_clocks(self, player: str) -> None:
        if seat := self.by_player.get(player):
            now = self._clock.now()
            running = [game for game in seat.games.values() if game.running_since is not None]
            await self._save_times(seat, [set_clock(game, now, shown=False) for game in running])

    def _wake(self, player: str) -> None:
        seat = self.by_player.get(player)
        if seat and not seat.waking:
            seat.waking = True
            self._background.spawn(self._catch_up(seat))

    async def _catch_up(self, seat: PlayerSession) -> None:
        try:
            async with seat.lock:
                seat.waking = seat.fresh = False
                await self.refresh(seat)
        except Refusal:
            # The news may be a race's start, which nothing else would bring.
            await asyncio.sleep(RETRY_SECONDS)
            self._wake(seat.player)

    def _wake_dailies(self, _: str) -> None:
        for seat in self.by_player.values():
            if any(game.day and not game.revealed for game in seat.games.values()):
                self._wake(seat.player)

    def _wake_all(self, _: str) -> None:
        self._background.spawn(self._reread_all())

    async def _reread_all(self) -> None:
        # One at a time, so that the players who are moving keep their share of the database.
        for seat in list(self.by_player.values()):
            with suppress(Refusal):
                await self.check_tokens(seat.player)
                await self._catch_up(seat)

    def _hear_of_sign_out(self, player: str) -> None:
        self.sign_outs += 1
        self._background.spawn(self.check_tokens(player))

    async def check_tokens(self, player: str) -> None:
        if seat := self.by_player.get(player):
            connections = list(seat.connections)
            async with self._db.read() as db:
                valid = await players.token_hashes(db, player)
            for link in connections:
                if link.token_hash not in valid:
                    link.dismiss(CLOSE_SIGNED_OUT)


def _outward(game: Game) -> Outward:
    return game.seq, game.paused, game.revealed


def _was_replaced(game: Game) -> bool:
    """The game that replaced it is the news."""
    return not game.race and game.last is not None and game.last.type == "abandon"
