import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from foighne_server.db.backup import copy_database
from foighne_server.errors import HostError
from tests.hosting.crowd import Crowd, saved_commands
from tests.hosting.hosts import run, server_after


@pytest.fixture
async def source(app, database):
    """A database in use, whose latest moves are still only in its journal."""
    await app.win_ranked(await app.bot())
    return Path(database)


@pytest.fixture
def shelf(tmp_path):
    (tmp_path / "shelf").mkdir()
    return tmp_path / "shelf"


def wins_in(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT count(*) FROM results WHERE won").fetchone()[0]


async def test_a_backup_under_load_is_restored_after_a_crash(server, shelf):
    copy = shelf / "cúltaca #1?.db"
    async with await Crowd.at(server, size=4) as crowd:
        before = {turner: list(turner.answered) for turner in crowd.turners}
        assert (await run("backup", copy, "--database", server.database)).status == 0
        await crowd.plays_on()
    assert not any(turner.refusals for turner in crowd.turners)
    assert [(path, path.stat().st_mode & 0o777) for path in shelf.iterdir()] == [(copy, 0o600)]

    restoring = ("restore", copy, "--database", server.database, "--force")
    assert "Stop it first" in (await run(*restoring)).complaint
    # This leaves a journal of later moves, which must not be played over the restored file.
    await server.kill()
    assert (await run(*restoring)).status == 0
    await server.start()
    for turner, answered in before.items():
        kept = await saved_commands(copy, turner.game)
        assert len(answered) <= len(kept) < len(turner.answered)
        bot = await server.bot(turner.bot.player)
        assert (bot.game["seq"], bot.game["last"]["id"]) == (len(kept), kept[-1])
        await bot.act("move", move="s")


async def test_a_backup_can_be_served_as_it_is(source, shelf, start_app):
    copy_database(source, shelf / "copy.db", replace=False)
    await start_app(database=str(shelf / "copy.db"))
    assert wins_in(shelf / "copy.db") == 1


def test_a_file_is_replaced_only_on_request(source, shelf):
    target = shelf / "copy.db"
    target.write_text("last week's")
    with pytest.raises(HostError, match="--force"):
        copy_database(source, target, replace=False)
    assert target.read_text() == "last week's"
    copy_database(source, target, replace=True)
    assert wins_in(target) == 1


def test_it_is_never_written_over_its_source(source, shelf):
    (shelf / "alias.db").symlink_to(source)
    for target in (source, Path(f"{source}-wal"), Path(f"{source}.lock"), shelf / "alias.db"):
        with pytest.raises(HostError, match="is the database that is being copied"):
            copy_database(source, target, replace=True)


def test_mistakes_are_named_and_make_no_file(source, shelf):
    with pytest.raises(HostError, match="There is no Foighne database"):
        copy_database(shelf / "misspelt.db", shelf / "copy.db", replace=False)
    with pytest.raises(HostError, match="There is no folder"):
        copy_database(source, shelf / "absent" / "copy.db", replace=False)
    with pytest.raises(HostError, match="is not a file"):
        copy_database(source, shelf, replace=True)
    assert not list(shelf.iterdir())


async def test_postgres_is_sent_to_its_own_tool(shelf):
    ran = await run("backup", shelf / "copy.db", database="postgresql://127.0.0.1/foighne")
    assert "pg_dump" in ran.complaint


def test_a_backup_that_was_cut_short_is_not_restored(source, shelf):
    good, cut = shelf / "good.db", shelf / "cut.db"
    copy_database(source, good, replace=False)
    cut.write_bytes(good.read_bytes()[:-5000])
    with pytest.raises(HostError, match="malformed"):
        copy_database(cut, good, replace=True)
    assert wins_in(good) == 1


@pytest.mark.parametrize(
    "mishap",
    [
        "import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))",
        "import os, signal\nos.fsync = lambda _: signal.raise_signal(signal.SIGTERM)",
    ],
    ids=["a full disk", "SIGTERM"],
)
async def test_a_backup_that_fails_leaves_the_last_one(mishap, source, shelf):
    target = shelf / "copy.db"
    target.write_text("last week's")
    ran = await run("backup", target, "--force", database=source, command=server_after(mishap))
    assert ran.status != 0
    assert "Traceback" not in ran.err
    assert [path.read_text() for path in shelf.iterdir()] == ["last week's"]
