"""Unpacking a zip file in memory, within limits."""

import io
import zipfile
import zlib
from collections.abc import Callable


class ZipError(Exception):
    """The zip file was refused. Raised as it is for one that is damaged or needs a password."""


class FileCountError(ZipError):
    def __init__(self, count: int) -> None:
        super().__init__(count)
        self.count = count


class TooLargeError(ZipError):
    pass


class FileTooLargeError(TooLargeError):
    """One file is too large by itself."""


class UnusualCompressionError(ZipError):
    pass


def unzip(
    data: bytes,
    *,
    most_bytes: int,
    most_files: int | None = None,
    largest_file: int | None = None,
    skip: Callable[[str], bool] | None = None,
) -> list[tuple[str, bytes]]:
    """Return each file's name and content, or raise a ZipError. Names that `skip` accepts count towards no limit."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = archive.infolist()
            if skip:
                entries = [entry for entry in entries if not skip(entry.filename)]
            _check_limits(entries, most_bytes, most_files, largest_file)
            files = []
            for entry in entries:
                with archive.open(entry) as stream:
                    # No more than its stated size is unpacked, so a header that lies gains nothing.
                    files.append((entry.filename, stream.read(entry.file_size + 1)))
            return files
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise ZipError from error


def _check_limits(
    entries: list[zipfile.ZipInfo], most_bytes: int, most_files: int | None, largest_file: int | None
) -> None:
    if most_files is not None and len(entries) > most_files:
        raise FileCountError(len(entries))
    if sum(entry.file_size for entry in entries) > most_bytes:
        raise TooLargeError
    for entry in entries:
        # With the other methods, zipfile unpacks a whole block however little is asked for.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnusualCompressionError
    if largest_file and any(entry.file_size > largest_file for entry in entries):
        raise FileTooLargeError
