"""What a set of figures would change, in words that a page and the shell can both show."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rosters.repricing import Effect, each_effect_of, effects_in_books
from rules.engine.catalogue import Catalogue
from rules.engine.prices import PROFILE, SourcedValue, fields_of_figure, price_lines, with_figures
from rules.pricing.draft import Draft
from rules.pricing.profile_cells import cells_of, columns_of, is_profile
from rules.store import changed_entries
from rules.versioning import describing
from rules.versioning.differences import Difference, differences

ROSTERS_A_PAGE = 100  # in each group
_TITLES = ("Become illegal", "Become legal", "Only change total")


@dataclass(frozen=True)
class Outcome:
    """The saved rosters that a change touches. Each is in one group, which may hold only one page of them."""

    illegal: list[Effect]
    legal: list[Effect]
    repriced: list[Effect]
    unlisted: tuple[int, ...] = (0, 0, 0)  # how many more each group has, on other pages
    page: int = 1

    @property
    def groups(self) -> list[tuple[str, list[Effect]]]:
        return list(zip(_TITLES, (self.illegal, self.legal, self.repriced), strict=True))

    @property
    def counted_groups(self) -> list[tuple[str, list[Effect], int]]:
        """Each group's title, its rosters on this page, and how many it has in all."""
        pairs = zip(self.groups, self.unlisted, strict=True)
        return [(title, effects, len(effects) + more) for (title, effects), more in pairs]

    @property
    def count(self) -> int:
        return sum(total for _, _, total in self.counted_groups)

    @property
    def last_page(self) -> int:
        return math.ceil(max(total for _, _, total in self.counted_groups) / ROSTERS_A_PAGE)

    @property
    def previous_page(self) -> int:
        return min(self.page - 1, self.last_page)


def changes_of(catalogue: Catalogue, figures: Mapping[str, SourcedValue]) -> list[Difference]:
    """Return how the figures differ from the published ones."""
    return changes_between(catalogue, {}, figures)


def changes_between(
    catalogue: Catalogue, old: Mapping[str, SourcedValue], new: Mapping[str, SourcedValue]
) -> list[Difference]:
    """Return the differences between today's books with one set of figures and with another."""
    return differences(catalogue, with_figures(catalogue, old).entries, with_figures(catalogue, new).entries)


def outcome_of(catalogue: Catalogue, figures: Mapping[str, SourcedValue], page: int | None = None) -> Outcome:
    """Return the saved rosters that the figures would touch, grouped by what happens to them: all, or one page."""
    return _grouped(each_effect_of(catalogue, figures), page)


def outcome_of_draft(catalogue: Catalogue, draft: Draft, page: int = 1) -> Outcome:
    """Return a page of the saved rosters that the draft would touch, with any version that it goes back to."""
    if draft.restore is None and not draft.entries:
        return outcome_of(catalogue, draft.changes, page)
    return outcome_of_change(catalogue, draft.applied_to(catalogue), page)


def outcome_of_change(catalogue: Catalogue, changed: Catalogue, page: int = 1) -> Outcome:
    """Return a page of the saved rosters whose total or verdict is different in the changed catalogue."""
    books = changed_entries(catalogue.entries, changed.entries).books_touched()
    return _grouped(effects_in_books(catalogue, changed, books), page)


def _grouped(effects: Iterable[Effect], page: int | None) -> Outcome:
    """Count every effect as it comes, and keep only those on the page."""
    kept: tuple[list[Effect], ...] = ([], [], [])
    totals = [0, 0, 0]
    for effect in effects:
        group = _group_of(effect)
        if page is None or totals[group] // ROSTERS_A_PAGE + 1 == page:
            kept[group].append(effect)
        totals[group] += 1
    for listed in kept:
        listed.sort(key=lambda effect: (effect.after.list_name, effect.saved.name))
    unlisted = tuple(total - len(listed) for total, listed in zip(totals, kept, strict=True))
    return Outcome(kept[0], kept[1], kept[2], unlisted, page or 1)


def _group_of(effect: Effect) -> int:
    """Return the place in `_TITLES` of what happens to the roster."""
    if effect.before.legal == effect.after.legal:
        return 2
    return 1 if effect.after.legal else 0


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
