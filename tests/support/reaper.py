"""Ends the servers and browsers that a test run leaves behind, even if the run is killed.

The reaper is a process in a session of its own. It holds a pipe from the run, which the system
closes however the run ends.
"""

import os
import secrets
import select
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil

_TAG = "TEST_RUN_TAG"
_POLL_SECONDS = 1


@contextmanager
def reaping():
    """Whatever this process starts from now on ends with the block, or with the process."""
    if sys.platform == "win32":
        yield
        return
    tag = secrets.token_hex(8)
    command = [sys.executable, "-P", __file__, str(os.getpid()), tag]
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True):
        os.environ[_TAG] = tag
        yield


def _reap(run, tag):
    # Orphans cannot be traced to the run, so they are known in two ways. The tag in their
    # environment finds even the newest, but Chromium, PostgreSQL and Redis write their titles
    # over it. Those are remembered while the run lives. psutil notices a pid that is reused.
    started = set()
    while not select.select([sys.stdin], [], [], _POLL_SECONDS)[0]:
        with suppress(psutil.Error):
            started = set(filter(psutil.Process.is_running, started))
            started.update(run.children(recursive=True))
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.environ().get(_TAG) == tag:
                started.add(process)
    for process in list(started):
        with suppress(psutil.Error):
            started.update(process.children(recursive=True))
    for process in started - {psutil.Process()}:
        with suppress(psutil.Error):
            process.kill()


if __name__ == "__main__":
    _reap(psutil.Process(int(sys.argv[1])), sys.argv[2])
