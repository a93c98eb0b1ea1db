import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.support.servers import eventually

RUN = """
import subprocess, sys
from tests.support.reaper import reaping

with reaping():
    print(subprocess.Popen(["sleep", "120"], start_new_session=True).pid, flush=True)
    sys.stdin.read()
"""


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def run():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", RUN], cwd=Path(__file__).parents[2], **pipes
    ) as run:
        yield run


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux, to read an environment")
async def test_a_killed_run_leaves_nothing_running(run):
    server = psutil.Process(int(run.stdout.readline()))
    assert not has_ended(server)
    run.kill()
    await eventually(lambda: has_ended(server))
