"""A seeded league of players of known strength, who duel through the server's own SQL.

Only the cards are made up: a game is a strength plus luck, less the deal's difficulty. The luck is
such that 400 points of strength are odds of ten to one, as 400 points of rating are.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from random import Random
from statistics import correlation, fmean
from typing import Any, NamedTuple, cast

from msgspec.structs import replace
from sqlalchemy import Connection, create_engine, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.duels import Score
from foighne.protocol.views import Draw
from foighne_server.play.duels.house import HOUSE_DEVIATION, bot_near
from foighne_server.play.duels.scoring import Recording, score_from
from foighne_server.play.games.game import deal
from foighne_server.play.ratings import Skill
from foighne_server.store import players, ratings
from foighne_server.store.duels import lifecycle, matching
from foighne_server.store.tables import games, metadata

LUCK = 400 / math.log(10)
DRAW: Draw = 3
_GAME = deal("", "", "duel", DRAW, "1", 0)
_ADD_GAME = insert(games).values(kind="duel", draw=DRAW, repeat=False, created_at=0, elapsed_ms=0)


class Season(NamedTuple):
    """`ratings` has everyone's after each round, in the order of `strengths`."""

    strengths: Sequence[float]
    ratings: list[list[int]]
    against_house: int

    @property
    def rank_correlation(self) -> float:
        return correlation(_ranks(self.strengths), _ranks(self.ratings[-1]))

    def drift(self, first: int, last: int) -> float:
        """How far the mean rating moved between these two rounds, counted from 1."""
        return fmean(self.ratings[last - 1]) - fmean(self.ratings[first - 1])


class _Inline:
    """Passes for an AsyncConnection, without the thread that would treble the league's time."""

    def __init__(self, db: Connection) -> None:
        self._db, self.dialect = db, db.dialect

    async def execute(self, *arguments: Any) -> Any:
        return self._db.execute(*arguments)


@contextmanager
def _database() -> Iterator[AsyncConnection]:
    engine = create_engine("sqlite://")
    metadata.create_all(engine)
    with engine.connect() as db:
        yield cast(AsyncConnection, _Inline(db))
    engine.dispose()


async def play_season(strengths: Sequence[float], rounds: int, random: Random) -> Season:
    """In each round everyone plays one duel, in a random order."""
    history, against_house, ids = [], 0, map(str, count())
    names = [f"player {number}" for number in range(len(strengths))]
    skills = dict.fromkeys(names, Skill())
    with _database() as db:
        for name in names:
            await players.create(db, name, name, name, 0)
        for _ in range(rounds):
            for name, strength in random.sample(
                list(zip(names, strengths, strict=True)), len(names)
            ):
                opponent = await matching.find(db, name, DRAW, skills[name], random)
                against_house += opponent is None
                opponent = opponent or _house_game(next(ids), skills[name], random)
                game = replace(_GAME, id=next(ids), player=name, seed=opponent.seed)
                await db.execute(_ADD_GAME, {"id": game.id, "player": name, "seed": game.seed})
                await lifecycle.create(db, game, opponent)
                await lifecycle.close(db, game.id, name, _play(strength, game.seed, random), 0)
                skills[name] = await ratings.skill_of(db, name, DRAW)
            history.append([skill.rating for skill in skills.values()])
    return Season(strengths, history, against_house)


def _house_game(seed: str, skill: Skill, random: Random) -> Recording:
    bot = bot_near(skill.rating, random)
    score = _play(bot.rating, seed, random)
    return Recording(seed, None, Skill(bot.rating, HOUSE_DEVIATION), score, [], house=bot.name)


def _play(strength: float, seed: str, random: Random) -> Score:
    """A middling player wins about half of their deals, and loses the rest with some cards home."""
    difficulty = 1600 + 600 * (Random(seed).random() - 0.5)
    margin = strength - LUCK * math.log(random.expovariate(1)) - difficulty
    if margin > 0:
        return score_from(52, round(600_000 * math.exp(-margin / 800)))
    return score_from(int(40 * math.exp(margin / 300)), 400_000)


def _ranks(values: Sequence[float]) -> list[int]:
    in_order = sorted(values)
    return [in_order.index(value) for value in values]
