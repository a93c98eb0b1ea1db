"""Finds the outside programs that some tests need."""

import os
import shutil
from pathlib import Path

import pytest

_FOLDERS = [
    "/usr/sbin",
    *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True),
]


def program(*names):
    """The first that is installed. With none the test is skipped, or in CI it fails."""
    path = os.pathsep.join([os.environ.get("PATH", ""), *map(str, _FOLDERS)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return give_up(f"no {names[0]}")
