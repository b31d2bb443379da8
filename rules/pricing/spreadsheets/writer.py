"""Every price, as a file to edit."""

import io
from collections.abc import Sequence

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from rules.cells import CellRow, csv_bytes, storable
from rules.engine.catalogue import Catalogue
from rules.engine.prices import price_lines

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
# "exported as" lets an import tell a cell that was edited from one that was left alone, however old the file.
WIDTHS = {"key": 48, "name": 34, "points": 8, "origin": 8, "where": 48, "book": 28, "exported as": 13}


def export(catalogue: Catalogue, kind: str) -> bytes:
    """Return every price as a file. `kind` is a key of CONTENT_TYPES."""
    books = {book.key: book for book in catalogue.books}
    lines = list(price_lines(catalogue).values())
    lines.sort(key=lambda line: (books[line.book].order, line.armoury, line.name, line.key))
    rows: list[CellRow] = [tuple(WIDTHS)]
    for line in lines:
        exported_as = f"{line.origin} {line.points}"
        rows.append((line.key, line.name, line.points, line.origin, line.where, books[line.book].name, exported_as))
    writers = {"csv": csv_bytes, "xlsx": _xlsx_bytes}
    return writers[kind](rows)


def _xlsx_bytes(rows: Sequence[CellRow]) -> bytes:
    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title = "Prices"
    sheet.freeze_panes = "A2"
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, str):
                cell = sheet.cell(number, column, storable(value))
                cell.data_type = "s"  # openpyxl takes text that starts with = for a formula
            else:
                sheet.cell(number, column, value)
    for column, width in enumerate(WIDTHS.values(), 1):
        sheet.cell(1, column).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.auto_filter.ref = sheet.dimensions
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()
