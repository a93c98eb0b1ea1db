import json
import os
import signal
import subprocess
import sys

import psutil
import pytest
from typer.testing import CliRunner

from foighne import rules, seeds, solver
from foighne_client.cli import app
from tests.support.endgames import play_out

COMMAND = [sys.executable, "-m", "foighne_client", "solve"]
ENDLESS = [*COMMAND, "--seeds", "1-99999999999999999999", "--draw", "1", "--json", "--jobs", "2"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a pseudo-terminal")


def solve(*arguments):
    return CliRunner().invoke(app, ["solve", *arguments], env={"FOIGHNE_LANG": "en"})


def test_json_holds_the_tidy_seed_and_the_solution():
    result = solve("#1,234", "--draw", "1", "--json")
    solution = solver.solve(seeds.deal("1234"), 1)
    assert (result.exit_code, result.stderr) == (0, "")
    assert json.loads(result.stdout) == {
        "seed": "1234",
        "verdict": "winnable",
        "moves": list(solution.moves),
        "states": solution.states,
    }


def test_plain_text_gives_the_moves():
    head, *lines = solve("1", "--draw", "3").stdout.splitlines()
    moves = " ".join(lines).split()
    assert head == f"Seed 1, draw 3: winnable. Moves: {len(moves)}."
    assert rules.is_won(play_out(rules.deal("1"), 3, moves))
    assert (
        solve("832", "--draw", "1", "--lang", "ga").stdout == "Síol 832, tarraing 1: dobhuaite.\n"
    )


@pytest.mark.parametrize(
    ("typed", "first", "last"),
    [("999 – 1,000", "999", "1000"), ("pysol:7-8", "pysol:7", "pysol:8"), ("0..01", "0", "1")],
)
def test_a_range_is_read_as_typed_and_totalled(typed, first, last):
    result = solve("--seeds", typed, "--draw", "3", "--jobs", "1", "--budget", "1")
    assert result.stdout.splitlines() == [
        f"Seed {first}, draw 3: unknown. A larger --budget may decide it.",
        f"Seed {last}, draw 3: unknown. A larger --budget may decide it.",
        "Winnable: 0 (0.0%). Unwinnable: 0. Unknown: 2.",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--draw 1", "either a seed or a range"),
        ("1 --seeds 1-2 --draw 1", "either a seed or a range"),
        ("1 --draw 2", "1 or 3, not 2"),
        ("a/b --draw 1", "cannot hold '/'"),
        *[
            (f"--seeds={bad} --draw 1", f"not '{bad}'")
            for bad in ("9-1", "5", "a-b", "-3", "1-2-3")
        ],
    ],
)
def test_bad_input_is_explained(arguments, message):
    result = solve(*arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@posix
def test_a_range_comes_in_order_with_a_bar_on_the_terminal():
    screen, terminal = os.openpty()
    with subprocess.Popen(
        [*COMMAND, "--seeds", "1-6", "--draw", "1", "--json", "--jobs", "2"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "80"},
    ) as command:
        shown = b""
        while b"6/6" not in shown:
            shown += os.read(screen, 4096)
        lines = [json.loads(line) for line in command.stdout]
    os.close(screen)
    os.close(terminal)
    assert [line["seed"] for line in lines] == list("123456")
    assert tuple(lines[4]["moves"]) == solver.solve(rules.deal("5"), 1).moves


@posix
@pytest.mark.parametrize(("ending", "code"), [("interrupt", 130), ("closed pipe", 1)])
def test_a_range_ends_quietly_and_leaves_no_process(ending, code):
    with subprocess.Popen(
        ENDLESS,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        process_group=0,
        # A shell starts background jobs with Ctrl-C ignored, and children would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        assert json.loads(command.stdout.readline())["seed"] == "1"
        assert len(psutil.Process(command.pid).children()) >= 2
        if ending == "interrupt":
            os.killpg(command.pid, signal.SIGINT)
        else:
            command.stdout.close()
        # Every child holds this pipe, so it ends only when they all have.
        assert command.stderr.read() == b""
    assert command.returncode == code
