"""What a host installs is the whole product, with no checkout behind it."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support.data import win

ROOT = Path(__file__).parents[2]
BUILT = ROOT / "client" / "foighne_client" / "static"


def call(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture
def installed(tmp_path):
    """The `bin` of an environment that has the wheel, and borrows our dependencies."""
    source, home = tmp_path / "source", tmp_path / "home"
    # From a copy, as in a fresh clone: the build replaces files that other tests are serving.
    unwanted = ("node_modules", "static", "__pycache__", ".venv", ".git", ".*_cache", "tests")
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(*unwanted, ".hypothesis"))
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    env = os.environ | {"PATH": path, "npm_config_prefer_offline": "true"}
    call(sys.executable, "-m", "hatchling", "build", "-t", "wheel", cwd=source, env=env)
    (wheel,) = (source / "dist").iterdir()
    venv.create(home, symlinks=True, with_pip=True)
    call(home / "bin" / "pip", "install", "--no-deps", "--no-index", "--no-compile", wheel)
    shutil.rmtree(source)
    (packages,) = home.glob("lib/python*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    assert not any(str(ROOT / "server") in entry for entry in search_path(home))
    return home / "bin"


def search_path(home):
    return call(home / "bin" / "python", "-c", "import sys; print(*sys.path, sep='\\n')").split(
        "\n"
    )


async def test_the_wheel_serves_the_whole_game(installed, start_server):
    server = await start_server(command=[installed / "foighne-server"])
    assert b"/static/" in await server.get("/")
    assert "<svg" in (await server.get("/static/vendor/courts.json"))["KH"]
    assert b"Paul Miller" in await server.get("/static/licences.txt")
    assert (await server.get("/static/texts/ga.json"))["language"]["name"] == "Gaeilge"
    assert (await server.get("/static/vendor/micropython.wasm"))[:4] == b"\0asm"
    assert "foighne/rules/cards.py" in await server.get("/static/rules.json")
    listed = (await server.get("/static/assets.json"))["files"]
    assert {f"/static/app/{file.name}" for file in (BUILT / "app").glob("*.js")} <= set(listed)
    bot = await server.bot()
    await bot.new(seed="1")
    assert (await bot.play(win()))["status"] == "won"
    assert json.loads(call(installed / "foighne", "deal", "1", "--json"))["seed"] == "1"
