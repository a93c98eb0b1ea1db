"""Finding an opponent among a million duels, how well ratings find strength, and the house bots."""

import sqlite3
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median

from benchmarks import rig
from benchmarks.duel_league import play_season
from foighne import coach
from foighne.protocol.duels import Score
from foighne.protocol.views import DRAWS, Draw
from foighne.solver import DEFAULT_BUDGET
from foighne_server.db.database import open_database
from foighne_server.play.boards import Audience
from foighne_server.play.duels.house import HOUSE_BOTS, HouseBot, recording_of
from foighne_server.play.duels.scoring import outcome_of
from foighne_server.store import ratings
from foighne_server.store.boards import by_rating
from foighne_server.store.boards.pages import PageRequest
from foighne_server.store.duels import matching
from foighne_server.workers.house import play_as_house

SEARCHES = 500
SEASONS = 3
HOUSE_DEALS = 12

# Duel n is player n % :players's, and each deal is met by ten players. A tenth of the players stay
# off the boards, and a twentieth are bots.
_COUNT = "WITH RECURSIVE n(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM n WHERE n + 1 < {})"
_FILL = (
    f"""{_COUNT.format(":players")}
    INSERT INTO players (id, name, folded_name, listed, hidden, bot, introduced, played, created_at,
        seen_at)
    SELECT 'p' || n, n, n, n % 10 > 0, 0, n % 20 = 1, 1, 1, 0, 0 FROM n""",
    """INSERT INTO ratings (player, draw, rating, deviation, duels, wins, last_at)
    SELECT id, 3, 1500 + random() % 300 + random() % 300, 70, :duels / :players, 0, 0
    FROM players""",
    f"""{_COUNT.format(":duels")}
    INSERT INTO games (id, player, kind, draw, seed, repeat, created_at, started_at, elapsed_ms)
    SELECT printf('%028d', n), 'p' || (n % :players), 'duel', 3, printf('%032d', n / 10), 0, n, n, 0
    FROM n""",
    """INSERT INTO results (game, player, draw, kind, seed, won, assisted, held, repeat, late,
        voided, moves, undos, score, closed_at, number)
    SELECT id, player, 3, kind, seed, 0, 0, 0, 0, 0, 0, 99, 0, 0, created_at, 0 FROM games""",
    """INSERT INTO duels (game, player, draw, seed, created_at, opponent_bot, opponent_rating,
        opponent_deviation, opponent_home, opponent_ms, opponent_progress, voided, number,
        closed_at, outcome, home, time_ms, rating_change, deviation_change)
    SELECT id, player, 3, seed, created_at, 0, 1500, 70, 9, 9, printf('%.300c', ' '), 0,
        created_at / :players + 1, created_at, 'drawn', 9, 9, 0, 0
    FROM games""",
)


async def search(path: Path, duels: int, players: int) -> None:
    async with open_database(str(path)):
        pass
    with closing(sqlite3.connect(path)) as filling, filling:
        filling.execute("PRAGMA cache_size=-1000000")
        for statement in _FILL:
            filling.execute(statement, {"duels": duels, "players": players})
    random, times, found = Random(1), [], 0
    async with open_database(str(path)) as database:
        for _ in range(SEARCHES):
            player, began = f"p{random.randrange(players)}", time.perf_counter()
            async with database.read() as db:
                skill = await ratings.skill_of(db, player, 3)
                found += await matching.find(db, player, 3, skill, random) is not None
            times.append(time.perf_counter() - began)
        began = time.perf_counter()
        async with database.report() as db:
            await by_rating.read(db, 3, 0, PageRequest("wins", 50, 0, "p2", Audience()))
    print(
        f"{duels:,} duels by {players:,} players: an opponent in {rig.spread(times)} "
        f"{rig.judged(rig.percentile(times, 0.99) * 1000, 10, unit=' ms')}, "
        f"found {found} times in {SEARCHES}; the board in {time.perf_counter() - began:.3f} s"
    )


async def seasons() -> None:
    for seed in range(SEASONS):
        # Not centred on the first rating, so that the mean has somewhere to drift to.
        random = Random(seed)
        season = await play_season([random.gauss(1400, 200) for _ in range(200)], 40, random)
        print(
            f"200 players, 40 duels each: rank correlation {season.rank_correlation:.3f}; the mean "
            f"moved {season.drift(20, 40):+.1f} after the 20th; {season.against_house} house games"
        )
    right = 0
    for seed in range(100):
        season = await play_season(range(1100, 2000, 200), 40, Random(seed))
        right += season.ratings[-1] == sorted(season.ratings[-1])
    print(
        f"5 players 200 points apart, 40 duels each: in the right order in {right} seasons of 100"
    )


def house_bots(draw: Draw) -> None:
    scores: dict[HouseBot, list[Score]] = {bot: [] for bot in HOUSE_BOTS}
    times = []
    for level in ("easy", "medium"):
        for seed in coach.find_deals(map(str, range(1, 10**6)), draw, level, most=HOUSE_DEALS):
            for bot, played in scores.items():
                began = time.perf_counter()
                moves = play_as_house(seed, draw, bot.rashness, DEFAULT_BUDGET, 10)
                played.append(recording_of(bot, seed, level, draw, moves, Random(seed)).score)
                times.append(time.perf_counter() - began)
    print(f"Draw {draw}, {2 * HOUSE_DEALS} Easy and Medium deals; a game takes {rig.spread(times)}")
    for bot, played in scores.items():
        wins = [score.time_ms / 60_000 for score in played if score.won]
        print(f"  {bot.name} ({bot.rating}) wins {len(wins)}, in {median(wins):.1f} minutes")
    for weaker, stronger in pairwise(HOUSE_BOTS):
        won = list(map(outcome_of, scores[stronger], scores[weaker])).count("won")
        print(f"  {stronger.name} beats {weaker.name} {won} times")


async def main() -> None:
    for duels, players in ((1_000, 100), (1_000_000, 100), (1_000_000, 50_000)):
        with rig.scratch_database() as path:
            await search(path, duels, players)
    await seasons()
    coach.warm_up()
    for draw in DRAWS:
        house_bots(draw)


if __name__ == "__main__":
    rig.run(main())
