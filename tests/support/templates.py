"""Empty databases, migrated once and then reused: migrating costs more than most tests do.

Server processes and the tests of the schema still start from nothing.
"""

import asyncio
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

import asyncpg

from foighne_server.db.engines import database_url, sqlite_path
from foighne_server.db.migrate import migrate
from foighne_server.store.tables import metadata
from tests.support.postgres import postgres_database

_DISCONNECT = """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid()"""
_EMPTY = ";".join([_DISCONNECT, *(f"DELETE FROM {t}" for t in reversed(metadata.sorted_tables))])


class Templates(AsyncExitStack):
    _sqlite = None
    _postgres = None

    async def fill_if_new(self, database):
        """Leaves alone a file that exists, and PostgreSQL."""
        path = sqlite_path(database_url(database))
        if path is None or path.exists() or not path.parent.is_dir():
            return
        if self._sqlite is None:
            template = Path(self.enter_context(tempfile.TemporaryDirectory()), "template.db")
            await migrate(database_url(str(template)))
            self._sqlite = await asyncio.to_thread(template.read_bytes)
        path.touch(mode=0o600)
        path.write_bytes(self._sqlite)

    async def empty_postgres(self):
        """The URL of this process's database, with the last test's rows and connections gone."""
        if self._postgres is None:
            url = await self.enter_async_context(postgres_database())
            await migrate(database_url(url))
            self._postgres = url, await asyncpg.connect(url)
            self.push_async_callback(self._postgres[1].close)
        url, connection = self._postgres
        await connection.execute(_EMPTY)
        return url
