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
# "exported as" lets an import tell an origin that was typed from one that was left alone, however old the file.
WIDTHS = {"key": 48, "name": 34, "points": 8, "origin": 8, "where": 48, "book": 28, "exported as": 13}


def export(catalogue: Catalogue, kind: str) -> bytes:
    """`kind` is a key of CONTENT_TYPES."""
    books = catalogue.entries.books
    lines = sorted(price_lines(catalogue).values(), key=lambda p: (books[p.book].order, p.armoury, p.name, p.key))
    rows: list[CellRow] = [
        (p.key, p.name, p.points, p.origin, p.where, books[p.book].name, f"{p.origin} {p.points}") for p in lines
    ]
    return {"csv": csv_bytes, "xlsx": _xlsx_bytes}[kind]([tuple(WIDTHS), *rows])


def _xlsx_bytes(rows: Sequence[CellRow]) -> bytes:
    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = "Prices", "A2"
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column, storable(value) if isinstance(value, str) else value)
            if isinstance(value, str):
                cell.data_type = "s"  # openpyxl takes text that starts with = for a formula
    for column, width in enumerate(WIDTHS.values(), 1):
        sheet.cell(1, column).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.auto_filter.ref = sheet.dimensions
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()
