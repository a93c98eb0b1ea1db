"""Starting and stopping, and the one line that a host gets when it cannot start."""

import asyncio
import os
import re
import signal
import socket
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest
from sqlalchemy import text
from typer.testing import CliRunner

from foighne_server import cli
from foighne_server.db.database import open_database
from foighne_server.errors import HostError
from tests.hosting.crowd import run_sql
from tests.hosting.daemons import free_port
from tests.hosting.hosts import finish, run, server_after, spawn
from tests.support.servers import Served, eventually

BAD_SETTINGS = {
    "port": ["http", "65536", "-1", "80.5", "8" * 5000],
    "lan": ["perhaps"],
    "public_url": ["cards.example.org", "https://example.org/cards", "http://[", "ftp://x"],
    "trusted_proxies": ["nginx", "10.0.0.0/33"],
    "rate_limits": ["sometimes"],
    "max_connections": ["0", "lots", "1,5"],
    "max_moves_per_second": ["-1", "nan", "inf", "fast"],
    "timezone": ["Mars/Olympus", "../etc", "Europe"],
    "redis_url": ["localhost:6379"],
    "solver_workers": ["65", "one\ntwo"],
    "prune_days": ["month"],
    "log_level": ["loud"],
    "log_format": ["xml"],
}


async def refusal_of(database):
    with pytest.raises(HostError) as refusal:
        async with open_database(str(database)):
            pass
    return str(refusal.value)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("name", BAD_SETTINGS)
def test_a_bad_setting_is_named_in_one_line(name, tmp_path, database):
    variable = f"FOIGHNE_{name.upper()}"
    for value in BAD_SETTINGS[name]:
        outcome = CliRunner().invoke(
            cli.app, ["serve", "--database", database], env={variable: value}
        )
        assert isinstance(outcome.exception, HostError)
        assert re.fullmatch(
            rf".*\({variable}\) must be (a|on|debug|json).*", str(outcome.exception)
        )
    assert contents(tmp_path) == {}


async def test_a_bad_setting_gets_no_traceback(database):
    ran = await run("serve", "--timezone", "Dublin", database=database)
    assert ran.complaint.endswith("a time zone such as Europe/Dublin or UTC, not 'Dublin'.\n")


def test_settings_are_read_as_people_write_them(monkeypatch):
    served = []
    monkeypatch.setattr("foighne_server.serve.run", lambda settings, *_: served.append(settings))
    written = {
        "PORT": " 0\r",
        "PUBLIC_URL": "HTTPS://Cards.Example.org:443/",
        "TRUSTED_PROXIES": "127.0.0.1, 10.1.2.3/8 ::1",
        "RATE_LIMITS": "OFF",
        "MAX_CONNECTIONS": "10,000",
        "TIMEZONE": "america/new york",
        "LOG_LEVEL": "WARNING",
        "ADMIN_TOKEN": " ",
        "REDIS_URL": "",
    }
    CliRunner().invoke(cli.app, ["serve"], env={f"FOIGHNE_{k}": v for k, v in written.items()})
    (settings,) = served
    assert settings.public_url == "https://cards.example.org"
    assert list(map(str, settings.trusted_proxies)) == ["127.0.0.1/32", "10.0.0.0/8", "::1/128"]
    assert (settings.rate_limits, settings.max_connections) == (False, 10_000)
    assert (settings.timezone.key, settings.log_level) == ("America/New_York", "warning")
    assert (settings.admin_token, settings.redis_url) == (None, None)


async def test_a_port_in_use(tmp_path, database):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = await run("serve", "--port", port, database=database)
    assert f"Port {port} is in use" in ran.complaint
    assert contents(tmp_path) == {}


async def test_a_path_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    ran = await run("serve", database=tmp_path / "file" / "foighne.db")
    assert "its folder is a file" in ran.complaint
    assert "is a folder" in await refusal_of(tmp_path)
    assert "too long" in await refusal_of(tmp_path / ("x" * 300))
    assert "Cannot find" in await refusal_of("~nobody-of-that-name/foighne.db")
    assert "postgresql://" in await refusal_of("mysql://127.0.0.1/foighne")
    os.mkfifo(tmp_path / "pipe")
    assert "must be a file" in await refusal_of(tmp_path / "pipe")


async def test_a_folder_that_is_closed_to_the_servers_user(tmp_path):
    tmp_path.chmod(0o500)
    # Root may write anywhere, so it gives that up, once it has read the code.
    drop = (
        "import os\n"
        "from foighne_server.db import database\n"
        "claim = database.claim\n"
        "database.claim = lambda path: (os.geteuid() or os.setuid(65534), claim(path))[1]"
    )
    ran = await run("serve", database=tmp_path / "foighne.db", command=server_after(drop))
    tmp_path.chmod(0o700)
    assert "Permission denied" in ran.complaint


@pytest.mark.parametrize("content", [b"\n", b"a,b\n1,2\n" * 200, b"SQLite format 3\0" + b"?" * 999])
async def test_a_file_that_is_not_a_database_is_left_alone(content, tmp_path, database):
    (tmp_path / "foighne.db").write_bytes(content)
    assert re.search("not a (Foighne )?database", await refusal_of(database))
    assert contents(tmp_path) == {"foighne.db": content}


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TABLE players (name); CREATE TABLE alembic_version (version_num)",
        "PRAGMA journal_mode=WAL; CREATE TABLE notes (text)",
        "PRAGMA application_id=7",
    ],
)
async def test_another_programs_database_is_left_alone(script, tmp_path, database):
    with closing(sqlite3.connect(database)) as theirs:
        theirs.executescript(script)
    before = contents(tmp_path)
    assert "another program's" in await refusal_of(database)
    assert contents(tmp_path) == before


