"""Finds the system's Chromium."""

import os
import shutil
from pathlib import Path

# The shell is Chromium without its window, and opens a profile in half the time.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
_PLACES = (
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
)
MISSING = (
    "The browser tests need Chromium. Install it (Debian: `sudo apt install chromium`; "
    "macOS: `brew install --cask google-chrome`), or set CHROMIUM to its path."
)


def find_chromium():
    found = [os.environ.get("CHROMIUM"), *map(shutil.which, _NAMES), *_PLACES]
    return next((path for path in found if path and Path(path).is_file()), None)


if __name__ == "__main__" and not find_chromium():
    raise SystemExit(MISSING)
