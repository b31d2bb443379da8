"""Writing tables for spreadsheets, so that no text in them runs as a formula."""

import csv
import io
import re
from collections.abc import Iterable

CellRow = Iterable[str | int | None]

_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# A spreadsheet set up for another country splits a line at these, whatever we quoted, so each may start a cell.
_FORMULA = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")


def storable(text: str) -> str:
    """Without the characters that a spreadsheet file cannot hold."""
    return _CONTROLS.sub("\ufffd", text)


def csv_bytes(rows: Iterable[CellRow]) -> bytes:
    """Numbers stay numbers. The byte order mark makes Excel read the file as UTF-8."""
    file = io.StringIO()
    csv.writer(file).writerows(
        [_FORMULA.sub("'", storable(cell)) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return file.getvalue().encode("utf-8-sig")


# Released names, kept for programs that use them.
Row = CellRow
