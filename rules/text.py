"""Turning a file's bytes into text, however it was saved."""

from charset_normalizer import from_bytes

# Given every encoding to choose from, the library garbles small cp1252 files.
# With ASCII among them, it settles on tidy UTF-8 without weighing the rest.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252"]
# Rosters are mostly names and punctuation. At its usual 0.2, the library refuses some, or ignores a byte order mark.
_MOST_MESS = 10


class NotTextError(ValueError):
    def __init__(self) -> None:
        super().__init__("This is not a text file.")


def decode(data: bytes) -> str:
    """Return a file's text, tidied."""
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=_MOST_MESS).best()
    if match is None:
        raise NotTextError
    return tidy(str(match))


def tidy(text: str) -> str:
    """Return the text with plain newlines, and no byte order mark or DOS end-of-file mark. Refuse a NUL."""
    if "\0" in text:
        raise NotTextError
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")
