import asyncio
import json
import re
import signal
import socket
import sys

import pytest

from tests.support.servers import environment


@pytest.fixture
def play(foighne, app):
    def run(typed, *options):
        return asyncio.to_thread(foighne, "play", "--server", app.url, *options, typed=typed)

    return run


def tokens(tmp_path):
    (entry,) = json.loads((tmp_path / "players.json").read_text())["servers"].values()
    return entry["tokens"]


async def test_the_player_the_game_and_the_draw_are_remembered(play):
    name = "[red]Seán[/red] :smile:"
    first = await play("as\n\n\ns\n", "--seed", "#001", "--draw", "3", "--name", name)
    assert (first.exit_code, first.stderr) == (0, "")
    second = await play("resign\ny\nquit\ns\n")
    assert f"Hello, {name}." in second.stdout
    assert "Moves 2 " in second.stdout
    assert "> s" not in second.stdout
    assert "Draw 3 cards" in (await play("")).stdout


async def test_an_option_asks_before_it_abandons_a_game(play):
    await play("s\n", "--seed", "1")
    assert "Leave this game?" not in (await play("", "--seed", "1")).stdout
    assert "Leave this game?" in (await play("", "--seed", "2")).stdout
    assert "Moves 1 " in (await play("")).stdout


async def test_a_forgotten_player_is_replaced_and_its_token_kept(app, play, tmp_path):
    saved = {"version": 1, "servers": {app.url: {"tokens": ["gone"]}}}
    (tmp_path / "players.json").write_text(json.dumps(saved))
    assert "no longer knows your old player" in (await play("")).stdout
    assert tokens(tmp_path)[1:] == ["gone"]
    assert "no longer knows" not in (await play("")).stdout


async def test_a_broken_players_file_is_named_and_left(play, tmp_path):
    (tmp_path / "players.json").write_text('{"version": 1,')
    result = await play("")
    assert result.exit_code == 2
    assert "players.json: Line 1, column 15" in result.stderr


async def test_play_goes_on_where_the_player_cannot_be_saved(play, tmp_path):
    (tmp_path / "players.json.lock").mkdir()
    result = await play("s\n")
    assert "could not be saved" in result.stdout
    assert "Moves 1 " in result.stdout


@pytest.mark.parametrize(("lang", "told"), [("en", "To start one"), ("ga", "Le ceann a thosú")])
def test_without_a_server_it_says_how_to_start_one(foighne, lang, told):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        result = foighne("play", "--server", f"127.0.0.1:{closed.getsockname()[1]}", "--lang", lang)
    assert result.exit_code == 1
    assert told in result.stderr
    assert "foighne-server serve" in result.stderr


async def test_bad_options_are_told_before_a_player_is_made(play, tmp_path):
    for options, told in [
        (["--seed", "1.5"], "A seed is"),
        (["--seed", "1", "--daily"], "only one of"),
        (["--lang", "xx"], "'xx' is not one of"),
        (["--server", "ftp://x"], "not a server's address"),
    ]:
        result = await play("", *options)
        assert (result.exit_code, told in result.stderr) == (2, True)
    assert not (tmp_path / "players.json").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
async def test_an_ascii_console_in_irish_and_ctrl_c(app, tmp_path):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "foighne_client", "play", "--seed", "1", "--name", "Seán 李"),
        env=environment(server=app.url, players=tmp_path / "players.json")
        | {"PYTHONIOENCODING": "ascii", "LANGUAGE": "ga", "NO_COLOR": "1"},
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        # A test run that was started in the background would pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    process.stdin.write(b"\xff\xfe\r\nas\r\n")
    shown = (await process.stdout.readuntil(b"go dti an bhunsraith")).decode("ascii")
    process.send_signal(signal.SIGINT)
    assert (await process.stdout.read()).decode("ascii").endswith("Slan.\n")
    assert await process.wait() == 0
    assert "Is tusa Sean ?." in shown
    assert "(10D)" in shown


async def test_a_remembered_player_is_renamed(play):
    await play("", "--name", "Áine")
    result = await play(f"ainm {'x' * 33}\nainm =1+1 <b>\n", "--name", "Seán", "--lang", "ga")
    for told in ("Is tusa Seán.", "idir 1 agus 32", "anois: =1+1 <b>."):
        assert told in result.stdout


async def test_house_rules_are_dealt_enforced_and_kept_for_the_next_game(play):
    first = await play("s\n" * 9, "--variant", "one_pass", "--seed", "1", "--draw", "3")
    assert "One pass   Passes left: 0" in first.stdout
    assert "no more passes" in first.stdout
    assert "↻" not in first.stdout
    second = await play("new\ny\nstats\n")
    assert "Draw 3 cards   One pass" in second.stdout
    assert re.search(r"One pass +won 0 of 0 +won 0 of 1", second.stdout)
    third = await play("new vegas seed 1\nwin?\ny\n")
    assert "Score -52   Balance 0" in third.stdout
    assert "With house rules we cannot tell." in third.stdout


async def test_house_rules_are_refused_for_a_daily_deal(play):
    result = await play("", "--variant", "vegas", "--daily")
    assert result.exit_code == 2
    assert "--variant" in result.stderr
