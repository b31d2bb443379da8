import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, OperationalError, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from skirmish.backups import copying, files
from skirmish.backups.files import BackupError


@dataclass(frozen=True)
class Backup:
    database: BaseDatabaseWrapper
    secret_key: str

    def restore(self) -> None:
        """Replace the site's rows with the backup's, in one transaction. The site must be fully migrated."""
        site = connections["default"]
        copying.migrate(self.database, copying.applied_to(site))
        copying.copy_rows(self.database, site)


@contextmanager
def opened(path: Path) -> Iterator[Backup]:
    """Check a backup and yield a copy of it, so that the file itself is never migrated."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        try:
            copy = shutil.copyfile(path, Path(folder, "copy"))
        except OSError as error:
            raise BackupError(f"Cannot read {path}: {error.strerror}.") from error
        with files.connected_to(copy) as database:
            secret_key = files.secret_key_in(copy)
            if secret_key is None or not _is_sound(database):
                raise BackupError(f"{path} is damaged, or was not made by `skirmish backup`.")
            copying.applied_to(database)  # refuses one from a newer version
            yield Backup(database, secret_key)


def set_aside_if_damaged() -> Path | None:
    """Move a damaged SQLite database aside, since nothing can be restored into it. Return its new path, or None."""
    site = connections["default"]
    if site.vendor != "sqlite" or _is_sound(site):
        return None
    site.close()
    aside = files.new_path("damaged")
    for suffix in ("", "-wal", "-shm"):
        part = Path(f"{site.settings_dict['NAME']}{suffix}")
        if part.exists():
            shutil.move(part, f"{aside}{suffix}")
    return aside


def _is_sound(database: BaseDatabaseWrapper) -> bool:
    try:
        with database.cursor() as cursor:
            return bool(cursor.execute("PRAGMA integrity_check").fetchone() == ("ok",))
    except OperationalError:  # locked or out of reach, which is not damage
        raise
    except DatabaseError:
        return False
