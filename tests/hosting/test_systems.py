"""Systems that the tests do not run on. Each test has a stand-in for the part that differs."""

import asyncio
import fcntl
import socket
import sqlite3
import sys
from asyncio.proactor_events import BaseProactorEventLoop
from pathlib import Path, PureWindowsPath
from types import MethodType, SimpleNamespace

import pytest
from aiohttp import ClientSession, TCPConnector, web
from sqlalchemy import text

from foighne_server import listening
from foighne_server.db import backup, files
from foighne_server.db.database import open_database
from foighne_server.db.engines import database_url, make_engine
from foighne_server.errors import HostError
from tests.support.servers import eventually


async def test_an_old_sqlite_is_refused_before_a_file_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    path = tmp_path / "new.db"
    with pytest.raises(HostError, match=r"needs SQLite 3\.35 .* has 3\.34\.1\. Use a newer"):
        async with open_database(str(path)):
            pass
    assert not path.exists()


@pytest.mark.parametrize("purpose", ["migrate", "write"])
async def test_a_commit_asks_macos_to_flush_the_drives_cache(purpose, database):
    engine = make_engine(database_url(database), purpose)
    async with engine.connect() as db:
        assert await db.scalar(text("PRAGMA fullfsync")) == 1
    await engine.dispose()


async def test_a_backup_asks_macos_to_flush_the_drives_cache(app, database, tmp_path, monkeypatch):
    asked = []
    with monkeypatch.context() as macos:
        macos.setattr(sys, "platform", "darwin")
        macos.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
        macos.setattr(fcntl, "fcntl", lambda _, command: asked.append(command))
        backup.copy_database(Path(database), tmp_path / "copy.db", replace=False)
    assert asked == [51, 51], "the copy, and then its folder"


async def test_a_database_on_a_windows_share_can_be_read(app, database):
    # Linux reads //tmp/x as /tmp/x, so the first folder stands in for the share's host.
    share = PureWindowsPath("/" + database)
    assert share.drive.startswith("\\\\")
    await app.player("Aoife")
    with files.open_to_read(share) as db:
        assert db.execute("SELECT name FROM players").fetchall() == [("Aoife",)]


@pytest.fixture
async def accept_errors(monkeypatch):
    """Makes this loop accept by asyncio's code for Windows. Each error in the list fails one."""
    loop, errors = asyncio.get_running_loop(), []

    async def accept(listener):
        connection, address = await loop.sock_accept(listener)
        if errors:
            connection.close()
            raise errors.pop()
        return connection, address

    def stop(listener):
        if listener.fileno() != -1:
            loop.remove_reader(listener)

    proactor = SimpleNamespace(accept=lambda on: loop.create_task(accept(on)), _stop_serving=stop)
    monkeypatch.setattr(loop, "_proactor", proactor, raising=False)
    monkeypatch.setattr(loop, "_accept_futures", {}, raising=False)
    for name in ("_start_serving", "_stop_serving"):
        monkeypatch.setattr(loop, name, MethodType(getattr(BaseProactorEventLoop, name), loop))
    return errors


async def test_windows_listens_again_after_an_aborted_connection(
    accept_errors, monkeypatch, caplog
):
    monkeypatch.setattr(listening, "CHECK_SECONDS", 0.01)
    listener = listening.listen("127.0.0.1", 0)
    address = listener.getsockname()
    runner = web.AppRunner(web.Application())
    await runner.setup()

    async def logged(words, times):
        return caplog.text.count(words) == times

    async with (
        listening.accepting(runner, listener, "127.0.0.1"),
        ClientSession(connector=TCPConnector(force_close=True)) as http,
    ):
        for times in (1, 2):
            accept_errors.append(ConnectionAbortedError())
            socket.create_connection(address).close()
            await eventually(lambda times=times: logged("opened again", times))
            async with http.get(f"http://127.0.0.1:{address[1]}/") as reply:
                assert reply.status == 404
    await runner.cleanup()
    assert await logged("Accept failed on a socket", 2)
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(address)
