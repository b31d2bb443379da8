"""Skills from the rows of a spreadsheet or a paste: category, name and text."""

import csv
import io
from collections.abc import Iterator

from rules.engine.catalogue import Catalogue
from rules.engine.entries import LAST_POSITION, Entries, SkillEntry
from rules.engine.fields import Origin
from rules.engine.names import did_you_mean, fold, local_key, stem
from rules.engine.roster import LONGEST_NAME
from rules.engine.wording import listed
from rules.pricing.spreadsheets.grids import Grid, SpreadsheetError, grids
from rules.pricing.spreadsheets.reader import headings, quoted, refuse_if_any

MOST_SKILLS = 500  # in one game
LONGEST_TEXT = 2000

_COLUMNS = ("category", "name", "text")
_HEADINGS = {
    "category": ("category", "skill category", "type", "group"),
    "name": ("name", "skill", "skill name"),
    "text": ("text", "description", "effect", "rule", "rules"),
}

SkillRow = tuple[str, str, str]  # category, name and text


def rows_in(data: bytes | str, categories: tuple[str, ...]) -> list[SkillRow]:
    """Return the skills in a file, or refuse it with its faults. With no header, the columns are in the usual order."""
    by_stem = {stem(category): category for category in categories}
    by_stem |= {stem(f"{category} skills"): category for category in categories}

    def starts_the_table(cells: list[str]) -> bool:
        return bool(_places(cells)) or (len(cells) > 1 and stem(cells[0]) in by_stem)

    sheets = grids(data, starts_the_table)
    rows: dict[str, SkillRow] = {}
    faults = []
    for sheet, grid in sheets.items():
        category = ""
        for number, (typed, name, text) in _cells(grid, by_stem):
            place = f'Sheet "{sheet}", row {number}' if len(sheets) > 1 else f"Row {number}"
            category = typed or category  # A merged or blank cell carries on from the one above.
            if not (name or text) and stem(category) in by_stem:
                continue  # a heading for the rows below
            row = (by_stem.get(stem(category), ""), name, text)
            fault = _fault(row, category, categories, rows.setdefault(fold(name), row))
            if fault:
                faults.append(f"{place}: {fault}")
    refuse_if_any(faults)
    if not rows:
        order = f"Each row needs a category ({listed(categories, 'or')}), then a name, then any text."
        raise SpreadsheetError([f"No skills were found. {order}"])
    if len(rows) > MOST_SKILLS:
        raise SpreadsheetError([f"A game may have {MOST_SKILLS} skills, and this has {len(rows):,}."])
    return list(rows.values())


def _places(cells: list[str]) -> dict[str, int]:
    """Return the index of each column, if this row is a header, or else nothing."""
    places: dict[str, int] = {}
    for index, heading in enumerate(headings(cells)):
        for column, names in _HEADINGS.items():
            if heading in names:
                places.setdefault(column, index)
    return places if {"category", "name"} <= places.keys() else {}


def _cells(grid: Grid, categories: dict[str, str]) -> Iterator[tuple[int, list[str]]]:
    """Yield the number and the three cells of each row that is not blank, a header or a title above the table."""
    places: dict[str, int] = {}
    text_is_last = True  # If so, any further cells were split from it at its commas.
    has_header = any(map(_places, grid))
    for number, cells in enumerate(grid, 1):
        filled = [cell for cell in cells if cell]
        if header := _places(cells):
            places = header
            text_is_last = "text" in header and not any(cells[header["text"] + 1 :])
            continue
        if filled and not has_header and (len(filled) > 1 or stem(filled[0]) in categories):
            places = {"category": 0, "name": 1, "text": 2}
        if places and filled:
            found = [cells[places[name]] if places.get(name, len(cells)) < len(cells) else "" for name in _COLUMNS]
            if text_is_last:
                found[2] = ", ".join(cell for cell in cells[places["text"] :] if cell)
            yield number, found


def _fault(row: SkillRow, typed_category: str, categories: tuple[str, ...], earlier: SkillRow) -> str:
    category, name, text = row
    if not category:
        hint = did_you_mean(typed_category, categories)
        return f"the category {quoted(typed_category)} is not {listed(categories, 'or')}.{hint}"
    if not name:
        return "the name is blank."
    if len(name) > LONGEST_NAME or len(text) > LONGEST_TEXT:
        return f"a name may have {LONGEST_NAME} characters, and a text {LONGEST_TEXT:,}."
    return "" if row == earlier else f"{name} is in an earlier row too, with another category or text."


def as_csv(rows: list[SkillRow]) -> str:
    """Return the rows as text that `rows_in` reads back the same."""
    file = io.StringIO()
    csv.writer(file).writerows([_COLUMNS, *rows])
    return file.getvalue()


def changes_from(catalogue: Catalogue, book: str, rows: list[SkillRow], origin: Origin) -> Entries:
    """Return the skills that the rows add to a book. One that the book has already is updated, or brought back."""
    skills = catalogue.entries.skills
    changes = Entries()
    for category, name, text in rows:
        namesakes = catalogue.index(skills).in_book(name, book)
        own = [skill for skill in namesakes if skill.book == book]
        if own:
            updated = own[0].model_copy(update={"category": category, "text": text or own[0].text, "retired": False})
            if updated != own[0]:
                changes.skills[updated.key] = updated.model_copy(update={"origin": origin})
        elif not any(skill.book in catalogue.book(book).lineage and not skill.retired for skill in namesakes):
            key = local_key(book, name, lambda key: key in changes.skills or catalogue.entries.has_key(key))
            changes.skills[key] = SkillEntry(
                key=key, book=book, position=LAST_POSITION, name=name, category=category, text=text, origin=origin
            )
    in_the_game = {skill.key for skill in catalogue.in_book(skills, book)} | changes.skills.keys()
    if len(in_the_game) > MOST_SKILLS:
        raise SpreadsheetError([f"A game may have {MOST_SKILLS} skills, and this would make {len(in_the_game):,}."])
    return changes
