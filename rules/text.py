"""Turning a file's bytes into text, however it was saved."""

from charset_normalizer import from_bytes

# Given every encoding to choose from, the library garbles small cp1252 files.
# With ASCII among them, it settles on tidy UTF-8 without weighing the rest.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252"]


class NotTextError(ValueError):
    def __init__(self) -> None:
        super().__init__("This is not a text file.")


def decode(data: bytes) -> str:
    """Return the text with plain newlines, and with no byte order mark, DOS end-of-file mark or NUL."""
    match = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if match is None or "\0" in str(match):
        raise NotTextError
    text = str(match).lstrip("\ufeff").removesuffix("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")
