"""`foighne bench`, run as a bot's author would."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from foighne_client.commands.bench import interval

ROOT = next(folder for folder in Path(__file__).parents if (folder / "docs").is_dir())


def bench(tmp_path, source, *options):
    if source is not None:
        (tmp_path / "bot.py").write_text(source)
    command = [sys.executable, "-m", "foighne_client", "bench", "bot.py", "--draw", "3"]
    command += ["--seeds", "1-2", "--lang", "en", *options]
    return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)


def test_the_manuals_bot_is_measured_beside_the_baselines(tmp_path):
    manual = (ROOT / "docs/coach.md").read_text(encoding="utf-8")
    source = re.search(r"`bot.py`.*?```python\n(.*?)```", manual, re.DOTALL)[1]
    result = json.loads(bench(tmp_path, source + "print('hello')", "--json", "--jobs", "2").stdout)
    assert (result["games"], result["won"], result["interval"][0]) == (2, 0, 0)
    assert list(result["baselines"]) == ["random", "greedy", "fair", "solver"]
    assert result["baselines"]["solver"]["won"] >= 1


@pytest.mark.parametrize(
    ("source", "code", "words"),
    [
        (None, 2, "There is no file bot.py"),
        ("x = 1", 2, "must define a function choose"),
        ("def choose(", 2, "SyntaxError"),
        ("def choose(table, draw): 1 / 0", 1, "Seed 1, draw 3, move 1: the bot raised"),
        ("def choose(table, draw): return 'KS>f'", 1, "move 1: the bot chose 'KS>f'"),
    ],
)
def test_a_faulty_bot_is_told_why(tmp_path, source, code, words):
    run = bench(tmp_path, source, "--jobs", "1")
    assert run.returncode == code
    assert words in run.stderr


def test_the_interval_is_wilsons():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