async def test_another_programs_tables_on_postgres(postgres):
    await run_sql(postgres, text("CREATE TABLE notes (note text)"))
    assert "another program's" in (await run("serve", database=postgres)).complaint


async def test_a_database_from_a_newer_version(either_database):
    async with open_database(either_database):
        pass
    await run_sql(either_database, text("UPDATE foighne_version SET version_num = '9999'"))
    assert "newer version" in (await run("serve", database=either_database)).complaint
    assert await run_sql(either_database, text("SELECT * FROM foighne_version")) == [("9999",)]


async def test_a_wrong_url_never_shows_its_password(postgres):
    with_password = postgres.replace("postgres@", "postgres:h%40rd-secret@")
    async with open_database(with_password + "?sslmode=disable&application_name=cards"):
        pass
    for wrong, cause in {
        with_password + "x": "does not exist",
        with_password + "?sslmode=rarely": "sslmode",
        with_password + "?colour=red": "colour",
        f"postgresql://ann:h-secret@127.0.0.1:{free_port()}/foighne": "Cannot use",
        "postgresql://ann:h@rd-secret@127.0.0.1:port/foighne": "%40",
        "postgresql://ann:h-secret@127.0.0.1:99999/foighne": "must be like",
    }.items():
        message = await refusal_of(wrong)
        assert cause in message
        assert "secret" not in message


async def test_redis_that_cannot_be_used(postgres, database, start_app):
    absent = f"redis://:a-secret@127.0.0.1:{free_port()}"
    complaint = (await run("serve", database=postgres, redis_url=absent)).complaint
    assert "Cannot use Redis" in complaint
    assert "secret" not in complaint
    with pytest.raises(HostError, match="need PostgreSQL too"):
        await start_app(database=database, redis_url=absent)
    with pytest.raises(HostError, match="must be like"):
        await start_app(database=postgres, redis_url=absent + "?colour=red")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
async def test_a_signal_stops_the_server_and_its_solver_quietly(how, database):
    process = await spawn("serve", database=database, solver_workers=1, log_level="warning")

    def listening_workers():
        # Libraries run brief programs of their own while they load.
        with suppress(psutil.NoSuchProcess):
            children = psutil.Process(process.pid).children()
            return [c for c in children if "workers" in str(c.cmdline()) and c.num_threads() > 1]

    try:
        assert b"Foighne is at" in await process.stdout.readline()
        workers = await eventually(listening_workers)
    finally:
        # As a terminal and systemd do, to the whole group.
        os.killpg(process.pid, how)
        ran = await finish(process)
    assert (ran.status, ran.err) == (0, "")
    assert not psutil.wait_procs(workers, timeout=0)[1]
    assert not await asyncio.to_thread(Path(database + "-wal").exists)


async def test_a_start_that_waits_for_its_database_can_be_stopped():
    called = asyncio.Queue()
    async with await asyncio.start_server(
        lambda _, out: called.put_nowait(out), "127.0.0.1"
    ) as mute:
        port = mute.sockets[0].getsockname()[1]
        process = await spawn("serve", database=f"postgresql://ann@127.0.0.1:{port}/foighne")
        line = await called.get()
        process.terminate()
        assert await finish(process) == (0, "", "")
        line.close()


def with_interfaces(**addresses):
    return server_after(
        "import psutil, socket\n"
        "from types import SimpleNamespace as Found\n"
        f"all = {addresses!r}\n"
        "psutil.net_if_stats = lambda: {name: Found(isup=name != 'down') for name in all}\n"
        "psutil.net_if_addrs = lambda: "
        "{name: [Found(family=socket.AF_INET, address=all[name])] for name in all}"
    )


async def test_lan_prints_the_address_to_type_and_an_admin_link(database):
    command = with_interfaces(
        lo="127.0.0.1", docker0="172.17.0.1", down="10.0.0.9", wlan0="192.168.1.23"
    )
    process = await spawn("serve", "--lan", database=database, command=command)
    try:
        said = (await process.stdout.readuntil(b"Games are kept")).decode()
        url, port = re.match(r"Foighne is at (http://192\.168\.1\.23:(\d+)) ", said).groups()
        token = re.search(rf"{url}/admin#token=(\S+)", said)[1]
        assert "10.0.0.9" not in said
        (listener,) = psutil.Process(process.pid).net_connections()
        assert (listener.laddr.ip, listener.status) == ("0.0.0.0", "LISTEN")
        here = Served()
        here.url = f"http://127.0.0.1:{port}"
        assert (await here.get("site"))["public_url"] == url
        await here.get("/metrics", token)
    finally:
        process.terminate()
        ran = await finish(process)
    assert token not in ran.err


async def test_lan_with_no_network(database):
    ran = await run("serve", database=database, lan="on", command=with_interfaces(lo="127.0.0.1"))
    assert "on no network" in ran.complaint
