"""Finds a Chromium for the browser tests. Run as a script, it tries to get one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Playwright, sync_playwright

_NAMES = (
    "chromium-headless-shell",  # First, because it opens a page in half the time.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
MISSING = "BROWSER TESTS SKIPPED: no Chromium found. Install one, or name it in DOUBLESIX_CHROMIUM."


def find(playwright: Playwright) -> str | None:
    chosen = os.environ.get("DOUBLESIX_CHROMIUM")
    if chosen:
        return shutil.which(chosen)
    own = playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, _NAMES)), own if Path(own).exists() else None)


if __name__ == "__main__":
    with sync_playwright() as started:
        found = find(started)
    if not found:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
