"""The editable rows of the price table and the profile grid, and reading back what was typed into them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.engine.catalogue import Catalogue
from rules.engine.entries import BookEntry, Stat, current
from rules.engine.fields import MOST_POINTS, ORIGINS, Origin
from rules.engine.prices import PROFILE, PriceLine, SourcedValue
from rules.pricing.draft import Draft, OvertakenError, fingerprint, stage
from skirmish.desk.preview import written

POINTS = "points"


@dataclass
class DeskRow:
    line: PriceLine
    book: BookEntry
    cells: dict[str, str]  # what its boxes hold, by column
    origin: str
    seen: str  # the origin and fingerprint of the figure that its editor last saw
    was: str = ""  # the published figure, if the draft has another
    author: str = ""
    fault: str = ""
    theirs: str = ""  # the figure that somebody else put here meanwhile
    insist: str = ""  # what "Use mine" sends

    @property
    def key(self) -> str:
        return self.line.key


def profile_lines(catalogue: Catalogue) -> dict[str, PriceLine]:
    """Profiles in the shape of prices, so that one filter and one table serve both."""
    armies = [catalogue.army(entry.key) for entry in current(catalogue.entries.lists)]
    lines = {}
    for model in (model for book in catalogue.books for model in current(catalogue.entries.models, book.key)):
        if model.profile and model.profile_origin:
            key, lists = PROFILE + model.key, tuple(army.key for army in armies if model.key in army.models)
            lines[key] = PriceLine(key, "models", model.book, model.name, "", "", 0, model.profile_origin, "", lists)
    return lines


def row_for(catalogue: Catalogue, draft: Draft, line: PriceLine) -> DeskRow:
    key, book = line.key, catalogue.entries.books[line.book]
    figure, published = draft.figure(key), draft.published[key]
    if key.startswith(PROFILE):
        cells = {stat.name: str(figure.value.get(stat.name, "")) for stat in book.stats}
    else:
        cells = {POINTS: str(figure.value)}
    row = DeskRow(line, book, cells, figure.origin, seen_as(figure))
    if figure != published:
        row.was, row.author = _told(catalogue, key, published, figure), draft.rows[key].author
    return row


def seen_as(figure: SourcedValue) -> str:
    return f"{figure.origin} {fingerprint(figure)}"


def _told(catalogue: Catalogue, key: str, figure: SourcedValue, unlike: SourcedValue) -> str:
    if figure.value == unlike.value:
        return figure.origin
    return f"{written(catalogue, key, figure, unlike)} ({figure.origin})"


@dataclass
class PostedRows:
    """A page's or one row's boxes. Each row is an edit of its own: a refused one holds up no other."""

    catalogue: Catalogue
    posted: Mapping[str, Any]
    figures: dict[str, SourcedValue] = field(default_factory=dict)  # of the rows that were touched
    faults: dict[str, str] = field(default_factory=dict)
    overtaken: set[str] = field(default_factory=set)

    @property
    def keys(self) -> list[str]:
        keys = (name.removeprefix("seen/") for name in self.posted if name.startswith("seen/"))
        return [key for key in keys if key != self.posted.get("give_way")]

    @property
    def refused(self) -> set[str]:
        return self.overtaken | self.faults.keys()

    def save(self, lines: Iterable[PriceLine], author: str) -> None:
        draft, seen = Draft.read(), {}
        for row in (row_for(self.catalogue, draft, line) for line in lines):
            shown_origin, _, seen[row.key] = self.posted[f"seen/{row.key}"].partition(" ")
            try:
                value = _value(row, self._cells(row))
            except ValueError as fault:
                self.faults[row.key] = str(fault)
                continue
            origin = self.posted.get(f"origin/{row.key}", shown_origin)
            if origin not in ORIGINS:
                self.faults[row.key] = "Its origin must be book, codex or house."
            elif fingerprint((value, origin)) != seen[row.key]:
                chosen = ORIGINS[origin] if origin != shown_origin else self._implied_origin(draft, row.key, value)
                self.figures[row.key] = SourcedValue(value, chosen)
        insisted, _, theirs = self.posted.get("insist", "").partition(" ")
        self._stage(seen | {insisted: theirs}, author)

    def _implied_origin(self, draft: Draft, key: str, value: Any) -> Origin:
        """A changed figure must not pass for the book's, unless its editor says that it is."""
        published, drafted = draft.published[key], draft.figure(key)
        if value == published.value:
            return published.origin
        if drafted.value == published.value and drafted.origin != published.origin:
            return drafted.origin  # the origin was set first, and then the figure
        return ORIGINS.get(self.posted.get("source", ""), "house")

    def _stage(self, seen: dict[str, str], author: str) -> None:
        while waiting := {key: figure for key, figure in self.figures.items() if key not in self.overtaken}:
            try:
                stage(waiting, seen, author)
                break
            except OvertakenError as error:
                self.overtaken.update(error.keys)

    def _cells(self, row: DeskRow) -> dict[str, str]:
        return {column: self.posted.get(f"cell/{row.key}/{column}", "") for column in row.cells}

    def as_typed(self, row: DeskRow, draft: Draft) -> DeskRow:
        """The row as its editor left it. It keeps what they had seen, so only "Use mine" can overwrite another's."""
        key = row.key
        row.cells, row.seen, row.fault = self._cells(row), self.posted[f"seen/{key}"], self.faults.get(key, "")
        row.origin = self.posted.get(f"origin/{key}", row.origin)
        if key in self.overtaken:
            row.theirs = _told(self.catalogue, key, draft.figure(key), self.figures[key])
            row.insist = f"{key} {draft.seen(key)}"
        return row


def _value(row: DeskRow, cells: dict[str, str]) -> Any:
    if not row.key.startswith(PROFILE):
        return _whole("A price", cells[POINTS], MOST_POINTS)
    figures = {stat.name: _statistic(row.book, stat, cells[stat.name].strip()) for stat in row.book.stats}
    return {name: figure for name, figure in figures.items() if figure is not None}


def _statistic(book: BookEntry, stat: Stat, text: str) -> int | str | None:
    if not stat.save:
        return _whole(stat.name, text.removesuffix(stat.unit), book.ceiling or MOST_POINTS)
    if text in ("", "-", "–"):
        return None
    if not re.fullmatch(r"[2-6]\+?", text):
        raise ValueError(f"{stat.name} must be a save from 2+ to 6+, or blank for none.")
    return f"{text[0]}+"


def _whole(name: str, text: str, most: int) -> int:
    found = re.fullmatch(r"([0-9]{1,9})(?:[.,]0{1,2})?", text.strip())
    if not found or int(found[1]) > most:
        raise ValueError(f"{name} must be a whole number from 0 to {most:,}.")
    return int(found[1])
