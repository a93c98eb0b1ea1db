"""Getting a Chromium, on a PATH that holds only stand-ins for the installers."""

import os
import shutil
import sys

import pytest

from tests.support import chromium

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Takes the script of each program there is. Gives a file that lists the calls to them."""
    calls = tmp_path / "calls"
    calls.touch()
    for tool in ("env", "touch", "chmod"):
        (tmp_path / tool).symlink_to(shutil.which(tool))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CHROMIUM", raising=False)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(chromium, "_PLACES", ())
    monkeypatch.setattr(chromium, "_PLAYWRIGHT", ("playwright",))
    monkeypatch.setattr(chromium, "_download_starts", (tmp_path / "downloaded").exists)

    def having(programs):
        for name, script in programs.items():
            (tmp_path / name).write_text(f'#!/bin/sh\necho "{name} $*" >> calls\n{script}')
            (tmp_path / name).chmod(0o755)
        return calls

    return having


INSTALLS = 'case "$*" in *install*) touch chromium; chmod +x chromium;; esac'


def test_nothing_is_installed_where_there_is_one(machine):
    calls = machine({"chromium": "", "playwright": "", "apt-get": ""})
    chromium.provide_chromium()
    assert calls.read_text() == ""


def test_the_download_comes_before_the_systems_packages(machine):
    calls = machine({"playwright": "touch downloaded", "apt-get": INSTALLS, "sudo": ""})
    chromium.provide_chromium()
    assert calls.read_text() == "playwright install --only-shell chromium\n"


def test_the_systems_package_serves_where_the_download_fails(machine):
    machine({"playwright": "exit 1", "apt-get": INSTALLS, "sudo": 'shift; "$@"'})
    chromium.provide_chromium()
    assert chromium.find_chromium()


@pytest.mark.parametrize("sudo", [{}, {"sudo": "exit 1"}], ids=["no sudo", "a password"])
def test_it_gives_directions_where_it_may_not_install(machine, sudo):
    calls = machine({"playwright": "exit 1", "apt-get": INSTALLS, **sudo})
    with pytest.raises(SystemExit, match="set CHROMIUM to its path"):
        chromium.provide_chromium()
    assert not any(line.startswith("apt-get") for line in calls.read_text().splitlines())
