"""Throwaway PostgreSQL databases, on the server that FOIGHNE_TEST_POSTGRES names."""

import os
import secrets
from contextlib import asynccontextmanager

import asyncpg
import pytest
from yarl import URL


@asynccontextmanager
async def postgres_database():
    """Gives the URL of one that is empty."""
    server = os.environ.get("FOIGHNE_TEST_POSTGRES")
    if not server:
        pytest.skip("no PostgreSQL in FOIGHNE_TEST_POSTGRES")
    name = f"foighne_test_{secrets.token_hex(6)}"
    admin = await asyncpg.connect(server)
    await admin.execute(f"CREATE DATABASE {name}")
    try:
        yield str(URL(server).with_path(name))
    finally:
        await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await admin.close()
