"""All that a spreadsheet changes: its prices, model profiles and weapon profiles."""

from rules.engine.catalogue import Catalogue
from rules.engine.prices import SourcedValue, figures_of
from rules.pricing.draft import edited
from rules.pricing.spreadsheets.grids import Grid, SpreadsheetError, grids
from rules.pricing.spreadsheets.profiles import profiles_in
from rules.pricing.spreadsheets.reader import NO_HEADER, NO_ROWS, headings, prices_in, refuse_if_any


def changes_in_file(data: bytes, catalogue: Catalogue) -> tuple[dict[str, SourcedValue], set[str]]:
    """Return the figures that the file's editor changed, and the keys of those that the site has changed too."""
    sheets = grids(data, _is_header)
    faults: list[str] = []
    try:
        prices, exported = prices_in(sheets, catalogue)
    except SpreadsheetError as error:
        faults += error.faults
    try:
        profiles = profiles_in(sheets, catalogue)
    except SpreadsheetError as error:
        faults += error.faults
    refuse_if_any(faults)
    if not (prices or profiles.rows):
        raise SpreadsheetError([NO_ROWS if any(map(_has_price_header, sheets.values())) else NO_HEADER])
    changes, outdated = edited(figures_of(catalogue.entries), prices, exported)
    return changes | profiles.figures, outdated | profiles.outdated


def _is_header(cells: list[str]) -> bool:
    """Tell whether a row names a key column and some other. Text that has not been split at its separators does not."""
    return len(cells) > 1 and "key" in headings(cells)


def _has_price_header(grid: Grid) -> bool:
    return any({"key", "points"} <= set(headings(cells)) for cells in grid)
