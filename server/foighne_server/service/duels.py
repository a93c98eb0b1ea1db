"""Duels: a rated game against the recording of someone else's game on the same deal."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol import commands
from foighne.protocol.duels import Duel
from foighne.protocol.errors import Refusal
from foighne.protocol.views import Draw, Level
from foighne_server.db.database import Database
from foighne_server.pacing import collect
from foighne_server.play.clock import Clock
from foighne_server.play.coach import GradedDeal
from foighne_server.play.duels.house import HOUSE_BOTS, bot_near, obvious_moves, recording_of
from foighne_server.play.duels.scoring import Recording, recorded_progress
from foighne_server.play.games.game import Game, deal, duel_slot
from foighne_server.play.games.view import view
from foighne_server.play.ids import new_game_id
from foighne_server.service.coach.solver import Solver, required
from foighne_server.service.coach.winnable import WinnableDeals
from foighne_server.service.games.actions import Games
from foighne_server.service.games.sessions import Connection, PlayerSession, locked
from foighne_server.store import games, ratings
from foighne_server.store.duels import lifecycle, matching
from foighne_server.workers.house import MOST_SECONDS, play_as_house

CLOSED_PER_ROUND = 50


@dataclass
class Duels:
    _clock: Clock
    _db: Database
    _games: Games
    _winnable: WinnableDeals
    _solver: Solver | None
    _new_seed: Callable[[], str]
    _random: Random = field(default_factory=Random)

    @locked(reload=True)
    async def start(
        self, session: PlayerSession, connection: Connection, command: commands.New
    ) -> None:
        """Shows the player's open duel in this draw mode, or else starts one.

        It never waits for the pool to be filled, and at most MOST_SECONDS for a house bot to play.
        Raises `unavailable` if the database is down.
        """
        game = session.in_slot(duel_slot(command.draw)) or await self._deal(session, command.draw)
        await session.show(connection, game.id)
        shown = view(session.games[game.id], self._clock.now())
        self._games.answer(session, connection, command, shown)

    async def view(self, player: str, game: str) -> Duel:
        """One of the player's own duels, open or closed. Raises `not_found`."""
        async with self._db.read() as db:
            if duel := await lifecycle.view(db, game, player, self._clock.now().wall):
                return duel
        raise Refusal("not_found", "You have no such duel.")

    async def close_out_of_time(self) -> None:
        """Scores the duels that have reached their limit. Several processes may run it at once."""
        async with self._db.read() as db:
            due = await lifecycle.out_of_time(db, self._clock.now().wall, CLOSED_PER_ROUND)
        for player, game in due:
            await self._games.abandon(player, game)

    async def _deal(self, session: PlayerSession, draw: Draw) -> Game:
        opponent = await self._find_opponent(session.player, draw)
        wall = self._clock.now().wall
        game = deal(new_game_id(wall), session.player, "duel", draw, opponent.seed, wall)
        game = replace(game, level=opponent.level)

        async def write(db: AsyncConnection) -> None:
            await games.create(db, game)
            await lifecycle.create(db, game, opponent)

        return await session.commit(self._db.writer.run(write), game)

    async def _find_opponent(self, player: str, draw: Draw) -> Recording:
        async with self._db.read() as db:
            skill = await ratings.skill_of(db, player, draw)
            found = await matching.find(db, player, draw, skill, self._random)
            stored = await games.read(db, found.game) if found and found.game else None
        if found and stored:
            return found._replace(progress=recorded_progress(await collect(stored.new_actions())))
        return await self._house_game(player, draw, skill.rating)

    async def _house_game(self, player: str, draw: Draw, rating: int) -> Recording:
        bot = bot_near(rating, self._random)
        if (fresh := await self._take_deal(draw, bot.level)) is None:
            seed, moves = await self._deal_won_by_obvious_moves(draw)
            return recording_of(bot, seed, None, draw, moves, self._random)
        try:
            async with asyncio.timeout(MOST_SECONDS):
                question = play_as_house, fresh.seed, draw, bot.rashness
                moves = await required(self._solver).ask(player, *question)
        except (Refusal, TimeoutError):
            # Without the coach a bot plays badly, so only the weakest one's rating is deserved.
            bot, (_, moves) = HOUSE_BOTS[0], obvious_moves(fresh.seed, draw)
        return recording_of(bot, *fresh, draw, moves, self._random)

    async def _take_deal(self, draw: Draw, level: Level) -> GradedDeal | None:
        for wanted in (level, None):
            with suppress(Refusal):
                return await self._winnable.take(draw, wanted, "contest", wait=False)
        return None

    async def _deal_won_by_obvious_moves(self, draw: Draw) -> tuple[str, list[str]]:
        """For an empty pool, as on a first start or with no solver. The win proves it winnable."""
        while True:
            won, moves = obvious_moves(seed := self._new_seed(), draw)
            if won:
                return seed, moves
            await asyncio.sleep(0)  # lets other players' moves through
