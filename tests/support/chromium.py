"""Finds a Chromium for the browser tests. Run as a module, it gets one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

# The shell is Chromium without its window, and opens a profile in half the time.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
_PLACES = (
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
)
_PLAYWRIGHT = (sys.executable, "-m", "playwright")
MISSING = (
    "The browser tests need Chromium, and none could be found or installed. Install it (Debian: "
    "`sudo apt install chromium-headless-shell`; macOS: `brew install --cask google-chrome`), "
    "or set CHROMIUM to its path. `make check` needs no browser."
)


def find_chromium():
    """The system's, or None, which Playwright takes to mean its own download."""
    found = [os.environ.get("CHROMIUM"), *map(shutil.which, _NAMES), *_PLACES]
    return next((path for path in found if path and Path(path).is_file()), None)


def provide_chromium():
    """Tries each way to get one until there is one. Exits with directions if all fail."""
    if _is_ready():
        return
    for commands in _ways_to_install():
        for command in commands:
            print("Getting Chromium for the tests:", *command, flush=True)
            if subprocess.run(command, stdin=subprocess.DEVNULL).returncode:
                break
        if _is_ready():
            return
    raise SystemExit(MISSING)


def _ways_to_install():
    yield [[*_PLAYWRIGHT, "install", "--only-shell", "chromium"]]
    if not shutil.which("apt-get"):
        return
    # With -n, sudo fails where it would have asked for a password.
    as_root = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if as_root and not shutil.which("sudo"):
        return
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    packages = ["chromium-headless-shell", "fonts-dejavu-core"]
    yield [[*apt, "update"], [*apt, "install", "-y", "--no-install-recommends", *packages]]
    # Ubuntu has no such package. There the download may lack only the libraries that it links to.
    yield [[*as_root, *_PLAYWRIGHT, "install-deps", "chromium-headless-shell"]]


def _is_ready():
    return bool(find_chromium()) or _download_starts()


def _download_starts():
    from playwright.sync_api import Error, sync_playwright

    with sync_playwright() as playwright:
        try:
            playwright.chromium.launch().close()
        except Error:
            return False
    return True


if __name__ == "__main__":
    provide_chromium()
