"""Nothing that a release made public is lost or narrowed."""

import json
import signal
import socket
import subprocess
import sys

import pytest

from foighne import records, rules
from tests.released import compare, surface
from tests.support.servers import environment

PAGES = "/ /deal/1?draw=1 /help /stats /leaderboard /replay/a /account /admin /daily /race /race/a"
PAGES += " /challenge/a /duel /groups /groups/a /join/a /login"
MODULES = {"foighne": "foighne_client", "foighne-server": "foighne_server"}
FILES = {
    "legal.json": '{"seed": "1", "draw": 3, "moves": ["AS>f", "s"]}',
    "illegal.json": '{"seed": "1", "draw": 3, "moves": ["KS>f"]}',
    "broken.json": '{"version": 1,',
}


async def test_routes_frames_and_addresses(release, app):
    losses = compare.api_losses(release.read("openapi.json"), await app.get("openapi.json"))
    assert sorted(set(losses)) == []
    for path in PAGES.split():
        reply = await app.request("GET", path)
        assert (reply.status, reply.headers["Content-Type"][:9]) == (200, "text/html"), path


def test_commands_and_flags(release):
    assert list(compare.command_losses(release.read("commands.json"), surface.commands())) == []


def test_python_names(release):
    assert list(compare.python_losses(release.read("python.json"), surface.python_names())) == []


def test_the_games_that_a_release_served_are_records(release):
    bodies = [(step["reply"] or {}).get("body") for step in release.read("replies.jsonl")]
    games = [body for body in bodies if isinstance(body, dict) and {"seed", "moves"} <= set(body)]
    served = [game for game in games if isinstance(game["moves"], list)]
    assert served
    for game in served:
        line = records.replay(records.read_record(json.dumps(game)))
        assert rules.moves_of(line) == game["moves"]
        assert rules.is_won(line.table) == (game["status"] == "won")


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("foighne --version", 0),
        ("foighne deal 1 --json", 0),
        ("foighne deal 1.5", 2),
        ("foighne replay legal.json", 0),
        ("foighne replay illegal.json", 1),
        ("foighne replay broken.json", 2),
        ("foighne solve 1 --draw 2", 2),
        ("foighne bench missing.py --draw 3", 2),
        ("foighne play --server {unserved} --players new.json", 1),
        ("foighne play --server {unserved} --players broken.json", 2),
        ("foighne-server --version", 0),
        ("foighne-server serve --port many", 1),
        ("foighne-server serve --no-such-flag", 2),
    ],
)
def test_exit_codes(command, code, tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    with socket.socket() as unserved:
        unserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unserved.getsockname()[1]}"
        ended = run(command.format(unserved=address), tmp_path)
    assert (ended.returncode, "Traceback" in ended.stderr) == (code, False), ended.stderr


def test_the_setting_that_the_list_of_flags_does_not_show(tmp_path):
    ended = run("foighne-server serve --port many", tmp_path, lan="perhaps")
    assert (ended.returncode, "FOIGHNE_LAN" in ended.stderr) == (1, True)


async def test_a_server_starts_on_released_settings_and_stops_with_0(start_server):
    """The server reads its settings as text, so the recorded flags do not say what they accept."""
    server = await start_server(
        host="127.0.0.1",
        lan="no",
        public_url="https://cards.example.org/",
        trusted_proxies="127.0.0.1, 10.0.0.0/8",
        rate_limits="TRUE",
        max_connections="1,000",
        max_moves_per_second="2.5",
        timezone="europe/dublin",
        prune_days="0",
        log_level="Warning",
        log_format="json",
    )
    expected = {"public_url": "https://cards.example.org", "timezone": "Europe/Dublin"}
    assert list(compare.value_losses(expected, await server.get("site"))) == []
    assert await server.stop(signal.SIGTERM) == 0


def run(command, folder, **settings):
    program, *arguments = command.split()
    return subprocess.run(
        [sys.executable, "-m", MODULES[program], *arguments],
        cwd=folder,
        env=environment(database=folder / "foighne.db", **settings),
        input="",
        capture_output=True,
        text=True,
        check=False,
    )
