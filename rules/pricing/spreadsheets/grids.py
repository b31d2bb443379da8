"""A file's bytes as rows of text, in whichever format it was saved."""

import csv
import io
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable
from contextlib import closing

from openpyxl import load_workbook

from rules import zips
from rules.text import NotTextError, decode, tidy

LARGEST_FILE = 2_000_000
LARGEST_UNPACKED = 10_000_000
MOST_ROWS = 20_000
MOST_COLUMNS = 100
MOST_SHEETS = 20
LONGEST_CELL = 2500
SAVE_AGAIN = "Save it as CSV or XLSX, with no password, and try again."

Grid = list[list[str]]


class SpreadsheetError(Exception):
    """The file is refused whole, for the reasons in `faults`."""

    def __init__(self, faults: list[str]) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults


def grids(data: bytes | str, is_header: Callable[[list[str]], bool]) -> dict[str, Grid]:
    """Return the sheets that have a header, by name. A CSV file, or pasted text, is one sheet with no name."""
    if len(data) > LARGEST_FILE:
        raise SpreadsheetError([f"The file is larger than {LARGEST_FILE // 1_000_000} MB."])
    if isinstance(data, bytes) and data.startswith(b"PK\x03\x04"):
        sheets = _read_workbook(data)
    else:
        sheets = {"": _read_csv(data, is_header)}
    return {name: grid for name, grid in sheets.items() if any(map(is_header, grid))}


def _read_csv(data: bytes | str, is_header: Callable[[list[str]], bool]) -> Grid:
    try:
        lines = io.StringIO(decode(data) if isinstance(data, bytes) else tidy(data)).readlines()
    except NotTextError:
        raise SpreadsheetError([f"This is neither a CSV file nor an XLSX workbook. {SAVE_AGAIN}"]) from None
    # The header tells the separator. Sniffers are misled by titles and by decimal commas.
    for line in lines[:MOST_ROWS]:
        for separator in ",;\t|":
            cells = [_text(cell).strip('"') for cell in line.split(separator, MOST_COLUMNS)]
            if is_header(cells):
                return _parse_csv(lines, separator)
    return []


def _parse_csv(lines: list[str], separator: str) -> Grid:
    # With no closing quotation mark, one cell would swallow the rows below it. An extra last row shows that.
    end = "\0"
    rows: Grid = []
    try:
        rows.extend(csv.reader([*lines, end], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        rows.append([])
    if rows[-1] != [end]:
        raise SpreadsheetError([f'Row {len(rows)}: a cell is too long, or its quotation mark (") is never closed.'])
    return _grid(rows[:-1])


def _read_workbook(data: bytes) -> dict[str, Grid]:
    try:
        with (
            warnings.catch_warnings(action="ignore", category=UserWarning),  # about styles and the like
            closing(load_workbook(_unpacked(data), read_only=True, data_only=True, keep_links=False)) as workbook,
        ):
            if len(workbook.worksheets) > MOST_SHEETS:
                raise SpreadsheetError([f"The workbook has more than {MOST_SHEETS} sheets."])
            sheets = {}
            for sheet in workbook.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # Some programs record the wrong size.
                    sheets[sheet.title] = _grid(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True))
            return sheets
    except SpreadsheetError:
        raise
    except Exception as error:  # A damaged workbook can make openpyxl raise nearly anything.
        raise SpreadsheetError([f"This file is damaged, or is not an XLSX workbook. {SAVE_AGAIN}"]) from error


def _unpacked(data: bytes) -> io.BytesIO:
    """Return the workbook zipped afresh with no compression, so that openpyxl cannot unpack past the limit."""
    try:
        parts = zips.unzip(data, most_bytes=LARGEST_UNPACKED)
    except zips.TooLargeError:
        raise SpreadsheetError([f"The workbook unpacks to more than {LARGEST_UNPACKED // 1_000_000} MB."]) from None
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts:
            archive.writestr(name, content)
    return file


def _grid(rows: Iterable[Iterable[object]]) -> Grid:
    grid: Grid = []
    for row in rows:
        if len(grid) == MOST_ROWS:
            raise SpreadsheetError([f"The file has more than {MOST_ROWS:,} rows, counting empty ones."])
        grid.append([_text(cell) for cell in row])
    return grid


def _text(cell: object) -> str:
    """Return the cell as its user sees it, with single spaces and no invisible characters."""
    if cell is None:
        return ""
    # Spreadsheets show 15 digits, so to their users 110.00000000000001 is 110.
    text = f"{cell:.15g}" if isinstance(cell, float) else str(cell)[:LONGEST_CELL]
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    if not visible.isascii():  # Emoji and some scripts are spelt with joiners.
        visible = "".join(char for char in text if char in "\u200c\u200d" or unicodedata.category(char) != "Cf")
    return " ".join(visible.split())
