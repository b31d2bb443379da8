"""Every price and profile, as a file to edit."""

import io
from collections.abc import Callable, Sequence

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from rules.cells import CellRow, csv_bytes, storable
from rules.engine.catalogue import Catalogue
from rules.engine.prices import PriceLine, desk_figures, price_lines
from rules.pricing.profile_cells import RULES, cells_of
from rules.pricing.profile_lines import profile_lines, weapon_lines
from rules.pricing.spreadsheets.profiles import mark_of

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
# "exported as" lets an import tell a cell that was edited from one that was left alone, however old the file.
WIDTHS = {"key": 48, "name": 34, "points": 8, "origin": 8, "where": 48, "book": 28, "exported as": 13}
_PROFILE_WIDTHS = {"key": 20, "name": 30, "where": 20, "book": 24, "Type": 14, RULES: 40, "exported as": 24}
PROFILE_LINES: dict[str, Callable[[Catalogue], dict[str, PriceLine]]] = {
    "profiles": profile_lines,
    "weapons": weapon_lines,
}


def export(catalogue: Catalogue, kind: str) -> bytes:
    """Return every price as a file. `kind` is a key of CONTENT_TYPES. A workbook has the profiles too."""
    if kind == "csv":
        return csv_bytes(_price_rows(catalogue))
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    _add_sheet(workbook, "Prices", _price_rows(catalogue))
    for what in PROFILE_LINES:
        _add_sheet(workbook, what.capitalize(), _profile_rows(catalogue, what), as_text=True)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def export_profiles(catalogue: Catalogue, what: str) -> bytes:
    """Return the model "profiles" or the "weapons" as a CSV file."""
    return csv_bytes(_profile_rows(catalogue, what))


def _price_rows(catalogue: Catalogue) -> list[CellRow]:
    books = {book.key: book for book in catalogue.books}
    lines = list(price_lines(catalogue).values())
    lines.sort(key=lambda line: (books[line.book].order, line.armoury, line.name, line.key))
    rows: list[CellRow] = [tuple(WIDTHS)]
    for line in lines:
        exported_as = f"{line.origin} {line.points}"
        rows.append((line.key, line.name, line.points, line.origin, line.where, books[line.book].name, exported_as))
    return rows


def _profile_rows(catalogue: Catalogue, what: str) -> list[CellRow]:
    """Return a header with every game's columns, and a row for each profile that fills in its own game's."""
    figures = desk_figures(catalogue.entries)
    lines = PROFILE_LINES[what](catalogue).values()
    cells = {line.key: cells_of(catalogue.book(line.book), line.key, figures[line.key].value) for line in lines}
    columns: dict[str, None] = {}
    for own in cells.values():
        columns |= dict.fromkeys(own)
    in_order = sorted(columns, key=lambda column: column == RULES)
    rows: list[CellRow] = [("key", "name", "where", "book", *in_order, "origin", "exported as")]
    for line in lines:
        own = cells[line.key]
        book = catalogue.book(line.book).name
        exported_as = f"{line.origin} {mark_of(own)}"
        rows.append((line.key, line.name, line.where, book, *map(own.get, in_order), line.origin, exported_as))
    return rows


def _add_sheet(workbook: Workbook, title: str, rows: Sequence[CellRow], as_text: bool = False) -> None:
    """Add a sheet. With `as_text`, a spreadsheet will not take a figure such as 4/5 for a date when it is typed."""
    sheet = workbook.create_sheet(title)
    sheet.freeze_panes = "A2"
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, str):
                cell = sheet.cell(number, column, storable(value))
                cell.data_type = "s"  # openpyxl takes text that starts with = for a formula
                if as_text:
                    cell.number_format = "@"
            elif value is not None:
                sheet.cell(number, column, value)
    for column, heading in enumerate(rows[0], 1):
        sheet.cell(1, column).font = Font(bold=True)
        width = _PROFILE_WIDTHS.get(str(heading), 9) if as_text else WIDTHS[str(heading)]
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.auto_filter.ref = sheet.dimensions
