"""Empty databases, migrated once and then copied: migrating costs more than most tests do.

Server processes and the tests of the schema still start from nothing.
"""

import asyncio
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from foighne_server.db.engines import database_url, sqlite_path
from foighne_server.db.migrate import migrate
from tests.support.postgres import postgres_database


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

    async def postgres(self):
        """The URL to give `postgres_database` as its template."""
        if self._postgres is None:
            template = await self.enter_async_context(postgres_database())
            await migrate(database_url(template))
            self._postgres = template
        return self._postgres
