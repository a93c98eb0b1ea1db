"""Each connected player's state in this process: their connections and their open games.

Commands run one at a time under the session's lock, and a game in memory changes only after its
write has committed. So a player's commands take effect in order, and every view is of saved state.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial, wraps
from typing import Concatenate, ParamSpec, Protocol, TypeVar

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

S = TypeVar("S")
T = TypeVar("T")
P = ParamSpec("P")
# The parts of a game whose change its player must be told of: `seq`, `paused` and `revealed`.
Fingerprint = tuple[int, bool, bool]

IDLE_MS = 10 * 60_000
RETRY_SECONDS = 1
# Refusals that could be wrong if another process has changed the game since we loaded it.
_RECHECKED = ("stale", "illegal_move", "limit_reached", "forbidden")


class Connection(Protocol):
    """One of a player's sockets, as the services see it."""

    token_hash: str
    showing: str | None  # the id of the game on its screen

    def send(self, frame: bytes) -> None: ...

    def close(self, code: int, reason: bytes = b"") -> None: ...


class PlayerSession:
    """Change its games only under its lock: see `locked`."""

    __slots__ = (
        "_bus", "_clock", "_evicted", "_used_at", "connections", "db", "games", "in_sync", "lock",
        "player", "references", "reload_pending",
    )  # fmt: skip

    def __init__(self, player: str, db: Database, bus: Bus, clock: Clock) -> None:
        self.player = player
        self.db = db
        self._bus = bus
        self._clock = clock
        self.connections: list[Connection] = []
        self.games: dict[str, Game] = {}  # the open ones, by id
        self.lock = asyncio.Lock()
        self.in_sync = False  # whether `games` is known to match the database
        self.reload_pending = False
        self.references = 0
        self._used_at = 0
        # Of games evicted from memory, so that reloading them pushes only real changes.
        self._evicted: dict[str, Fingerprint] | None = None

    def in_slot(self, slot: str) -> Game | None:
        return next((game for game in self.games.values() if game.slot == slot), None)

    def push(self, state: State, but: Connection | None = None) -> None:
        """Sends a state to all the player's connections, or to all but one."""
        if others := [connection for connection in self.connections if connection is not but]:
            frame = json.encode(state)
            for connection in others:
                connection.send(frame)

    async def commit(self, write: Awaitable[Game | None], game: Game) -> Game:
        """Waits for a game's write, then updates memory and notifies other processes and races.

        If the write returns a game, as closing one does, that version is used and returned.
        """
        # A write that reports failure may still have been saved, so memory is suspect until then.
        self.in_sync = False
        game = await write or game
        self.in_sync = True
        self._cache(game)
        self._used_at = max(self._used_at, game.acted_tick or 0)
        self._bus.publish("games", self.player, (self.player,))
        if game.race:
            self._bus.deliver("race", game.race)
        return game

    async def reload(self) -> bool:
        """Rereads the open games and pushes those that changed. Returns whether any did."""
        async with self.db.read() as db:
            stored = await games.read_open(db, self.player, self.games)
        loaded = [await games.rebuild(game) for game in stored]
        now = self._clock.now()
        known = self.games
        seen = (self._evicted or {}) | {game.id: _fingerprint(game) for game in known.values()}
        changed = bool(known.keys() - {game.id for game in loaded})
        self.games, self._evicted, self.in_sync, self._used_at = {}, None, True, now.tick
        for game in loaded:
            our_ms = playing_ms(known[game.id], now) if game.id in known else 0
            clock_jumped = game.id in known and game.elapsed_ms > our_ms + 1000
            if game.status == "playing":
                game = replace(game, elapsed_ms=max(game.elapsed_ms, our_ms), running_since=None)
            game = set_clock(game, now, shown=self._is_shown(game.id))
            self._cache(game)
            if clock_jumped or seen.get(game.id) != _fingerprint(game):
                changed = True
                # A game abandoned for a new deal is not pushed, since the new deal is.
                is_abandoned = game.last and game.last.type == "abandon"
                if game.kind in ("race", "duel") or not is_abandoned:
                    self.push(State(view(game, now)))
        return changed

    def evict_if_idle(self) -> None:
        """Frees the games of a player who is connected but not playing. They reload on demand."""
        idle = self._used_at < self._clock.now().tick - IDLE_MS and not self.lock.locked()
        if idle and self.games and all(g.running_since is None for g in self.games.values()):
            self._evicted = {game.id: _fingerprint(game) for game in self.games.values()}
            self.games, self.in_sync = {}, False

    def show(self, connection: Connection, game: str | None) -> Awaitable[None]:
        """Notes which game a connection is showing, then does as `update_clocks`."""
        if game not in (None, connection.showing):
            # Its clock may be running in another process, so ask that one to save the time.
            self._bus.publish("clocks", self.player, (self.player,))
        connection.showing = game
        return self.update_clocks()

    def update_clocks(self) -> Awaitable[None]:
        """At once, runs just the clocks of games on screen. Await it to save those that stopped."""
        now = self._clock.now()
        self._used_at = now.tick
        old = self.games
        self.games = {id_: set_clock(g, now, shown=self._is_shown(id_)) for id_, g in old.items()}
        stopped = [g for g in self.games.values() if g.elapsed_ms > old[g.id].elapsed_ms]
        return self._save_times(stopped)

    async def save_running_clocks(self) -> None:
        """Saves their times so far without stopping them, for another process to read."""
        now = self._clock.now()
        running = [game for game in self.games.values() if game.running_since is not None]
        await self._save_times([set_clock(game, now, shown=False) for game in running])

    async def _save_times(self, timed: list[Game]) -> None:
        for game in timed:
            # If this fails the time is still in memory, and the game's next action saves it.
            with suppress(Refusal):
                await self.db.writer.run(partial(games.save_time, game=game))
                self._bus.publish("games", self.player, (self.player,))

    def _cache(self, game: Game) -> None:
        if game.status == "playing":
            self.games[game.id] = game
        else:
            self.games.pop(game.id, None)

    def _is_shown(self, game: str) -> bool:
        return any(connection.showing == game for connection in self.connections)


