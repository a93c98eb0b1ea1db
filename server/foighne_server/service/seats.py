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
from foighne_server.play.clock import Clock
from foighne_server.play.game import CASUAL, Game, playing_ms, set_clock
from foighne_server.play.view import view
from foighne_server.service.background import Background
from foighne_server.service.bus import Bus
from foighne_server.store import games, players
from foighne_server.store.database import Database
from foighne_server.store.faults import Conflict

T = TypeVar("T")

IDLE_MS = 10 * 60_000
# Refusals that could be wrong if another process has moved the game on.
_DOUBTFUL = ("stale", "illegal_move", "limit_reached", "forbidden")


class Link(Protocol):
    """One of a player's connections."""

    token_hash: str
    showing: str | None

    def send(self, frame: bytes) -> None: ...
    def dismiss(self, code: int) -> None: ...


class Seat:
    __slots__ = ("fresh", "games", "holders", "links", "lock", "player", "used_at", "waking", "way")

    def __init__(self, player: str) -> None:
        self.player = player
        self.links: list[Link] = []
        self.games: dict[str, Game] = {}
        self.lock = asyncio.Lock()
        self.fresh = False  # whether `games` is known to match the database
        self.waking = False
        self.holders = 0
        self.used_at = 0
        # The line that hints are following: for a table's hash, the next move.
        self.way: dict[int, str] | None = None

    def in_slot(self, slot: str) -> Game | None:
        return next((game for game in self.games.values() if game.slot == slot), None)

    def keep(self, game: Game) -> None:
        if game.status == "playing":
            self.games[game.id] = game
        else:
            self.games.pop(game.id, None)
            self.way = None

    def shows(self, game: str) -> bool:
        return any(link.showing == game for link in self.links)

    def push(self, state: State, but: Link | None = None) -> None:
        if others := [link for link in self.links if link is not but]:
            frame = json.encode(state)
            for link in others:
                link.send(frame)


class Seats:
    def __init__(self, db: Database, bus: Bus, clock: Clock, background: Background) -> None:
        self._db = db
        self._bus = bus
        self._clock = clock
        self._background = background
        self.by_player: dict[str, Seat] = {}
        bus.listen("games", self._wake)
        bus.listen("tokens", lambda player: background.spawn(self._check_tokens(player)))
        bus.listen("dailies", self._wake_dailies)
        bus.listen("all", self._wake_all)

    @contextmanager
    def hold(self, player: str) -> Iterator[Seat]:
        """A seat stays in memory for as long as anything holds it."""
        seat = self.by_player.get(player) or self.by_player.setdefault(player, Seat(player))
        seat.holders += 1
        try:
            yield seat
        finally:
            seat.holders -= 1
            if not seat.holders:
                del self.by_player[player]

    async def alone(
        self, seat: Seat, step: Callable[[], Awaitable[T]], *, reread: bool = False
    ) -> T:
        """Runs a step with the seat to itself, and once more if it had been out of date."""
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

    async def arrive(self, seat: Seat, link: Link, player: Player) -> None:
        async def greet() -> None:
            casual = seat.in_slot(CASUAL)
            seat.links.append(link)
            self._bus.set_connections(seat.player, len(seat.links))
            await self.show(seat, link, casual.id if casual else None)
            shown = view(seat.games[casual.id], self._clock.now()) if casual else None
            listed = [OpenGame(g.id, g.kind, g.draw, g.day, g.race) for g in seat.games.values()]
            link.send(json.encode(Hello(player, shown, listed)))

        await self.alone(seat, greet, reread=True)

    async def depart(self, seat: Seat, link: Link) -> None:
        if link in seat.links:
            seat.links.remove(link)
            self._bus.set_connections(seat.player, len(seat.links))
        link.showing = None
        async with seat.lock:
            await self.set_clocks(seat)

    async def show(self, seat: Seat, link: Link, game: str | None) -> None:
        link.showing = game
        await self.set_clocks(seat)

    async def set_clocks(self, seat: Seat) -> None:
        """Starts and stops clocks to match what is shown, and saves the time of any that stops."""
        now = self._clock.now()
        seat.used_at = now.tick
        for before in list(seat.games.values()):
            game = seat.games[before.id] = set_clock(before, now, shown=seat.shows(before.id))
            if game.elapsed_ms > before.elapsed_ms:
                # If this fails, the figure is still here for the game's next action to save.
                with suppress(Refusal):
                    await self._db.writer.run(partial(games.save_time, game=game))

    async def refresh(self, seat: Seat, *, news: bool = False) -> bool:
        """Catches up with the database, and pushes what changed. Says whether anything did."""
        # Games that left memory for idleness come back quietly, unless there is news of them.
        quiet = not (news or seat.games or seat.fresh)
        async with self._db.read() as db:
            loaded = await games.load_open(db, seat.player, seat.games)
        now = self._clock.now()
        pruned = seat.games.keys() - {game.id for game in loaded}
        changed = bool(pruned)
        for game_id in pruned:
            del seat.games[game_id]
        for game in loaded:
            before = seat.games.get(game.id)
            if before and game.status == "playing":
                elapsed = max(game.elapsed_ms, playing_ms(before, now))
                game = replace(game, elapsed_ms=elapsed, running_since=None)
            game = set_clock(game, now, shown=seat.shows(game.id))
            seat.keep(game)
            if not before or _outward(before) != _outward(game):
                changed = True
                if not (quiet or _was_replaced(game)):
                    seat.push(State(view(game, now)))
        seat.fresh = True
        seat.used_at = now.tick
        return changed

    def release_idle(self) -> None:
        """Drops the games of players who are connected but not looking. The log has them."""
        long_ago = self._clock.now().tick - IDLE_MS
        for seat in self.by_player.values():
            stopped = all(game.running_since is None for game in seat.games.values())
            if seat.used_at < long_ago and stopped and not seat.lock.locked():
                seat.games, seat.fresh, seat.way = {}, False, None

    def _wake(self, player: str) -> None:
        seat = self.by_player.get(player)
        if seat and not seat.waking:
            seat.waking = True
            self._background.spawn(self._catch_up(seat))

    async def _catch_up(self, seat: Seat) -> None:
        async with seat.lock:
            seat.waking = seat.fresh = False
            await self.refresh(seat, news=True)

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
                await self._check_tokens(seat.player)
                await self._catch_up(seat)

    async def _check_tokens(self, player: str) -> None:
        if seat := self.by_player.get(player):
            links = list(seat.links)
            async with self._db.read() as db:
                valid = await players.token_hashes(db, player)
            for link in links:
                if link.token_hash not in valid:
                    link.dismiss(CLOSE_SIGNED_OUT)


def _outward(game: Game) -> tuple[int, bool, bool]:
    return game.seq, game.paused, game.revealed


def _was_replaced(game: Game) -> bool:
    """The game that replaced it is the news."""
    return game.slot == CASUAL and game.last is not None and game.last.type == "abandon"
