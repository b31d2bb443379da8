"""What a set of figures would change, in words that a page and the shell can both show."""

from collections.abc import Mapping
from dataclasses import dataclass

from rosters.repricing import Effect, effects_in_books, effects_of
from rules.engine.catalogue import Catalogue
from rules.engine.prices import PROFILE, SourcedValue, fields_of_figure, price_lines, with_figures
from rules.pricing.draft import Draft
from rules.pricing.profile_cells import cells_of, columns_of, is_profile
from rules.store import changed_entries
from rules.versioning import describing
from rules.versioning.differences import Difference, differences


@dataclass(frozen=True)
class Outcome:
    """The saved rosters that a change touches. Each is in one group."""

    illegal: list[Effect]
    legal: list[Effect]
    repriced: list[Effect]

    @property
    def groups(self) -> list[tuple[str, list[Effect]]]:
        return [("Become illegal", self.illegal), ("Become legal", self.legal), ("Only change total", self.repriced)]

    @property
    def count(self) -> int:
        return len(self.illegal) + len(self.legal) + len(self.repriced)


def changes_of(catalogue: Catalogue, figures: Mapping[str, SourcedValue]) -> list[Difference]:
    """Return how the figures differ from the published ones."""
    return changes_between(catalogue, {}, figures)


def changes_between(
    catalogue: Catalogue, old: Mapping[str, SourcedValue], new: Mapping[str, SourcedValue]
) -> list[Difference]:
    """Return the differences between today's books with one set of figures and with another."""
    return differences(catalogue, with_figures(catalogue, old).entries, with_figures(catalogue, new).entries)


def outcome_of(catalogue: Catalogue, figures: Mapping[str, SourcedValue]) -> Outcome:
    """Return the saved rosters that the figures would touch, grouped by what happens to them."""
    return _grouped(effects_of(catalogue, figures))


def outcome_of_draft(catalogue: Catalogue, draft: Draft) -> Outcome:
    """Return the saved rosters that the draft would touch, with any version that it goes back to."""
    if draft.restore is None and not draft.entries:
        return outcome_of(catalogue, draft.changes)
    return outcome_of_change(catalogue, draft.applied_to(catalogue))


def outcome_of_change(catalogue: Catalogue, changed: Catalogue) -> Outcome:
    """Return the saved rosters whose total or verdict is different in the changed catalogue."""
    books = changed_entries(catalogue.entries, changed.entries).books_touched()
    return _grouped(effects_in_books(catalogue, changed, books))


def _grouped(effects: list[Effect]) -> Outcome:
    effects = sorted(effects, key=lambda effect: (effect.after.list_name, effect.saved.name))
    outcome = Outcome(illegal=[], legal=[], repriced=[])
    for effect in effects:
        if effect.before.legal == effect.after.legal:
            outcome.repriced.append(effect)
        elif effect.after.legal:
            outcome.legal.append(effect)
        else:
            outcome.illegal.append(effect)
    return outcome


def figure_text(catalogue: Catalogue, key: str, figure: SourcedValue, unlike: SourcedValue | None = None) -> str:
    """Return a figure as text. Of a profile, give only the statistics that differ from `unlike`, if any do."""
    if not is_profile(key):
        return str(figure.value)
    (table,), entry_key, _ = fields_of_figure(key, figure)
    book = catalogue.book(catalogue.entries.table(table)[entry_key].book)
    cells = _filled(cells_of(book, key, figure.value))
    others = _filled(cells_of(book, key, unlike.value)) if unlike else None
    return describing.stats_text(columns_of(book, key), cells, others)


def _filled(cells: Mapping[str, str]) -> dict[str, str]:
    return {column: text for column, text in cells.items() if text}


@dataclass(frozen=True)
class ListedFigure:
    key: str
    name: str
    where: str
    new: str
    new_origin: str


def listing(catalogue: Catalogue, figures: Mapping[str, SourcedValue]) -> list[ListedFigure]:
    """Return a version's prices and then its profiles, each by name."""
    lines = price_lines(catalogue, retired=True)
    rows = []
    for key, figure in figures.items():
        if key in lines:
            name, where = lines[key].name, lines[key].where
        else:
            name = catalogue.entries.models[key.removeprefix(PROFILE)].name
            where = "Profile" if key.startswith(PROFILE) else "Model"
        rows.append(ListedFigure(key, name, where, figure_text(catalogue, key, figure), figure.origin))
    return sorted(rows, key=lambda row: (row.key.startswith(PROFILE), row.name, row.key))
