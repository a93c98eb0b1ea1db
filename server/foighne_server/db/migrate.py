"""Migrates a database to this version. Refuses another program's, or a newer Foighne's."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, inspect

from foighne_migrations import VERSION_TABLE
from foighne_server.db import faults
from foighne_server.db.engines import describe, make_engine
from foighne_server.errors import HostError

# An arbitrary key for PostgreSQL's advisory lock, so that servers migrate one at a time.
_MIGRATION_LOCK = 0x466F6967


async def migrate(url: URL) -> None:
    engine = make_engine(url, "migrate")
    try:
        async with engine.begin() as db:
            await db.run_sync(_upgrade, describe(url))
    except faults.FAULTS as fault:
        cause = faults.cause_of(fault)
        raise HostError(f"Cannot use {describe(url)} as the database: {cause}.") from None
    finally:
        await engine.dispose()


def alembic_config(db: Connection) -> Config:
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", "foighne_migrations:")
    return config


def _upgrade(db: Connection, name: str) -> None:
    if db.dialect.name == "sqlite":
        db.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        db.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        encoding = db.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise HostError(f"{name} is in {encoding}, which cannot hold every name. Use UTF8.")
    tables = inspect(db).get_table_names()
    if tables and VERSION_TABLE not in tables:
        raise HostError(f"{name} is not a Foighne database: it holds another program's tables.")
    config = alembic_config(db)
    context = MigrationContext.configure(db, opts={"version_table": VERSION_TABLE})
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if not known.issuperset(context.get_current_heads()):
        raise HostError(f"{name} is from a newer version of Foighne. Upgrade to open it.")
    command.upgrade(config, "head")
