"""Reading the prices in a spreadsheet. A file with any fault is refused whole, with its faults listed."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from openpyxl.utils import get_column_letter

from rules.engine.catalogue import Catalogue
from rules.engine.fields import MOST_POINTS, ORIGINS, Origin
from rules.engine.prices import PriceLine, SourcedValue, price_lines
from rules.engine.wording import listed
from rules.pricing.exponents import without_exponent
from rules.pricing.spreadsheets.grids import Grid, SpreadsheetError, grids

MOST_FAULTS = 50
COLUMNS = ("key", "points", "origin", "exported as")
UNIT = r" ?(?:pts?|points?)?\.?"
WHOLE = r"(?P<whole>\d{1,3}(?: \d{3})+|\d+)"
PRICE = re.compile(rf"(?P<sign>[-+\u2212\u2013]?) ?{WHOLE}(?:[.,](?P<fraction>\d+))?{UNIT}", re.IGNORECASE)
EXPORTED = re.compile(rf"(?P<origin>{'|'.join(ORIGINS)}) (?P<points>[0-9]{{1,9}})")
NO_HEADER = 'No row names both a "key" and a "points" column. Start from an exported file.'
NO_ROWS = "There are no prices below the header."

Price = tuple[int, Origin | None]


@dataclass(frozen=True)
class SpreadsheetRow:
    place: str
    header: list[str]
    cells: list[str]

    def __getitem__(self, column: str) -> str:
        # An apostrophe is how a spreadsheet is told to keep a cell as text.
        return dict(zip(self.header, self.cells, strict=False)).get(column, "").removeprefix("'")

    def fault(self, column: str, reason: str) -> SpreadsheetError:
        letter = get_column_letter(self.header.index(column) + 1)
        return SpreadsheetError([f"{self.place}, column {letter} ({column}): {reason}"])


def read(data: bytes, catalogue: Catalogue) -> dict[str, Price]:
    """Return points and origin by key. The origin is None where the file gives none for those points."""
    return read_with_history(data, catalogue)[0]


def read_with_history(data: bytes, catalogue: Catalogue) -> tuple[dict[str, Price], dict[str, SourcedValue]]:
    """Return the prices as `read` does, and also what each row held when it was exported, where it says."""
    sheets = grids(data, _is_header)
    if not sheets:
        raise SpreadsheetError([NO_HEADER])
    prices, exported = prices_in(sheets, catalogue)
    if not prices:
        raise SpreadsheetError([NO_ROWS])
    return prices, exported


def prices_in(sheets: dict[str, Grid], catalogue: Catalogue) -> tuple[dict[str, Price], dict[str, SourcedValue]]:
    """Return the prices in a file's sheets, and what each row held when it was exported."""
    lines = {normalised(key): line for key, line in price_lines(catalogue).items()}
    retired = {normalised(key) for key in price_lines(catalogue, retired=True)} - lines.keys()
    prices: dict[str, Price] = {}
    exported: dict[str, SourcedValue] = {}
    places: dict[str, str] = {}
    faults: list[str] = []
    for name, grid in sheets.items():
        label = f'Sheet "{name}", row' if len(sheets) > 1 else "Row"
        for row in _rows(grid, label):
            try:
                if normalised(row["key"]) in retired:
                    _refuse_if_edited(row)
                    continue
                line = _line(row, lines)
                points = _points(row)
                price = (points, _origin(row, line, points))
                if was := _exported(row):
                    exported[line.key] = was
                if line.key in prices:
                    prices[line.key] = _merge_repeat(row, price, prices[line.key], places[line.key])
                else:
                    prices[line.key] = price
                    places[line.key] = row.place
            except SpreadsheetError as error:
                faults += error.faults
    refuse_if_any(faults)
    return prices, exported


def refuse_if_any(faults: list[str]) -> None:
    if len(faults) > MOST_FAULTS:
        faults[MOST_FAULTS:] = [f"And {len(faults) - MOST_FAULTS} more."]
    if faults:
        raise SpreadsheetError(faults)


