"""What each release stored and answered, as `record.py` saved it: a folder for each version."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, insert, inspect, make_url, select
from sqlalchemy.ext.asyncio import create_async_engine

from foighne_migrations import VERSION_TABLE

HERE = Path(__file__).parent


class Release:
    def __init__(self, version):
        self.version = version
        self.folder = HERE / version

    def read(self, name):
        text = (self.folder / name).read_text(encoding="utf-8")
        if name.endswith(".jsonl"):
            return [json.loads(line) for line in text.splitlines()]
        return json.loads(text) if name.endswith(".json") else text

    def write_sqlite(self, path):
        with closing(sqlite3.connect(path)) as db:
            db.executescript(self.read("database.sql"))

    async def write_postgres(self, url, scratch):
        """Fills an empty database, and leaves it at the release's revision."""
        self.write_sqlite(scratch / "source.db")
        engine = create_async_engine(make_url(url).set(drivername="postgresql+asyncpg"))
        try:
            async with engine.begin() as db:
                await db.run_sync(_copy_from, scratch / "source.db")
        finally:
            await engine.dispose()

    async def start(self, start_app, clock, database, scratch):
        """The present server on the release's data, at the moment when that was saved."""
        if database.startswith("postgres"):
            await self.write_postgres(database, scratch)
        else:
            self.write_sqlite(database)
        clock.advance_to(self.read("release.json")["saved_at"])
        return await start_app(database=database)


RELEASES = [Release(path.parent.name) for path in sorted(HERE.glob("*/release.json"))]


def migrate(db, revision):
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", "foighne_migrations:")
    command.upgrade(config, revision)


def _copy_from(target, path):
    assert not inspect(target).get_table_names(), "a migrated database would skip the upgrade"
    engine = create_engine(f"sqlite:///{path}")
    with engine.connect() as source:
        schema = MetaData()
        schema.reflect(source)
        migrate(target, source.scalar(select(schema.tables[VERSION_TABLE])))
        for table in schema.sorted_tables:
            rows = [row._asdict() for row in source.execute(select(table))]
            if rows and table.name != VERSION_TABLE:
                target.execute(insert(table), rows)
    engine.dispose()
