"""What a new host sees."""

import asyncio
import os
import pty
import re
import signal
from importlib.metadata import version

from typer.testing import CliRunner

from foighne_server import cli
from foighne_server.greeting import for_the_network
from foighne_server.settings import Settings
from tests.hosting.hosts import SERVER, finish, spawn
from tests.support.bot import PATIENCE
from tests.support.servers import environment


async def test_a_terminal_shows_the_address_the_database_and_nothing_else(database):
    ours, theirs = pty.openpty()
    process = await asyncio.create_subprocess_exec(
        *SERVER,
        "serve",
        env=environment(database=database, port=0, solver_workers=0),
        stdout=theirs,
        stderr=theirs,
    )
    said = b""
    try:
        while b"to stop." not in said:
            said += await asyncio.wait_for(asyncio.to_thread(os.read, ours, 4096), PATIENCE)
    finally:
        process.send_signal(signal.SIGINT)
        await process.wait()
        os.close(theirs)
        os.close(ours)
    address, *rest = said.decode().splitlines()
    assert re.fullmatch(r"Foighne is at http://127\.0\.0\.1:\d+", address)
    assert rest == [f"Games are kept in {database}", "Press Ctrl-C to stop."]


async def test_a_journal_is_not_told_to_press_keys(database):
    process = await spawn("serve", database=database)
    await asyncio.wait_for(process.stdout.readline(), PATIENCE)
    process.terminate()
    assert (await finish(process)).out == f"Games are kept in {database}\n"


def test_an_ipv6_address_for_the_network_is_bracketed():
    settings, _ = for_the_network(Settings("foighne.db", host="fd00::5"))
    assert settings.public_url == "http://[fd00::5]:8080"


def test_the_command_gives_its_version_and_its_help():
    told = CliRunner().invoke(cli.app, ["--version"])
    assert (told.exit_code, told.output) == (0, f"foighne-server {version('foighne')}\n")
    assert "--lan" in CliRunner().invoke(cli.app, ["serve", "-h"]).output
