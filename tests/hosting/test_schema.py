"""The schema on both databases, and the move from one to the other."""

from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect, select, text, update

from foighne_migrations import VERSION_TABLE
from foighne_server.db import transfer
from foighne_server.db.engines import database_url, make_engine
from foighne_server.db.migrate import migrate
from foighne_server.errors import HostError
from foighne_server.jobs.packing import pack_closed_games
from foighne_server.store.tables import metadata, players
from tests.hosting.crowd import run_sql
from tests.hosting.hosts import run
from tests.support.data import win
from tests.support.social import play_with_others


def reflect(db):
    """What Alembic does not compare too, such as an index's condition."""
    inspector = inspect(db)
    return {
        table: (
            inspector.get_pk_constraint(table),
            sorted(
                (index["name"], [str(option) for option in index["dialect_options"].values()])
                for index in inspector.get_indexes(table)
            ),
            inspector.get_table_options(table),
        )
        for table in metadata.tables
    }


def compare(db):
    options = {"version_table": VERSION_TABLE, "compare_server_default": True}
    assert compare_metadata(MigrationContext.configure(db, opts=options), metadata) == []
    migrated = reflect(db)
    metadata.drop_all(db)
    metadata.create_all(db)
    assert migrated == reflect(db)


async def everything(database):
    return {
        name: set(await run_sql(database, select(table))) for name, table in metadata.tables.items()
    }


async def test_the_migrations_make_the_schema_that_the_code_uses(either_database):
    url = database_url(either_database)
    await migrate(url)
    engine = make_engine(url, "migrate")
    async with engine.begin() as db:
        await db.run_sync(compare)
    await engine.dispose()


@pytest.fixture
async def racer(app):
    """One of the players of a stopped server on which a bit of everything has happened."""
    bot, rival = await app.bot(name="Síle Ní Bhriain"), await app.bot()
    await app.win_ranked(bot)
    await play_with_others(app, rival)
    for seed in ("1", "2", "3"):
        await app.stock_winnable(seed)
    await rival.new(kind="daily")
    await rival.play(["s"])
    race = (await bot.race("create", draw=3))["id"]
    await rival.race("join", race=race)
    await bot.race("start", race=race)
    await app.advance(3)
    await bot.new(seed="1")
    await bot.play(win()[:20])
    assert await pack_closed_games(app.services.db)
    await app.stop()
    return bot


async def test_a_database_moves_to_postgres_whole(racer, database, postgres, start_app):
    before = await everything(database)
    # A new table must be filled by the fixture, so that its move is tested.
    empty = {name for name, rows in before.items() if not rows}
    assert empty <= {"level_stats", "variant_stats", "reviews", "rebuilds", "winnable_seeds"}
    ran = await run("move-to-postgres", postgres, database=database)
    assert ran.status == 0, ran
    counts = {name: int(count) for count, name in map(str.split, ran.out.splitlines()[:-1])}
    assert counts == {name: len(rows) for name, rows in before.items()}
    assert await everything(postgres) == before == await everything(database)

    moved = await start_app(database=postgres)
    bot = await moved.bot(racer.player)
    assert {game["kind"] for game in bot.hello["open"]} == {"seeded", "race"}
    assert (await bot.play(win()[20:]))["status"] == "won"
    assert (await moved.get("me/stats", bot.token))["draw3"]["won"] == 2


async def test_a_target_with_data_is_refused(racer, database, postgres, start_app):
    await (await start_app(database=postgres)).player()
    before = await everything(postgres)
    with pytest.raises(HostError, match="already holds data"):
        await transfer.move_to_postgres(Path(database), database_url(postgres), metadata)
    assert await everything(postgres) == before


async def test_a_source_that_is_being_served_is_refused(app, database, postgres):
    with pytest.raises(HostError, match="Stop it first"):
        await transfer.move_to_postgres(Path(database), database_url(postgres), metadata)


async def test_a_move_is_all_or_nothing(racer, database, postgres, monkeypatch):
    monkeypatch.setattr(transfer, "ROWS_PER_INSERT", 7)
    source, target = Path(database), database_url(postgres)
    await migrate(target)
    await run_sql(postgres, text("CREATE RULE lose AS ON INSERT TO actions DO INSTEAD NOTHING"))
    with pytest.raises(HostError, match=r"actions has \d+ rows, and 0 arrived"):
        await transfer.move_to_postgres(source, target, metadata)
    await run_sql(postgres, text("DROP RULE lose ON actions"))
    await run_sql(database, update(players).values(name="NUL\0"))
    with pytest.raises(HostError, match="Nothing was moved"):
        await transfer.move_to_postgres(source, target, metadata)
    assert not any((await everything(postgres)).values())

    await run_sql(database, update(players).values(name="Síle"))
    await transfer.move_to_postgres(source, target, metadata)
    assert await everything(postgres) == await everything(database)
