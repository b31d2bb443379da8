import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connections, transaction
from django.db.migrations.recorder import MigrationRecorder

from skirmish.backups import copying, files
from skirmish.backups.files import BackupError


def save(path: Path) -> None:
    """Save the site as it is at one moment. The file appears whole or not at all, and only its owner can read it."""
    site = connections["default"]
    if not MigrationRecorder(site).has_table():
        raise BackupError(
            f"There is no site in {site.settings_dict['NAME']}. Check SKIRMISH_DATA_DIR and DATABASE_URL."
        )
    if path.exists() and (files.secret_key_in(path) is None or _is_the_site(path)):
        raise BackupError(f"{path} exists, and is not a backup. Choose another name.")
    try:
        with tempfile.TemporaryDirectory(prefix=".skirmish-", dir=path.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            _copy_site_to(draft)
            files.stamp(draft, settings.SECRET_KEY)
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(path)
    except (OSError, sqlite3.Error) as error:
        raise BackupError(f"Cannot write {path}: {getattr(error, 'strerror', None) or error}.") from error


def save_before(step: str) -> Path:
    """Save a backup in the data folder, named after the step that follows, and return its path."""
    path = files.new_path(f"before-{step}")
    save(path)
    return path


def _is_the_site(path: Path) -> bool:
    return path.resolve() == Path(connections["default"].settings_dict["NAME"]).resolve()


def _copy_site_to(path: Path) -> None:
    site = connections["default"]
    if site.vendor == "sqlite":
        with closing(sqlite3.connect(path)) as copy:
            site.connection.backup(copy)
        return
    with files.connected_to(path) as backup, transaction.atomic(), site.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        copying.migrate(backup, copying.applied_to(site))
        copying.copy_rows(site, backup)
