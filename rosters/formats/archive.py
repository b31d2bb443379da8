"""Zip files, read and written in memory."""

import io
import zipfile
from collections.abc import Iterable
from pathlib import PurePosixPath

from django.utils.text import slugify

from rules import zips
from rules.engine.names import fold, slug
from rules.engine.roster_file import UnreadableError

MOST_FILES = 1000
LARGEST_FILE = 5 * 1024 * 1024  # in an archive or not
LARGEST_UNPACKED = 20 * 1024 * 1024


def is_archive(data: bytes) -> bool:
    return data[:4] in (b"PK\x03\x04", b"PK\x05\x06")


def unpack(data: bytes) -> list[tuple[str, bytes]]:
    """Return the name and content of each file in the archive."""
    try:
        files = zips.unzip(
            data, most_bytes=LARGEST_UNPACKED, most_files=MOST_FILES, largest_file=LARGEST_FILE, skip=_is_clutter
        )
    except zips.FileCountError as error:
        raise _wrong_count(error.count) from None
    except zips.FileTooLargeError:
        raise UnreadableError("A file in the archive is larger than 5 MB.") from None
    except zips.TooLargeError:
        raise UnreadableError("The archive unpacks to more than 20 MB.") from None
    except zips.UnusualCompressionError:
        raise UnreadableError("The archive is compressed in an unusual way. Zip it again, with the defaults.") from None
    except zips.ZipError:
        raise UnreadableError("The archive is damaged, or needs a password.") from None
    if not files:
        raise _wrong_count(0)
    return files


def _wrong_count(count: int) -> UnreadableError:
    return UnreadableError(f"An archive must hold from 1 to {MOST_FILES:,} files; this has {count:,}.")


def _is_clutter(path: str) -> bool:
    """Return whether this is a folder, or a file that macOS or Windows adds when it zips one."""
    name = PurePosixPath(path).name
    return path.endswith("/") or name.startswith("._") or name in (".DS_Store", "Thumbs.db", "desktop.ini")


def file_name(name: str, if_none: str = "roster") -> str:
    """Return the name's letters and digits, which are safe on any disk. They are in ASCII if that loses none."""
    plain = slug(name)
    if plain.replace("-", "") != fold(name):
        plain = slugify(name, allow_unicode=True)
    return plain[:60] or if_none


def pack(files: Iterable[tuple[str, str]], binned: Iterable[tuple[str, str]] = ()) -> bytes:
    """Return a zip file of rosters, each given as its name and its JSON. The `binned` go in a folder of their own."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for folder, rosters in (("", files), ("bin/", binned)):
            for number, (name, text) in enumerate(rosters, 1):
                archive.writestr(f"{folder}{number:03}-{file_name(name)}.json", text)
    return buffer.getvalue()
