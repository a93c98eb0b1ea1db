"""The page's type check follows the wire models."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# A field of a REST reply, of a request's body and of a frame, and a limit.
EDITS = {
    "players.py": ("    recoverable: bool", "    has_code: bool"),
    "admin.py": ("    hidden: bool | UnsetType", "    banned: bool | UnsetType"),
    "views.py": ("    ends_in_ms: int", "    remaining_ms: int"),
    "limits.py": ("MAX_RACERS = ", "MAX_RACERS = 1 + "),
}


@pytest.fixture
def checkout(tmp_path):
    skip = shutil.ignore_patterns("node_modules", "__pycache__", "vendor", "dist")
    for folder in ("shared", "client", "scripts"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=skip)
    (tmp_path / "client/node_modules").symlink_to(ROOT / "client/node_modules")
    return tmp_path


def run(checkout, *command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PYTHONPATH": str(checkout / "shared"), "PATH": path}
    return subprocess.run(command, cwd=checkout, env=env, capture_output=True, text=True)


def test_changing_the_protocol_fails_the_pages_type_check(checkout):
    for name, (old, new) in EDITS.items():
        module = checkout / "shared/foighne/protocol" / name
        assert old in module.read_text()
        module.write_text(module.read_text().replace(old, new))

    generated = run(checkout, sys.executable, "scripts/wire_types.py", "--check")
    assert generated.returncode == 1
    assert "constants.js is out of date" in generated.stderr

    checked = run(checkout, "node", "client/node_modules/typescript/bin/tsc", "-p", "client")
    assert checked.returncode != 0
    assert "'recoverable' does not exist on type 'Me'" in checked.stdout
    assert "'hidden' does not exist in type 'PlayerChange'" in checked.stdout
    assert re.search(r"races/race\.js.* 'ends_in_ms' does not exist", checked.stdout)
