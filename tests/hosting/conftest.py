import secrets
import shutil

import asyncpg
import pytest

from tests.hosting.daemons import Nginx, Postgres, Redis
from tests.hosting.hosts import WallClock


@pytest.fixture
def wall_clock(tmp_path):
    return WallClock(tmp_path)


@pytest.fixture(scope="session")
def postgres_server():
    server = Postgres()
    yield server
    server.stop()
    shutil.rmtree(server.folder)


@pytest.fixture
async def postgres(postgres_server):
    """The URL of an empty database."""
    if not postgres_server.running:
        await postgres_server.start()
    name = f"foighne_{secrets.token_hex(6)}"
    admin = await asyncpg.connect(f"{postgres_server.url}/postgres")
    await admin.execute(f"CREATE DATABASE {name}")
    await admin.close()
    return f"{postgres_server.url}/{name}"


@pytest.fixture(params=["database", "postgres"], ids=["sqlite", "postgres"])
def either_database(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
async def redis(tmp_path):
    redis = await Redis(tmp_path).start()
    yield redis
    redis.stop()


@pytest.fixture
async def start_nginx(tmp_path):
    started = []

    async def start(port, *servers):
        started.append(Nginx(tmp_path, port, servers))
        return await started[-1].start()

    yield start
    for nginx in started:
        nginx.stop()
