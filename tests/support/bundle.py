"""A pytest hook that builds the page before every run, so that no test sees a stale one."""

import os
import subprocess
import sysconfig
from pathlib import Path

import pytest
from filelock import FileLock

CLIENT = Path(__file__).parents[2] / "client"


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session):
    # With several workers, the main process has built it before they start.
    if hasattr(session.config, "workerinput"):
        return
    if not (CLIENT / "node_modules" / "esbuild").exists():
        pytest.exit("The page's tools are not installed. Run `make .venv/developing`.", 1)
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    with FileLock(CLIENT / "node_modules" / ".bundle.lock"):
        command = ["node", "scripts/bundle.mjs"]
        if subprocess.run(command, cwd=CLIENT, env=os.environ | {"PATH": path}).returncode:
            pytest.exit("The page could not be built.", 1)
