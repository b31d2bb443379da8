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
    """Replace the characters that a spreadsheet file cannot hold."""
    return _CONTROLS.sub("\ufffd", text)


def csv_bytes(rows: Iterable[CellRow]) -> bytes:
    """Return the rows as a CSV file, with the byte order mark that makes Excel read it as UTF-8."""
    file = io.StringIO()
    writer = csv.writer(file)
    for row in rows:
        writer.writerow([_escaped(cell) for cell in row])
    return file.getvalue().encode("utf-8-sig")


def _escaped(cell: str | int | None) -> str | int | None:
    """Put an apostrophe before any text that could run as a formula. Numbers stay numbers."""
    if isinstance(cell, str):
        return _FORMULA.sub("'", storable(cell))
    return cell


# Released names, kept for programs that use them.
Row = CellRow
