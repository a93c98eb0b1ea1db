"""Every Python block in the README and the manual runs, and prints what its comments say."""

import asyncio
import importlib
import re
import sys
from pathlib import Path

import pytest

from foighne_client import DEFAULT_SERVER, Client
from tests.support.servers import environment

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "python.md").read_text("utf-8")
EXAMPLES = {
    f"{page}:{number}": code
    for page, text in (("README", (ROOT / "README.md").read_text("utf-8")), ("python", MANUAL))
    for number, code in enumerate(re.findall(r"^```python\n(.*?)^```", text, re.M | re.S), 1)
}


async def run(code, app, *arguments):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", code.replace(DEFAULT_SERVER, app.url), *arguments),
        env=environment(server=app.url),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        out, errors = await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
    assert (process.returncode, errors.decode()) == (0, "")
    return out.decode().splitlines()


@pytest.mark.parametrize("name", [name for name in EXAMPLES if "sys.argv" not in EXAMPLES[name]])
async def test_an_example_prints_what_it_says(app, client, name):
    if ".hint(" in EXAMPLES[name]:  # so that the example does not wait for the compiler
        await client.hint(await client.new(3, seed=1))
    for draw in (1, 3):
        await app.stock_winnable(str(draw), draw)
    printed = await run(EXAMPLES[name], app)
    promised = re.findall(r"print\(.*\)  # (.*)", EXAMPLES[name])
    assert printed
    assert [line for line in printed if line in promised] == promised


@pytest.mark.parametrize("name", [name for name in EXAMPLES if "sys.argv" in EXAMPLES[name]])
async def test_the_bot_races(app, client, name):
    await app.stock_winnable("1", 1)
    race = await client.watch_race((await client.create_race(1)).code)

    async def host():
        async for now in client.follow_race(race):
            if now.status == "waiting" and now.players:
                await client.start_race(race)
                await app.advance(3)
        return now

    printed, end = await asyncio.gather(run(EXAMPLES[name], app, race.code), host())
    (bot,) = end.players
    assert (end.ended_because, bot.place) == ("finished", 1)
    assert bot.home > 3
    assert printed[-1] == str([(1, bot.name, bot.home)])


def test_the_manual_names_all_that_is_public():
    modules = ("foighne_client", "foighne.rules", "foighne.seeds", "foighne.records")
    names = [name for module in modules for name in importlib.import_module(module).__all__]
    names += [name for name in vars(Client) if not name.startswith("_")]
    assert [name for name in names if not re.search(rf"`(\w+\.)?{name}\b", MANUAL)] == []
