import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from foighne.records import UnreadableFile
from foighne_client.address import read_address
from foighne_client.terminal.players import Remembered, recall, remember

HERE, THERE = read_address("127.0.0.1:8080"), read_address("https://cards.example")
# As the first release wrote it. Every later one must read it.
VERSION_1 = '{"version": 1, "servers": {"http://127.0.0.1:8080": {"tokens": ["aB"], "draw": 3}}}'


@pytest.fixture
def path(tmp_path):
    return tmp_path / "players.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_reads_after_any_editor(path, encoding):
    path.write_text(VERSION_1 + "\r\n", encoding)
    assert recall(path, HERE) == recall(path, read_address("localhost:8080/")) == (("aB",), 3)
    assert recall(path, THERE) == recall(path, read_address("localhost:8081")) == Remembered()


def test_nothing_in_the_file_is_lost(path):
    path.write_text(json.dumps(json.loads(VERSION_1) | {"later": [1]}))
    remember(path, THERE, "far", 1)
    remember(path, HERE, "new", 1)
    assert recall(path, HERE) == (("new", "aB"), 1)
    assert recall(path, THERE) == (("far",), 1)
    assert json.loads(path.read_text())["later"] == [1]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_the_file_is_private(tmp_path):
    path = tmp_path / "foighne" / "players.json"
    remember(path, HERE, "secret", 1)
    assert (path.stat().st_mode & 0o777, path.parent.stat().st_mode & 0o777) == (0o600, 0o700)


def test_games_started_at_once_are_all_remembered(path):
    servers = [read_address(f"localhost:{port}") for port in range(1, 5)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda server: remember(path, server, str(server.port), 1), servers))
    assert [recall(path, server).tokens for server in servers] == [("1",), ("2",), ("3",), ("4",)]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (VERSION_1[:-9], "Line 1, column"),
        (VERSION_1.replace(": 1,", ": 2,"), "of version 2"),
        (VERSION_1.replace('"aB"', '"a\\nB"'), 'The field "tokens" cannot hold'),
        (VERSION_1.replace("3}", "2}"), 'The field "draw" cannot hold 2'),
        ('{"version": 1, "servers": []}', 'The field "servers" cannot hold'),
    ],
)
def test_a_file_that_cannot_be_read_is_not_overwritten(path, text, told):
    path.write_text(text)
    with pytest.raises(UnreadableFile, match=told):
        remember(path, HERE, "new", 1)
    assert path.read_text() == text
