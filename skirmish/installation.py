"""Bring an installation up to date, so that no command needs a separate set-up step."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

import django
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from rules.engine.fingerprints import fingerprint
from skirmish import backups, datafolder


class SetupError(Exception):
    """Something that the person running the command can mend. The message is written for them."""


def set_up_django() -> None:
    # Not setdefault: the variable may be left over from work on another Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "skirmish.settings"
    try:
        django.setup()
    except ImproperlyConfigured as error:
        message = str(error)
        if "psycopg" in message:
            message += " For PostgreSQL, install Skirmish with its [postgres] extra."
        raise SetupError(message) from error


def prepare() -> None:
    """Set Django up, migrate and load the books. Quick when nothing has changed; silent on stdout."""
    set_up_django()

    from rules.loading import BookError, load_shipped_books  # Models can be imported only now.

    with explaining_faults(), datafolder.lock(settings.DATA_DIR):
        _migrate()
        try:
            report_clashes(load_shipped_books().clashes)
        except BookError as error:
            raise SetupError(str(error)) from error


def prepare_to_serve() -> None:
    os.environ["SKIRMISH_COLLECTED_STATIC"] = "1"
    prepare()
    with explaining_faults(), datafolder.lock(settings.DATA_DIR):
        _collect_static_files()


def _collect_static_files() -> None:
    """Hash and compress the static files, unless the same ones were collected last time."""
    sources = []
    for finder in finders.get_finders():
        for name, storage in finder.list(None):
            sources.append((name, sha256(Path(storage.path(name)).read_bytes()).hexdigest()))
    mark = fingerprint(sorted(sources))
    collected = Path(settings.STATIC_ROOT, ".collected")
    if not collected.exists() or collected.read_text() != mark:
        collected.unlink(missing_ok=True)
        call_command("collectstatic", interactive=False, verbosity=0)
        collected.write_text(mark)


def report_clashes(clashes: list[str]) -> None:
    for clash in clashes:
        print(f"Changed both here and in the book: {clash}", file=sys.stderr)


@contextmanager
def explaining_faults() -> Iterator[None]:
    """Turn a fault of the database, the data folder or a backup into a one-line SetupError."""
    try:
        yield
    except backups.BackupError as error:
        raise SetupError(str(error)) from error
    except DatabaseError as error:
        reason = " ".join(str(error).split())
        raise SetupError(f"Cannot use the database {connection.settings_dict['NAME']}: {reason}") from error
    except OSError as error:
        raise SetupError(str(datafolder.unusable(settings.DATA_DIR, error))) from error


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if executor.loader.applied_migrations and connection.vendor == "sqlite":
        print(f"Upgrading the database. A backup is in {backups.save_before('upgrade')}.", file=sys.stderr)
    call_command("migrate", interactive=False, verbosity=0)
