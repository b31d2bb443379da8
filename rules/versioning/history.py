"""The entries of an earlier version: to play under, to compare, and to go back to."""

from typing import Any

from rules.engine.catalogue import Catalogue
from rules.engine.entries import ENTRY_TYPES, Effects, Entries, ItemEntry, ModelEntry
from rules.engine.prices import PRICED_TABLES, SourcedValue, figures_of, with_figures
from rules.engine.references import references
from rules.models import PriceVersion
from rules.versioning import snapshots

HELD_BY_ROSTERS = ("models", "items", "powers", "lists")


def entries_at(number: int) -> Entries:
    """Return the entries that a campaign at this version plays under. A later book is there as first published."""
    return snapshots.entries_in(digests[0] for digests in _snapshots_since(number))


def pinned_entries(today: Entries, number: int) -> Entries:
    """Return `entries_at`, with what else a roster may hold added as retired."""
    entries = entries_at(number)
    later = []
    for digests in _snapshots_since(number):
        later += digests[1:]
    _add_later_entries_as_retired(entries, today, later)
    _add_terms_for_later_books(entries, today, number)
    _add_what_supplements_name(entries, today)
    return entries


def books_changed_since(number: int) -> set[str]:
    """Return the keys of the books that are no longer as a campaign at this version has them."""
    return {book for book, digests in _history_since(number).items() if digests[0] != digests[-1]}


def _snapshots_since(number: int) -> list[list[str]]:
    """Return the digests that each book has had from this version on, oldest first."""
    history = _history_since(number)
    return [list(dict.fromkeys(history[book])) for book in sorted(history)]


def _history_since(number: int) -> dict[str, list[str]]:
    history: dict[str, list[str]] = {}
    for books in PriceVersion.objects.filter(number__gte=number).order_by("number").values_list("books", flat=True):
        for book, digest in books.items():
            history.setdefault(book, []).append(digest)
    return history


def _add_later_entries_as_retired(entries: Entries, today: Entries, later: list[str]) -> None:
    """Let a roster that was built under a later version still open here, with a problem for what is too new."""
    missing = {table: today.table(table).keys() - entries.table(table).keys() for table in HELD_BY_ROSTERS}
    added = snapshots.first_published(missing, later)
    for table in HELD_BY_ROSTERS:
        for entry in added.table(table).values():
            _add_as_retired(entries, today, table, entry)


def _add_terms_for_later_books(entries: Entries, today: Entries, number: int) -> None:
    """Add the glossary terms that a game has gained, if it has also gained a book, whose weapons may use them."""
    had = PriceVersion.objects.filter(number=number).values_list("books", flat=True).first() or {}
    games = {book.parent for key, book in entries.books.items() if key not in had}
    for key, rule in today.rules.items():
        if rule.section == "glossary" and rule.book in games:
            entries.rules.setdefault(key, rule)


def _add_what_supplements_name(entries: Entries, today: Entries) -> None:
    """Add, as retired, any later entry of another book that a supplement from after this version refers to."""
    supplements = {key for key, book in entries.books.items() if book.supplement}
    waiting = []
    for table in ENTRY_TYPES.keys() - {"books"}:
        waiting += [entry for entry in entries.table(table).values() if entry.book in supplements]
    while waiting:
        for key, ref in references(waiting.pop()):
            for table in ref.tables:
                if key in today.table(table) and key not in entries.table(table):
                    _add_as_retired(entries, today, table, today.table(table)[key])
                    waiting.append(entries.table(table)[key])


def _add_as_retired(entries: Entries, today: Entries, table: str, entry: Any) -> None:
    """Add a later entry to an earlier book, less any statistic that the book lacks, and with its class."""
    book = Catalogue(entries).book(entry.book)
    stats = {stat.name for stat in book.stats}
    changes: dict[str, Any] = {"retired": True}
    if isinstance(entry, ModelEntry):
        changes["profile"] = {name: figure for name, figure in entry.profile.items() if name in stats}
    if isinstance(entry, ItemEntry):
        if entry.effects:
            changes["effects"] = _effects_on(stats, entry.effects)
        if entry.item_class not in [known.name for known in book.classes]:
            new = [known for known in Catalogue(today).book(book.key).classes if known.name == entry.item_class]
            own = entries.books[book.key]
            entries.books[book.key] = own.model_copy(update={"classes": (*own.classes, *new)})
    entries.table(table)[entry.key] = entry.model_copy(update=changes)


def _effects_on(stats: set[str], effects: Effects) -> Effects:
    return Effects(
        add={name: change for name, change in effects.add.items() if name in stats},
        best={name: figure for name, figure in effects.best.items() if name in stats},
        match={name: other for name, other in effects.match.items() if {name, other} <= stats},
    )


def published_entries(version: PriceVersion) -> Entries:
    """Return the entries as the version published them.

    A version from before snapshots recorded only its figures. Its snapshot is what its campaigns had at the upgrade,
    with later profiles and later prices, so its own figures are laid over that.
    """
    entries = snapshots.entries_in(version.books.values())
    figures = {key: SourcedValue(*figure) for key, figure in version.figures.items()}
    if figures_of(entries) == figures:
        return entries
    entries = with_figures(Catalogue(entries), figures).entries
    for table in PRICED_TABLES:
        for key, entry in list(entries.table(table).items()):
            if entry.points is not None and key not in figures:
                del entries.table(table)[key]
    return entries


def restored_entries(today: Entries, version: PriceVersion) -> Entries:
    """Return today's entries put back to the version. What was added since is retired, unless its whole book was."""
    then = published_entries(version)
    restored = Entries(books=today.books | then.books)
    for table in ENTRY_TYPES.keys() - {"books"}:
        for key, entry in today.table(table).items():
            if key in then.table(table):
                restored.table(table)[key] = then.table(table)[key]
            elif entry.book in then.books:
                _add_as_retired(restored, today, table, entry)
            else:
                restored.table(table)[key] = entry
    return restored