SessionMethod = Callable[Concatenate[S, PlayerSession, P], Awaitable[T]]


def locked(*, reload: bool = False) -> Callable[[SessionMethod[S, P, T]], SessionMethod[S, P, T]]:
    """Runs a method under the lock of the session that is its first argument.

    If it fails because the session was out of date, the session is reloaded and the method is
    retried once, so it must change nothing before its write. With `reload`, a database that other
    processes share is reread first: use it where no `seq` would reveal an outdated game.
    """

    def decorate(method: SessionMethod[S, P, T]) -> SessionMethod[S, P, T]:
        @wraps(method)
        async def run(self: S, session: PlayerSession, /, *args: P.args, **named: P.kwargs) -> T:
            async with session.lock:
                if not session.in_sync or (reload and session.db.shared):
                    await session.reload()
                try:
                    return await method(self, session, *args, **named)
                except Conflict:
                    await session.reload()
                except Refusal as refusal:
                    may_be_wrong = session.db.shared and refusal.code in _RECHECKED
                    if not (may_be_wrong and await session.reload()):
                        raise
                return await method(self, session, *args, **named)

        return run

    return decorate


class Sessions:
    """All the sessions of this process, kept up to date by messages on the bus."""

    def __init__(self, db: Database, bus: Bus, clock: Clock, background: Background) -> None:
        self._db = db
        self._bus = bus
        self._clock = clock
        self._background = background
        self.by_player: dict[str, PlayerSession] = {}
        self.sign_outs = 0  # how many there have been, so that a handshake can notice one
        bus.subscribe("games", self._reload_soon)
        bus.subscribe("clocks", self._on_clock_request)
        bus.subscribe("tokens", self._on_sign_out)
        bus.subscribe("dailies", self._on_daily_revealed)
        bus.subscribe("all", lambda _: background.spawn(self._reload_all()))

    @contextmanager
    def use(self, player: str) -> Iterator[PlayerSession]:
        """The player's session, which stays in memory until its last user is done."""
        if player not in self.by_player:
            self.by_player[player] = PlayerSession(player, self._db, self._bus, self._clock)
        session = self.by_player[player]
        session.references += 1
        try:
            yield session
        finally:
            session.references -= 1
            if not session.references:
                del self.by_player[player]

    @locked(reload=True)
    async def connect(
        self, session: PlayerSession, connection: Connection, player: Player, managed: bool
    ) -> None:
        """Adds a connection, and sends it `hello` with the player's open games."""
        # No `await` until the hello is sent, or a push could get in ahead of it.
        casual = session.in_slot(CASUAL)
        session.connections.append(connection)
        self._bus.set_connections(session.player, len(session.connections))
        saving = session.show(connection, casual.id if casual else None)
        shown = view(session.games[casual.id], self._clock.now()) if casual else None
        listed = [OpenGame(g.id, g.kind, g.draw, g.day, g.race) for g in session.games.values()]
        connection.send(json.encode(Hello(player, shown, listed, managed)))
        await saving

    async def disconnect(self, session: PlayerSession, connection: Connection) -> None:
        """Removes a connection, and stops and saves any clock that only it was showing."""
        if connection in session.connections:
            session.connections.remove(connection)
            self._bus.set_connections(session.player, len(session.connections))
        connection.showing = None
        async with session.lock:
            await session.update_clocks()

    async def check_tokens(self, player: str) -> None:
        """Closes the player's connections whose tokens have been revoked."""
        if session := self.by_player.get(player):
            connections = list(session.connections)
            async with self._db.read() as db:
                valid = await players.token_hashes(db, player)
                exists = valid or await players.named(db, [player])
            for connection in connections:
                if connection.token_hash not in valid:
                    connection.close(CLOSE_SIGNED_OUT, b"" if exists else b"erased")

    def evict_idle(self) -> None:
        for session in self.by_player.values():
            session.evict_if_idle()

    def _on_clock_request(self, player: str) -> None:
        if session := self.by_player.get(player):
            self._background.spawn(session.save_running_clocks())

    def _on_sign_out(self, player: str) -> None:
        self.sign_outs += 1
        self._background.spawn(self.check_tokens(player))

    def _on_daily_revealed(self, _: str) -> None:
        for session in self.by_player.values():
            if any(game.day and not game.revealed for game in session.games.values()):
                self._reload_soon(session.player)

    def _reload_soon(self, player: str) -> None:
        session = self.by_player.get(player)
        if session and not session.reload_pending:
            session.reload_pending = True
            self._background.spawn(self._reload(session))

    async def _reload(self, session: PlayerSession) -> None:
        try:
            async with session.lock:
                session.reload_pending = session.in_sync = False
                await session.reload()
        except Refusal:
            # Retry: the change may be a race's deal, which the player would otherwise never get.
            await asyncio.sleep(RETRY_SECONDS)
            self._reload_soon(session.player)

    async def _reload_all(self) -> None:
        # One at a time, to leave database connections free for players who are moving.
        for session in list(self.by_player.values()):
            with suppress(Refusal):
                await self.check_tokens(session.player)
                await self._reload(session)


def _fingerprint(game: Game) -> Fingerprint:
    return game.seq, game.paused, game.revealed
