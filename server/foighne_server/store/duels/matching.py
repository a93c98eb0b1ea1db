"""Finds a recorded duel to play against. The work does not grow with the number of duels."""

from random import Random

from sqlalchemy import Integer, Select, Text, bindparam, exists, or_, select, text, union_all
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
    withdrawn_seeds,
)

# The search looks at this many players above a rating, and as many below it.
NEIGHBOURS = 6
# It starts about this far from the player's rating, so that equal ratings meet different people.
SCATTER = 40
# Of an opponent's latest duels, it chooses among the newest few that may be offered.
LATEST_DUELS, CHOICES = 100, 8

_ME = bindparam("me", type_=Text)
_DRAW, _MIDDLE = bindparam("mode", type_=Integer), bindparam("middle", type_=Integer)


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


_NEIGHBOURS = union_all(_neighbours(above=True), _neighbours(above=False))
_my_duels, _my_games = duels.alias(), games.alias()
_OFFERS = (
    select(*duels.c["game", "seed", "home", "time_ms"], games.c.level)
    .join_from(duels, games, games.c.id == duels.c.game)
    .where(duels.c.player == bindparam("opponent"), duels.c.draw == _DRAW)
    .where(duels.c.number > bindparam("after"))
    .where(~duels.c.voided, duels.c.time_ms.is_not(None))
    .where(~exists().where(withdrawn_seeds.c.seed == duels.c.seed))
    .where(~exists().where(results.c.game == duels.c.game, results.c.held))
    .where(~exists().where(_my_duels.c.seed == duels.c.seed, _my_duels.c.player == _ME))
    .where(
        ~exists().where(
            text(CHOSEN_SEED), _my_games.c.seed == duels.c.seed, _my_games.c.player == _ME
        )
    )
    .order_by(duels.c.number.desc())
    .limit(CHOICES)
)


async def find(
    db: AsyncConnection, player: str, draw: int, skill: Skill, random: Random
) -> Recording | None:
    """A duel by someone of near rating, on a deal that this player has never met, if there is one.

    How it ended plays no part in the choice, or ratings would drift. Its `progress` is left empty.
    """
    asked = {"me": player, "mode": draw}
    band = {
        "lowest": skill.rating - reach(skill),
        "middle": round(random.gauss(skill.rating, SCATTER)),
        "highest": skill.rating + reach(skill),
    }
    neighbours = list(await db.execute(_NEIGHBOURS, asked | band))
    # A weighted shuffle: the nearer a rating, the likelier its player is to come first.
    neighbours.sort(key=lambda other: random.expovariate(nearness(skill.rating, other.rating)))
    for other in neighbours:
        whose = {"opponent": other.player, "after": other.duels - LATEST_DUELS}
        if offers := (await db.execute(_OFFERS, asked | whose)).all():
            duel = random.choice(offers)
            theirs = Skill(other.rating, other.deviation)
            score = score_from(duel.home, duel.time_ms)
            return Recording(duel.seed, duel.level, theirs, score, [], duel.game)
    return None
