"""How Django connects to SQLite or PostgreSQL."""

import warnings
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

SQLITE = "django.db.backends.sqlite3"
POSTGRES = "django.db.backends.postgresql"
PATIENCE = 30  # seconds that a writer waits for another, before the player is told

_OPTIONS: dict[str, dict[str, Any]] = {
    SQLITE: {
        # Writers queue at BEGIN, where they can wait; a lock upgraded mid-transaction fails at once.
        # It also means that ATOMIC_REQUESTS would make every reader queue, so that stays off.
        "transaction_mode": "IMMEDIATE",
        "timeout": PATIENCE,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    },
    POSTGRES: {"connect_timeout": 10, "options": f"-c lock_timeout={PATIENCE}s"},
}


def configured(url: str, data_folder: Path) -> dict[str, Any]:
    """Return Django's settings for `DATABASE_URL`, or for SQLite if it is empty. The URL's options win over ours."""
    default: dict[str, Any] = {"ENGINE": SQLITE, "NAME": data_folder / "skirmish.sqlite3"}
    database = _parsed(url) if url else default
    if database.get("ENGINE") not in _OPTIONS:
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/name.")
    options = _OPTIONS[database["ENGINE"]] | database.get("OPTIONS", {})
    return {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True, **database, "OPTIONS": options}


def _parsed(url: str) -> dict[str, Any]:
    with warnings.catch_warnings(action="ignore"):  # Its warning of a bad address would print the password.
        try:
            return dict(environ.Env.db_url_config(url))
        except (ValueError, ImproperlyConfigured):
            return {}
