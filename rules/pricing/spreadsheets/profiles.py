"""Reading the model and weapon profiles in a spreadsheet."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.engine.catalogue import Catalogue
from rules.engine.entries import BookEntry
from rules.engine.fields import ORIGINS, Origin
from rules.engine.fingerprints import fingerprint
from rules.engine.prices import WEAPON, SourcedValue, desk_figures, fields_of_figure
from rules.engine.wording import listed
from rules.pricing.profile_cells import CellError, Cells, cells_of, is_profile, model_profile, weapon_profile
from rules.pricing.spreadsheets.grids import Grid, SpreadsheetError
from rules.pricing.spreadsheets.reader import SpreadsheetRow, headings, normalised, quoted, refuse_if_any


@dataclass
class ProfileChanges:
    rows: int = 0  # read, changed or not
    figures: dict[str, SourcedValue] = field(default_factory=dict)  # edited in the file, and not as published
    outdated: set[str] = field(default_factory=set)  # changed on the site too, since the export


def mark_of(cells: Cells) -> str:
    """Return what an exported row carries, to tell later whether it has been edited."""
    return fingerprint(cells)


def profiles_in(sheets: dict[str, Grid], catalogue: Catalogue) -> ProfileChanges:
    """Return the profiles that a file's sheets change, or refuse the file with its faults."""
    published = {key: figure for key, figure in desk_figures(catalogue.entries).items() if is_profile(key)}
    changes = ProfileChanges()
    seen: dict[str, tuple[str, SourcedValue]] = {}
    faults: list[str] = []
    for name, grid in sheets.items():
        for row in _rows(grid, f'Sheet "{name}", row' if len(sheets) > 1 else "Row"):
            key = normalised(row["key"])
            try:
                if key not in published:
                    raise row.fault("key", f"no profile has the key {quoted(row['key'])}.")
                figure, is_edited, is_outdated = _read(row, catalogue, key, published[key])
                place, earlier = seen.setdefault(key, (row.place, figure))
                if earlier != figure:
                    raise row.fault("key", f"{key} has other figures in {place[0].lower()}{place[1:]}.")
            except SpreadsheetError as error:
                faults += error.faults
                continue
            changes.rows += 1
            if is_edited and figure != published[key]:
                changes.figures[key] = figure
                if is_outdated:
                    changes.outdated.add(key)
    refuse_if_any(faults)
    return changes


def _rows(grid: Grid, label: str) -> Iterator[SpreadsheetRow]:
    """Yield each row that has a key, below a header that has no points."""
    header: list[str] = []
    for number, cells in enumerate(grid, 1):
        if "key" in headings(cells):
            header = [] if "points" in headings(cells) else headings(cells)
            for column in header:
                if column and header.count(column) > 1:
                    raise SpreadsheetRow(f"{label} {number}", header, cells).fault(
                        column, "another column has the same heading."
                    )
        elif header:
            row = SpreadsheetRow(f"{label} {number}", header, cells)
            if is_profile(normalised(row["key"])):
                yield row
            elif row["key"] and "exported as" in header and row["exported as"]:
                yield row  # Its key has been damaged.


def _read(row: SpreadsheetRow, catalogue: Catalogue, key: str, now: SourcedValue) -> tuple[SourcedValue, bool, bool]:
    """Return a row's figure, whether it was edited since the export, and whether the site's has changed since."""
    (table,), entry_key, _ = fields_of_figure(key, now)
    book = catalogue.book(catalogue.entries.table(table)[entry_key].book)
    cells_now = cells_of(book, key, now.value)
    value = _value(row, catalogue, book, key, cells_now)
    was_origin, _, was_mark = normalised(row["exported as"]).partition(" ")
    if was_origin not in ORIGINS or not was_mark:
        was_origin, was_mark = now.origin, mark_of(cells_now)
    origin = _origin(row)
    is_edited = mark_of(cells_of(book, key, value)) != was_mark
    if origin in (None, was_origin):  # An origin left alone beside edited figures is that of the old ones.
        figure = now if value == now.value else SourcedValue(value, "house")
    else:
        figure = SourcedValue(value, origin or "house")
        is_edited = True
    return figure, is_edited, (was_origin, was_mark) != (now.origin, mark_of(cells_now))


def _value(row: SpreadsheetRow, catalogue: Catalogue, book: BookEntry, key: str, published: Cells) -> object:
    """Return the profile in a row. A column that the file lacks keeps its published figure."""
    cells = {}
    for column, text in published.items():
        cells[column] = row[normalised(column)] if normalised(column) in row.header else text
    if not any(normalised(column) in row.header for column in published):
        raise row.fault("key", f"the header has none of its columns: {listed(published, 'or')}.")
    try:
        return weapon_profile(catalogue, key, cells) if key.startswith(WEAPON) else model_profile(book, cells)
    except CellError as error:
        column = normalised(error.column)
        raise row.fault(column if column in row.header else "key", error.messages[0]) from None


def _origin(row: SpreadsheetRow) -> Origin | None:
    text = normalised(row["origin"])
    if text and text not in ORIGINS:
        raise row.fault("origin", f"{quoted(row['origin'])} is not {listed(ORIGINS, 'or')}.")
    return ORIGINS.get(text)
