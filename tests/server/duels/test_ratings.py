"""Outcomes and ratings as values, the board, and leagues of players of known strength."""

from random import Random

import pytest

from benchmarks.duel_league import play_season
from foighne_server.play.duels.scoring import (
    LIMIT_MS,
    MOST_POINTS,
    outcome_of,
    recorded_progress,
    score_from,
)
from foighne_server.play.games.game import Action
from foighne_server.play.ratings import RECENT_MS, Skill, after_duel
from foighne_server.service.boards import SCANS
from foighne_server.store import ratings
from tests.server.duels.steps import recorded


@pytest.mark.parametrize(
    ("mine", "theirs", "outcome"),
    [
        ((52, 900), (51, 1), "won"),
        ((52, 900), (52, 901), "won"),
        ((52, 900), (52, 899), "lost"),
        ((52, 900), (52, 900), "drawn"),
        ((8, 900), (7, 1), "won"),
        ((7, 1), (8, 900), "lost"),
        ((7, 1), (7, 900), "drawn"),
    ],
)
def test_cards_home_decide_and_time_only_parts_two_wins(mine, theirs, outcome):
    assert outcome_of(score_from(*mine), score_from(*theirs)) == outcome


def test_a_draw_moves_a_rating_towards_the_opponents():
    lost, drawn, won = (
        after_duel(Skill(), Skill(1700, 50), outcome).rating for outcome in ("lost", "drawn", "won")
    )
    assert lost < 1500 < drawn < won
    assert after_duel(Skill(), Skill(1300, 50), "drawn").rating < 1500


def test_a_rating_is_sure_after_about_a_dozen_even_duels():
    skill, duels = Skill(), 0
    while skill.is_provisional:
        skill, duels = after_duel(skill, Skill(skill.rating, 80), "drawn"), duels + 1
    assert 10 <= duels <= 14


def test_a_recording_of_endless_undos_is_thinned_and_keeps_its_end():
    log = [Action("g", n, "move", None, None, 0, 0, n * 100, 1, n % 2) for n in range(20_000)]
    progress = recorded_progress(log)
    assert len(progress) <= MOST_POINTS
    assert progress[-1] == (LIMIT_MS, 1)


async def test_the_board_has_recent_sure_ratings_and_no_held_win(app):
    now = app.clock.wall
    hasty = await recorded(app, "Hasty", seconds=1)
    rows = [("Low", 10, -100, now), ("High", 90, -100, now), ("New", 99, -9, now)]
    ids = {name: (await app.player(name))["id"] for name in ("High", "New", "Gone")}
    low = await app.player("Low")
    ids |= {"Hasty": hasty.id, "Low": low["id"]}

    async def write(db):
        for name, *change, at in [*rows, ("Gone", 99, -100, now - RECENT_MS), ("Hasty", 0, -99, 0)]:
            await ratings.add(db, ids[name], 3, ratings.Change(*change, 12, 6), at)

    await app.services.db.writer.run(write)
    board = await app.get("leaderboards/3?by=rating&limit=1", low["token"])
    (first,), me = board["entries"], board["me"]
    assert (first["rank"], first["player"]["name"], first["rating"]) == (1, "High", 1590)
    assert (me["rank"], me["rating"], board["total"]) == (2, 1510, 2)


async def test_the_board_is_limited_as_the_others_that_scan_are(start_app):
    app = await start_app(rate_limits=True)
    for _ in range(SCANS.burst):
        await app.get("leaderboards/3?by=rating")
    assert (await app.request("GET", "leaderboards/3?by=rating")).status == 429
    assert (await app.request("GET", "leaderboards/3")).status == 200


async def test_ratings_find_the_strength_of_200_players_and_do_not_drift():
    random = Random(0)
    season = await play_season([random.gauss(1400, 200) for _ in range(200)], 40, random)
    assert season.rank_correlation >= 0.9
    assert abs(season.drift(20, 40)) < 50


async def test_ratings_put_five_players_in_order():
    season = await play_season(range(1100, 2000, 200), 40, Random(0))
    assert season.rank_correlation == pytest.approx(1)
