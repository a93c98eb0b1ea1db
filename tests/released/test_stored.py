"""What a release stored opens whole, and gets the answers that the release gave."""

import asyncio
import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from sqlalchemy import create_engine, select

from foighne import rules
from foighne_migrations import VERSION_TABLE
from foighne_server.store import games
from foighne_server.store.tables import results
from tests.released.compare import value_losses
from tests.released.recordings import migrate
from tests.released.steps import Caller
from tests.server.groups.steps import make_group
from tests.support.postgres import postgres_database
from tests.support.records import names_on
from tests.support.servers import ADMIN_TOKEN, environment

# Where a release's answer was wrong and has been put right: the line that the test below prints,
# and the reason. The recordings themselves are never edited.
CORRECTED = {
    f"1.0.0/replies.jsonl:{step}{field} was 'Hidden', and is 'Deilf 664'": (
        "A race showed the name of a player whom an admin had hidden."
    )
    for step in (
        "11 GET races/9dc19f0bd3c903e9 .body",
        "60 GET me/races .body.races[0]",
        "75 GET me/races .body.races[0]",
        "143 GET races/9dc19f0bd3c903e9 .body",
    )
    for field in (".host_name", ".players[0].name")
}
_SECRET_WIN = {
    "rank": 2,
    "player": {"id": "bc3199a1be40bd3d", "name": "Aoife", "bot": False},
    "wins": 1,
    "time_ms": 200_000,
    "moves": 151,
    "kind": "random",
    "game": "69b942404626ce043cc2ec1dd328",
} | dict.fromkeys(("level", "rating", "duels"))
CORRECTED |= {
    f"1.0.0/replies.jsonl:{step} GET deals/1/leaderboard/3 .body.{change}": (
        "A deal's board left out the win that was made while it was secret."
    )
    for step in (8, 140)
    for change in (
        "entries had 1 items, and has 2",
        f"me was None, and is {_SECRET_WIN}",
        "total was 1, and is 2",
    )
}
CORRECTED |= {
    f"1.0.0/replies.jsonl:{line}": "A held win set the dashboard's best time."
    for line in (
        "20 GET admin/days .body.days[0].draw3.best_ms was 2000, and is 150000",
        "21 GET admin/players .body.players[0].draw3.best_ms was 2000, and is 60000",
        "24 GET admin/stats .body.draw3.best_ms was 2000, and is 60000",
        "25 GET admin/days.csv .body[0].draw3_best_ms was '2000', and is '150000'",
        "26 GET admin/players.csv .body[0].draw3_best_ms was '2000', and is '60000'",
    )
}


@pytest.fixture(params=["sqlite", "postgres"])
async def either_database(request, database):
    if request.param == "sqlite":
        yield database
    else:
        async with postgres_database() as url:
            yield url


async def test_the_database_answers_as_it_did(release, start_app, clock, either_database, tmp_path):
    app = await release.start(start_app, clock, either_database, tmp_path)
    caller = Caller(app, release.read("release.json")["players"])
    losses = []
    for line, step in enumerate(release.read("replies.jsonl"), 1):
        asked = step.get("http") or step.get("send", {}).get("type", "hello")
        where = f"{release.version}/replies.jsonl:{line} {asked} "
        losses += value_losses(step["reply"], await caller.take(step), where)
    corrected = {loss for loss in CORRECTED if loss.startswith(f"{release.version}/")}
    assert set(losses) == corrected, "\n".join(losses)


async def test_those_who_were_off_the_boards_get_places_in_their_groups(
    release, start_app, clock, database, tmp_path
):
    app = await release.start(start_app, clock, database, tmp_path)
    await app.services.rebuilds.resume()
    everyone = (await app.get("admin/players", ADMIN_TOKEN))["players"]
    (shy,) = (row for row in everyone if row["name"] == "Unlisted")
    people = release.read("release.json")["players"].values()
    (player,) = (player for player in people if player["id"] == shy["id"])
    group = await make_group(app, player)
    assert (await app.get(f"leaderboards/3?group={group['id']}", player["token"]))["total"] == 1
    assert shy["name"] not in await names_on(app)


async def test_cards_home_are_known_for_the_games_that_it_stored(
    release, start_app, clock, either_database, tmp_path
):
    app = await release.start(start_app, clock, either_database, tmp_path)
    async with app.services.db.read() as db:
        stored = {row.game: row.home for row in await db.execute(select(results))}
        loaded = [await games.rebuild(await games.read(db, game)) for game in stored]
    assert stored == {game.id: rules.cards_home(game.line.table) for game in loaded}
    assert len(set(stored.values())) > 1


def test_a_released_revision_still_makes_the_released_schema(release, tmp_path):
    def schema(name):
        with closing(sqlite3.connect(tmp_path / name)) as db:
            rows = db.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL")
            return {name: sql.split() for name, sql in rows}

    release.write_sqlite(tmp_path / "released.db")
    with closing(sqlite3.connect(tmp_path / "released.db")) as db:
        (revision,) = db.execute(f"SELECT * FROM {VERSION_TABLE}").fetchone()
    engine = create_engine(f"sqlite:///{tmp_path / 'made.db'}")
    with engine.begin() as db:
        migrate(db, revision)
    engine.dispose()
    assert schema("made.db") == schema("released.db")


async def test_the_players_file_signs_its_player_in(release, start_app, clock, database, tmp_path):
    app = await release.start(start_app, clock, database, tmp_path)
    (address,) = release.read("players.json")["servers"]
    text = (release.folder / "players.json").read_text().replace(address, app.url)
    path = tmp_path / "players.json"
    path.write_text(text)
    command = [sys.executable, "-m", "foighne_client", "play", "--server", app.url, "--lang", "en"]
    played = await asyncio.to_thread(
        subprocess.run, [*command, "--players", path], input=b"s\n", env=environment(), check=False
    )
    assert played.returncode == 0
    assert not list(value_losses(json.loads(text), json.loads(path.read_text())))
    (token,) = json.loads(text)["servers"][app.url]["tokens"]
    (game,) = (await app.get("me/export", token))["games"]
    assert game["line"] == ["AS>f", "s", "s"]
