"""Find a Chromium for the browser tests. `python -m tests.chromium` installs Playwright's own if there is none."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from functools import cache

# The headless shell comes first because it opens a page in a quarter of the time.
USUAL_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")

INSTALL = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
MISSING = "Browser tests did not run: found no Chromium. Install one, or give its path in SKIRMISH_CHROMIUM."


def installed_path():
    """Return the path of this computer's Chromium, or None."""
    chosen = os.environ.get("SKIRMISH_CHROMIUM")
    for name in [chosen] if chosen else USUAL_NAMES:
        if path := shutil.which(name):
            return path
    return None


@cache
def is_available():
    """Return whether the tests have a browser: the one chosen, or else this computer's or Playwright's."""
    if installed_path():
        return True
    return not os.environ.get("SKIRMISH_CHROMIUM") and _playwrights_own_starts()


def is_required():
    return os.environ.get("SKIRMISH_REQUIRE_BROWSER") == "1"


def _playwrights_own_starts():
    from playwright.sync_api import Error, sync_playwright

    try:
        with sync_playwright() as playwright:
            playwright.chromium.launch().close()
    except Error:
        return False
    return True


def _install_playwrights_own():
    """Try the download. If it fails, the test run says that there is no browser."""
    print("Trying to install Playwright's Chromium for the browser tests.", flush=True)
    environment = {"PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT": "4000", **os.environ}
    with suppress(subprocess.TimeoutExpired):
        subprocess.run(INSTALL, env=environment, capture_output=True, timeout=600, check=False)
    is_available.cache_clear()


if __name__ == "__main__":
    if not is_available() and not os.environ.get("SKIRMISH_CHROMIUM"):
        _install_playwrights_own()
    if is_required() and not is_available():
        sys.exit(MISSING)
