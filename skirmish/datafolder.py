"""The folder that holds one installation's database, secret key and collected static files."""

import os
import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path


def locate() -> Path:
    chosen = os.environ.get("SKIRMISH_DATA_DIR")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("skirmish", appauthor=False)


def create(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unusable(folder, error) from error


def lock(folder: Path) -> FileLock:
    """Make processes take turns at setting the folder up. The system frees the lock if its holder dies."""
    return FileLock(folder / "setup.lock")


def secret_key(folder: Path) -> str:
    """Read the installation's key, generating it on first use."""
    path = folder / "secret-key"
    try:
        key = _read(path)
        if key:
            return key
        with lock(folder):
            if not _read(path):
                _write_privately(path, secrets.token_urlsafe(50))
            return _read(path)
    except OSError as error:
        raise unusable(folder, error) from error


def keep_secret_key(folder: Path, key: str) -> None:
    with lock(folder):
        _write_privately(folder / "secret-key", key)


def unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot use the data folder {folder}: {error.strerror or error}. "
        "Set SKIRMISH_DATA_DIR to a folder that you can write to."
    )


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8").strip() if path.exists() else ""


def _write_privately(path: Path, text: str) -> None:
    # Readers take no lock, so the file must appear whole or not at all.
    draft = path.with_suffix(".new")
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
