"""Dispatches a socket's frames to the services. Every command gets exactly one answer."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import json

from foighne.protocol import commands
from foighne.protocol.errors import Refusal
from foighne.protocol.frames import ErrorFrame, Pong, RaceFrame
from foighne.protocol.views import ActionType
from foighne_server.cluster import limits
from foighne_server.pacing import SHORT_STEPS
from foighne_server.play.games.game import Game
from foighne_server.play.games.parse import read_move, read_seed
from foighne_server.play.games.view import view
from foighne_server.service.games.sessions import Connection, PlayerSession
from foighne_server.wiring import Services

log = logging.getLogger(__name__)

_DECODER = json.Decoder(commands.AnyCommand)
_PLAIN_ACTIONS: dict[type[commands.Command], ActionType] = {
    commands.Redo: "redo",
    commands.Restart: "restart",
    commands.Finish: "finish",
    commands.Resign: "resign",
}


class Commands:
    """The commands of one connection."""

    __slots__ = ("_awaits_deal", "_connection", "_services", "_session")

    def __init__(self, services: Services, session: PlayerSession, connection: Connection) -> None:
        self._services = services
        self._session = session
        self._connection = connection
        self._awaits_deal = False

    def dispatch(self, frame: str | bytes) -> Awaitable[None]:
        """Runs the command in a frame. Any failure is sent as an `error` frame, never raised."""
        try:
            command = _decode(frame)
        except Refusal as refusal:
            return self._refuse(refusal, *_ids_in(frame))
        return self._report_errors(command, _HANDLERS[type(command)](self, command))

    async def _report_errors(self, command: commands.Command, work: Awaitable[None]) -> None:
        try:
            await work
        except Refusal as refusal:
            await self._refuse(refusal, command.id, getattr(command, "game", None))
        except Exception:
            # Even a bug in the server must not leave a command unanswered.
            log.exception("%s failed", type(command).__name__)
            await self._refuse(
                Refusal("unavailable", "The server failed to do that."), command.id, None
            )

    async def _refuse(self, refusal: Refusal, command_id: str | None, game_id: str | None) -> None:
        shown = refusal.game
        if shown is None and game_id:
            game = self._session.games.get(game_id)
            # Only a bad request is worth a read: other refusals mean that we are busy or down.
            if refusal.code == "bad_request" and game_id.isprintable():
                with suppress(Refusal):
                    await self._limit_rate()
                    game = await self._services.games.look_up(self._session, game_id)
            shown = view(game, self._services.clock.now()) if game else None
        error = ErrorFrame(
            command_id, refusal.code, refusal.message, refusal.reason, refusal.retry_after_ms, shown
        )
        self._connection.send(json.encode(error))

    def _limit_rate(self, limit: limits.RateLimit = limits.COMMANDS) -> Awaitable[None]:
        return self._services.limits.take(limit, self._session.player)

    async def _ping(self, command: commands.Ping) -> None:
        await self._limit_rate()
        self._connection.send(json.encode(Pong(command.id)))

    async def _away(self, command: commands.Away) -> None:
        await self._limit_rate()
        async with self._session.lock:
            await self._session.show(self._connection, None)
        self._connection.send(json.encode(Pong(command.id)))

    async def _new(self, command: commands.New) -> None:
        seed = None if command.seed is None else read_seed(command.seed)
        if command.kind is not None and (command.kind == "seeded") != (seed is not None):
            raise Refusal("bad_request", "Give a seed, or a kind of secret deal, but not both.")
        if command.level and command.kind != "winnable":
            raise Refusal("bad_request", 'A level goes with the kind "winnable".', reason="level")
        if command.variant != "standard" and command.kind not in (None, "random", "seeded"):
            message = "House rules go with a random or seeded deal."
            raise Refusal("bad_request", message, reason="variant")
        if command.moves and seed is None:
            raise Refusal("bad_request", "Moves to begin with go with a seed.", reason="moves")
        await self._limit_rate(limits.DEALS)
        # Counted once for each deal, since a page asks every second while deals are being prepared.
        if command.kind == "winnable" and not self._awaits_deal:
            await self._limit_rate(limits.WINNABLE_DEALS)
            self._awaits_deal = True
        if len(command.moves) > SHORT_STEPS:
            await self._limit_rate(limits.LONG_HEAD_STARTS)
        if command.kind == "duel":
            await self._services.duels.start(self._session, self._connection, command)
        else:
            await self._services.dealer.deal(self._session, self._connection, command, seed)
        self._awaits_deal = False

    async def _move(self, command: commands.Move) -> None:
        move = read_move(command.move)
        await self._limit_rate()
        await self._services.games.act(self._session, self._connection, command, "move", move)

    async def _undo(self, command: commands.Undo) -> None:
        await self._limit_rate()
        to = None if command.to is None else str(command.to)
        await self._services.games.act(self._session, self._connection, command, "undo", to)

    async def _act(self, command: commands.ActionCommand) -> None:
        await self._limit_rate()
        kind = _PLAIN_ACTIONS[type(command)]
        await self._services.games.act(self._session, self._connection, command, kind)

    async def _open(self, command: commands.Open) -> None:
        await self._limit_rate()
        await self._services.games.open(self._session, self._connection, command)

    async def _pause(self, command: commands.Pause | commands.Resume) -> None:
        await self._limit_rate()
        await self._services.games.pause(self._session, self._connection, command)

    async def _hint(self, command: commands.Hint) -> None:
        await self._limit_rate(limits.QUESTIONS)
        game = await self._services.hints.accept(self._session, self._connection, command)
        # In the background, so that the player's next commands do not wait for the solver.
        self._services.background.spawn(self._answer_hint(command, game))

    async def _answer_hint(self, command: commands.Hint, game: Game) -> None:
        with self._services.sessions.use(game.player) as session:
            answering = self._services.hints.answer(session, self._connection, command, game)
            await self._report_errors(command, answering)

    async def _race_create(self, command: commands.RaceCreate) -> None:
        await self._limit_rate(limits.NEW_RACES)
        race = await self._services.races.create(self._session.player, self._connection, command)
        self._connection.send(json.encode(RaceFrame(race, command.id)))

    async def _race(self, command: commands.RaceCommand) -> None:
        is_new = isinstance(command, commands.RaceRematch)
        await self._limit_rate(limits.NEW_RACES if is_new else limits.RACE_COMMANDS)
        race = await self._services.races.dispatch(self._session.player, self._connection, command)
        self._connection.send(json.encode(RaceFrame(race, command.id)))


_HANDLERS: dict[type[commands.Command], Callable[[Commands, Any], Awaitable[None]]] = {
    commands.Ping: Commands._ping,
    commands.Away: Commands._away,
    commands.New: Commands._new,
    commands.Move: Commands._move,
    commands.Undo: Commands._undo,
    commands.Open: Commands._open,
    commands.Pause: Commands._pause,
    commands.Resume: Commands._pause,
    commands.Hint: Commands._hint,
    commands.RaceCreate: Commands._race_create,
    **dict.fromkeys(_PLAIN_ACTIONS, Commands._act),
    **dict.fromkeys(commands.RaceCommand.__subclasses__(), Commands._race),
}


def _decode(frame: str | bytes) -> commands.Command:
    if isinstance(frame, bytes):
        raise Refusal("bad_request", "Commands are JSON in text frames, not binary ones.")
    try:
        command: commands.Command = _DECODER.decode(frame)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal("bad_request", f"That command cannot be read: {error}") from None
    # PostgreSQL cannot hold this character, and both databases should behave alike.
    if "\\u0000" in frame and any("\0" in str(value) for value in msgspec.structs.astuple(command)):
        raise Refusal("bad_request", "A command cannot hold the character NUL.")
    return command


def _ids_in(frame: str | bytes) -> tuple[str | None, str | None]:
    """The ids of the command and its game in a frame that failed to decode, if readable."""
    try:
        fields = json.decode(frame, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return None, None
    command_id, game_id = fields.get("id"), fields.get("game")
    readable = isinstance(command_id, str) and 0 < len(command_id) <= 64
    return command_id if readable else None, game_id if isinstance(game_id, str) else None
