"""The solver on other kinds of installation, each in a process of its own."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from foighne import rules, solver
from tests.support.endgames import play_out


def run(code, **environment):
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | environment, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


def test_importing_loads_no_compiler():
    code = "import sys, foighne.solver; print({'numba', 'numpy'} & set(sys.modules))"
    assert run(code) == "set()"


def test_without_numba_the_same_search_runs_uncompiled():
    questions = [(str(seed), draw) for seed in range(1, 13) for draw in (1, 3)]
    answers = run(f"""
import json, sys
sys.modules["numba"] = None
from foighne import rules, solver
print(json.dumps([solver.solve(rules.deal(s), draw, budget=4000) for s, draw in {questions}]))
""")
    verdicts = set()
    for (seed, draw), (verdict, moves, states) in zip(questions, json.loads(answers), strict=True):
        compiled = solver.solve(rules.deal(seed), draw, budget=4000)
        assert (verdict, states) == (compiled.verdict, compiled.states)
        assert rules.is_won(play_out(rules.deal(seed), draw, moves)) == (verdict == "winnable")
        verdicts.add(verdict)
    assert verdicts >= {"winnable", "unwinnable"}


def test_a_cache_that_is_stale_damaged_or_impossible_is_done_without(tmp_path):
    package = Path(solver.__file__).parent.parent
    copy = shutil.copytree(package, tmp_path / "foighne", ignore=shutil.ignore_patterns("*cache*"))
    cache = copy / "solver" / "__pycache__"

    def times_compiled():
        code = "from foighne.solver.visited import copy_keys as f; print(len(f.stats.cache_misses))"
        elsewhere = dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(copy / "py.typed"))
        return int(run(code, PYTHONPATH=str(tmp_path), NUMBA_CACHE_DIR="", **elsewhere))

    # A file where the directory would go stops even a user whom permissions do not.
    cache.touch()
    assert times_compiled() == 1
    cache.unlink()
    assert [times_compiled(), times_compiled()] == [1, 0]
    [index] = cache.glob("*.nbi")
    whole = index.read_bytes()
    index.write_bytes(b"")
    assert times_compiled() == 1
    index.write_bytes(whole)
    with (copy / "solver" / "masks.py").open("a") as source:
        source.write("\n")
    assert times_compiled() == 1
