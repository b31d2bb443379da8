"""The backup file itself."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler
from django.utils import timezone

from skirmish.databases import SQLITE


class BackupError(Exception):
    """A backup cannot be saved or restored. The message is for whoever ran the command."""


def stamp(path: Path, secret_key: str) -> None:
    """Turn a copy of the database into a backup, by adding the key with which guests' cookies are signed."""
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA journal_mode=DELETE")  # one file, with no write-ahead log beside it
        database.execute("DROP TABLE IF EXISTS skirmish_backup")  # A site may be running on a former backup.
        database.execute("CREATE TABLE skirmish_backup (secret_key TEXT NOT NULL)")
        database.execute("INSERT INTO skirmish_backup VALUES (?)", [secret_key])
        database.commit()


def secret_key_in(path: Path) -> str | None:
    """Return the secret key that a backup holds, or None if the file is not a backup."""
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)) as database:
            row = database.execute("SELECT secret_key FROM skirmish_backup").fetchone()
    except sqlite3.DatabaseError:
        return None
    return row[0] if row else None


@contextmanager
def connected_to(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """Open a second connection, to an SQLite file. The ORM and migrations know it by its alias."""
    database = ConnectionHandler({"default": {"ENGINE": SQLITE, "NAME": path}})["default"]
    database.alias = str(path)
    connections[database.alias] = database
    try:
        yield database
    finally:
        database.close()
        del connections[database.alias]


def new_path(label: str) -> Path:
    """Return a new path in the data folder, for a backup that is made automatically."""
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{label}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"
