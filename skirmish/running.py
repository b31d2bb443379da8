"""Whether the site is being served. Each serving process holds a lock of its own, which the system frees if it dies."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from filelock import FileLock, Timeout

from skirmish.installation import SetupError

_held: list[FileLock] = []  # for as long as the process lives


def begin() -> None:
    """Mark this process as serving, once any restore has ended, and start its background work."""
    from skirmish import background  # Models can be imported only now.

    with _gate():
        _count_servers()  # to clear away the files of those that have ended
        _held.append(FileLock(_folder() / f"{secrets.token_hex(8)}.lock"))
        _held[-1].acquire()
    background.start()


@contextmanager
def while_stopped() -> Iterator[None]:
    """Refuse if the site is being served from this data folder, and let no server begin during the block."""
    with _gate():
        if _count_servers():
            raise SetupError("The site is running, so nothing was changed. Stop it first, and then try again.")
        yield


def _gate() -> FileLock:
    return FileLock(settings.DATA_DIR / "running.lock")


def _folder() -> Path:
    folder: Path = settings.DATA_DIR / "running"
    folder.mkdir(exist_ok=True)
    return folder


def _count_servers() -> int:
    """Return how many processes hold their locks, and delete the files of those that have ended."""
    alive = 0
    for path in _folder().iterdir():
        try:
            FileLock(path).acquire(timeout=0).lock.release()
        except Timeout:
            alive += 1
        else:
            path.unlink(missing_ok=True)
    return alive
