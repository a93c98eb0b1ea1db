"""Throwaway PostgreSQL databases, on the server that FOIGHNE_TEST_POSTGRES names."""

import os
import secrets
from contextlib import asynccontextmanager

import asyncpg
import pytest
from yarl import URL


@asynccontextmanager
async def postgres_database(template=None):
    """Gives the URL of one that is empty, or is a copy of the one at the URL `template`."""
    server = os.environ.get("FOIGHNE_TEST_POSTGRES")
    if not server:
        pytest.skip("no PostgreSQL in FOIGHNE_TEST_POSTGRES")
    name = f"foighne_test_{secrets.token_hex(6)}"
    source = URL(template).name if template else "DEFAULT"
    admin = await asyncpg.connect(server)
    await admin.execute(f"CREATE DATABASE {name} TEMPLATE {source}")
    try:
        yield str(URL(server).with_path(name))
    finally:
        await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await admin.close()
