"""The editable rows of the price table and the profile grid, and saving what was typed into them."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.engine.catalogue import Catalogue
from rules.engine.entries import BookEntry
from rules.engine.fields import ORIGINS, Origin
from rules.engine.fingerprints import fingerprint
from rules.engine.prices import PriceLine, SourcedValue
from rules.pricing.draft import Draft, OvertakenError, stage
from rules.pricing.profile_cells import cells_of, is_profile
from rules.pricing.profile_lines import profile_lines as profile_lines  # It was released here.
from rules.web.stale import changed_since
from skirmish.desk.preview import figure_text
from skirmish.desk.row_forms import POINTS, RowForm, TableForm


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


def row_for(catalogue: Catalogue, draft: Draft, line: PriceLine) -> DeskRow:
    """Return the row that shows a line's figure as the draft has it."""
    key = line.key
    book = catalogue.book(line.book)
    figure = draft.figure(key)
    published = draft.published[key]
    cells = cells_of(book, key, figure.value) if is_profile(key) else {POINTS: str(figure.value)}
    row = DeskRow(line, book, cells, figure.origin, _seen_value(figure))
    if figure != published:
        row.was = _difference(catalogue, key, published, figure)
        row.author = draft.rows[key].author
    return row


def _seen_value(figure: SourcedValue) -> str:
    """Return what the `seen` field holds for a row that shows this figure."""
    return f"{figure.origin} {fingerprint(figure)}"


def _difference(catalogue: Catalogue, key: str, figure: SourcedValue, unlike: SourcedValue) -> str:
    """Return the figure and its origin as text, or only the origin if `unlike` has the same value."""
    if figure.value == unlike.value:
        return figure.origin
    return f"{figure_text(catalogue, key, figure, unlike)} ({figure.origin})"


class PostedRows:
    """The rows of one post. Each is an edit of its own, so a refused row holds up no other."""

    def __init__(self, catalogue: Catalogue, table: TableForm) -> None:
        self.catalogue = catalogue
        self.table = table
        self.forms: dict[str, RowForm] = {}
        self.edited: dict[str, SourcedValue] = {}  # the figures that differ from what the page showed
        self.invalid: set[str] = set()
        self.stale: set[str] = set()  # edited here, but changed by somebody else first

    @property
    def refused(self) -> set[str]:
        return self.stale | self.invalid

    def save(self, lines: Iterable[PriceLine], author: str) -> None:
        """Put the edited rows into the draft, and note those that are refused."""
        draft = Draft.read()
        seen = {}
        typed = {}
        for line in lines:
            form = RowForm(self.table.data, line.key, self.catalogue.book(line.book), self.catalogue)
            self.forms[line.key] = form
            if form.is_valid():
                seen[line.key] = form.cleaned_data["fingerprint"]
                typed[line.key] = fingerprint((form.cleaned_data["value"], form.cleaned_data["chosen_origin"]))
            else:
                self.invalid.add(line.key)
        for key in changed_since(seen, typed):
            self.edited[key] = SourcedValue(self.forms[key].cleaned_data["value"], self._origin(draft, key))
        insisted_key, _, their_fingerprint = self.table.cleaned_data["insist"].partition(" ")
        seen[insisted_key] = their_fingerprint
        self._stage(seen, author)

    def _origin(self, draft: Draft, key: str) -> Origin:
        """Return the origin of an edited row. A changed figure is the book's only if its editor says so."""
        typed = self.forms[key].cleaned_data
        if typed["chosen_origin"] != typed["shown_origin"]:
            return ORIGINS[typed["chosen_origin"]]
        published = draft.published[key]
        if typed["value"] == published.value:
            return published.origin
        drafted = draft.figure(key)
        if drafted.value == published.value and drafted.origin != published.origin:
            return drafted.origin  # the origin was set first, and then the figure
        source: Origin = self.table.cleaned_data["source"]
        return source

    def _stage(self, seen: dict[str, str], author: str) -> None:
        """Draft the edited figures, trying again without any that turn out to be stale."""
        remaining = dict(self.edited)
        while remaining:
            try:
                stage(remaining, seen, author)
                return
            except OvertakenError as error:
                self.stale.update(error.keys)
                for key in error.keys:
                    del remaining[key]

    def show_as_saved(self, row: DeskRow) -> None:
        """Give the row the origin and fingerprint that this editor saved, even if another has written since."""
        figure = self.edited[row.key]
        row.origin = figure.origin
        row.seen = _seen_value(figure)

    def show_as_typed(self, row: DeskRow, draft: Draft) -> None:
        """Fill the row with what was posted. It keeps its old `seen`, so only "Use mine" overwrites another's edit."""
        key = row.key
        form = self.forms[key]
        row.cells = form.cells()
        row.seen = form.cleaned_data["seen"]
        row.fault = form.fault()
        if form.cleaned_data["origin"] is not None:
            row.origin = form.cleaned_data["origin"]
        if key in self.stale:
            row.theirs = _difference(self.catalogue, key, draft.figure(key), self.edited[key])
            row.insist = f"{key} {draft.seen(key)}"
