"""Finds a recorded duel to play against. The work does not grow with the number of duels."""

from random import Random
from typing import NamedTuple

from sqlalchemy import Select, and_, bindparam, exists, or_, select, text, union_all
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.play.duels.scoring import Recording, score_from
from foighne_server.play.ratings import Skill, nearness, reach
from foighne_server.store.players import IS_SHOWN
from foighne_server.store.tables import (
    CHOSEN_SEED,
    Columns,
    duels,
    games,
    players,
    ratings,
    results,
)

# The search looks at this many players above a rating and below it, and at each one's latest duels.
NEIGHBOURS, LATEST_DUELS = 6, 20
# It starts about this far from the player's rating, so that equal ratings meet different people.
SCATTER = 40

_ME, _DRAW, _MIDDLE = bindparam("me"), bindparam("mode"), bindparam("middle")


def _neighbours(*, above: bool) -> Select[*Columns]:
    rating, asker = ratings.c.rating, players.alias()
    is_asked_by_bot = exists().where(asker.c.id == _ME, asker.c.bot)
    nearest = (
        select(*ratings.c["player", "rating", "deviation", "duels"])
        .join_from(ratings, players)
        .where(ratings.c.draw == _DRAW, ratings.c.player != _ME, IS_SHOWN)
        .where(or_(~players.c.bot, is_asked_by_bot))
        .where(rating >= (_MIDDLE if above else bindparam("lowest")))
        .where(rating <= bindparam("highest") if above else rating < _MIDDLE)
        .order_by(rating if above else rating.desc())
        .limit(NEIGHBOURS)
    )
    return select(nearest.subquery())


def _candidates() -> Select[*Columns]:
    near = union_all(_neighbours(above=True), _neighbours(above=False)).subquery()
    latest = and_(
        duels.c.player == near.c.player,
        duels.c.draw == _DRAW,
        duels.c.number > near.c.duels - LATEST_DUELS,
    )
    mine = duels.alias()
    return (
        select(*near.c["player", "rating", "deviation"], duels.c.game)
        .join_from(near, duels, latest)
        .where(duels.c.offered, ~duels.c.voided, duels.c.time_ms.is_not(None))
        .where(~exists().where(results.c.game == duels.c.game, results.c.held))
        .where(~exists().where(mine.c.seed == duels.c.seed, mine.c.player == _ME))
        .where(
            ~exists().where(text(CHOSEN_SEED), games.c.seed == duels.c.seed, games.c.player == _ME)
        )
    )


_CANDIDATES = _candidates()
_CHOSEN = (
    select(duels.c.seed, games.c.level, *duels.c["home", "time_ms"])
    .join_from(duels, games, games.c.id == duels.c.game)
    .where(duels.c.game == bindparam("game"))
)


class _Neighbour(NamedTuple):
    player: str
    rating: int
    deviation: float


async def find(
    db: AsyncConnection, player: str, draw: int, skill: Skill, random: Random
) -> Recording | None:
    """A duel by someone of near rating, on a deal that this player has never met, if there is one.

    How it ended plays no part in the choice, or ratings would drift. Its `progress` is left empty.
    """
    lowest, highest = skill.rating - reach(skill), skill.rating + reach(skill)
    middle = round(random.gauss(skill.rating, SCATTER))
    asked = {"me": player, "mode": draw, "lowest": lowest, "middle": middle, "highest": highest}
    offers: dict[_Neighbour, list[str]] = {}
    for *neighbour, game in (await db.execute(_CANDIDATES, asked)).all():
        offers.setdefault(_Neighbour(*neighbour), []).append(game)
    if not offers:
        return None
    weights = [nearness(skill.rating, neighbour.rating) for neighbour in offers]
    (opponent,) = random.choices(list(offers), weights)
    game = random.choice(offers[opponent])
    if (row := (await db.execute(_CHOSEN, {"game": game})).first()) is None:
        return None  # erased since the search
    theirs = Skill(opponent.rating, opponent.deviation)
    return Recording(row.seed, row.level, theirs, score_from(row.home, row.time_ms), [], game)
