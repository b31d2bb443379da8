"""Reading a command's input, and writing to whatever terminal it has."""

import io
import re
import sys
from pathlib import Path


def read_file(name: str, largest: int) -> bytes:
    """Return the bytes of a file, or of standard input for -. Stop one past `largest`, for the caller to refuse."""
    if name == "-":
        return sys.stdin.buffer.read(largest + 1)
    with Path(name).open("rb") as file:
        return file.read(largest + 1)


def why_unreadable(error: Exception) -> str:
    return f"Cannot read it: {error.strerror}." if isinstance(error, OSError) else str(error)


def tell_remarks(name: str, remarks: list[str]) -> None:
    """Print the remarks about a file on standard error, after whatever has been printed of it."""
    sys.stdout.flush()
    for remark in remarks:
        print(printable(f"{name}: {remark}"), file=sys.stderr)


def tolerate_any_text() -> None:
    """Make standard output replace the characters that it cannot show, as on Windows, and not fail."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


def printable(text: str) -> str:
    """Replace control characters, so that a name in a stranger's file cannot drive the terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "\ufffd", text)
