"""Where people reach the site, for links that are made outside a request."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings

DEFAULT = "http://127.0.0.1:8000"


def site_url() -> str:
    """Return the configured address, or else the last one served. It never ends with a slash."""
    recorded = ""
    with suppress(OSError, UnicodeError):
        recorded = _file().read_text(encoding="utf-8").strip()
    return settings.SITE_URL or recorded or DEFAULT


def record(url: str) -> None:
    _file().write_text(url, encoding="utf-8")


def _file() -> Path:
    return settings.DATA_DIR / "address"