def normalised(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip("#*:. ")


def headings(cells: list[str]) -> list[str]:
    return [normalised(cell).replace("_", " ") for cell in cells]


def _is_header(cells: list[str]) -> bool:
    return {"key", "points"} <= set(headings(cells))


def _rows(grid: Grid, label: str) -> Iterator[SpreadsheetRow]:
    """Yield each row below a header that has a key or points."""
    header: list[str] = []
    for number, cells in enumerate(grid, 1):
        place = f"{label} {number}"
        if _is_header(cells):
            header = headings(cells)
            for column in COLUMNS:
                if header.count(column) > 1:
                    raise SpreadsheetRow(place, header, cells).fault(column, "another column has the same heading.")
        elif "key" in headings(cells):  # Profiles follow, under a header of their own.
            header = []
        elif header:
            row = SpreadsheetRow(place, header, _rejoin_decimal_comma(cells, header))
            if row["key"] or row["points"]:
                yield row


def _rejoin_decimal_comma(cells: list[str], header: list[str]) -> list[str]:
    """Join a price such as 15,5 that was split into two cells, so that it does not pass for 15."""
    index = header.index("points")
    joined = ",".join(cells[index : index + 2])
    if len(cells) > len(header) and PRICE.fullmatch(without_exponent(joined)):
        return [*cells[:index], joined, *cells[index + 2 :]]
    return cells


def _refuse_if_edited(row: SpreadsheetRow) -> None:
    """Pass over a price that has been retired since the export, unless the file means to change it."""
    was = _exported(row)
    if was is None or _points(row) != was.value:
        raise row.fault("key", f"{quoted(row['key'])} has been retired. Remove the row, or bring it back first.")


def _line(row: SpreadsheetRow, lines: dict[str, PriceLine]) -> PriceLine:
    key = row["key"]
    if not key:
        raise row.fault("key", "the key is blank.")
    if normalised(key) not in lines:
        raise row.fault("key", f"no price has the key {quoted(key)}.")
    return lines[normalised(key)]


def _points(row: SpreadsheetRow) -> int:
    text = row["points"]
    if not text:
        raise row.fault("points", "the price is blank. Write 0 if it is free, or remove the row.")
    match = PRICE.fullmatch(without_exponent(text))
    if not match:
        raise row.fault("points", f"{quoted(text)} is not a number.")
    points = int(match["whole"].replace(" ", ""))
    fraction = match["fraction"] or ""
    if points and match["sign"] not in {"", "+"}:
        reason = "is negative."
    elif points and len(fraction) == 3:
        reason = "could be thousands or a fraction. Write a whole number, in digits only."
    elif int(fraction or 0):
        reason = "is not a whole number."
    elif points > MOST_POINTS:
        reason = f"is more than {MOST_POINTS:,}."
    else:
        return points
    raise row.fault("points", f"{quoted(text)} {reason}")


def _exported(row: SpreadsheetRow) -> SourcedValue | None:
    """Return the figure that the row had when the file was made, if its "exported as" cell still says."""
    match = EXPORTED.fullmatch(normalised(row["exported as"]))
    return SourcedValue(int(match["points"]), ORIGINS[match["origin"]]) if match else None


def _origin(row: SpreadsheetRow, line: PriceLine, points: int) -> Origin | None:
    text = normalised(row["origin"])
    if not text:
        return None
    if text not in ORIGINS:
        raise row.fault("origin", f"{quoted(row['origin'])} is not {listed(ORIGINS, 'or')}.")
    # An origin left alone beside edited points is that of the old figure.
    was = _exported(row) or SourcedValue(line.points, line.origin)
    if text == was.origin and points != was.value:
        return None
    return ORIGINS[text]


def _merge_repeat(row: SpreadsheetRow, price: Price, earlier: Price, earlier_place: str) -> Price:
    """Return the one price of a key that is listed twice, or refuse the row if the two disagree."""
    points, origin = price
    old_points, old_origin = earlier
    there = earlier_place[0].lower() + earlier_place[1:]
    if points != old_points:
        raise row.fault("points", f"{row['key']} costs {points} here, but {old_points} in {there}.")
    if origin and old_origin and origin != old_origin:
        raise row.fault("origin", f"{row['key']} is {origin} here, but {old_origin} in {there}.")
    return points, origin or old_origin


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 80 else f'"{text[:80]}…"'
