"""Whether each roll table fits its game, and whether two would be rolled for the same thing."""

from collections.abc import Iterator
from itertools import combinations

from rules.engine.catalogue import Catalogue
from rules.engine.entries import BookEntry, RollTableEntry, current
from rules.engine.links import Flaw
from rules.engine.rolling import RollResult
from rules.engine.wording import listed


def roll_table_flaws(catalogue: Catalogue) -> Iterator[Flaw]:
    tables = current(catalogue.entries.roll_tables)
    for table in tables:
        book = catalogue.book(table.book)
        if not book.has("advances"):
            yield Flaw("roll_tables", table.key, f"{book.game} has no rolls after a battle.")
        for result in table.results:
            for reason in _result_faults(book, result):
                yield Flaw("roll_tables", table.key, f"{result.rolls}: {reason}")
    for first, second in combinations(tables, 2):
        if _compete(first, second):
            reason = f"{first.name} is rolled for the same thing. Narrow who rolls on one of them, or retire it."
            yield Flaw("roll_tables", second.key, reason)


def names_open_to(book: BookEntry, effect: str) -> list[str]:
    """Return what a result with this effect may name: skill categories, or statistics that are not saves."""
    if effect == "skill":
        return list(book.skill_categories)
    return [stat.name for stat in book.stats if not stat.save]


def _result_faults(book: BookEntry, result: RollResult) -> Iterator[str]:
    known = names_open_to(book, result.effect)
    for name in result.of:
        if name not in known:
            yield f'"{name}" is not one of {listed(known, "or")}.'
    if result.effect == "points" and not book.has("pool"):
        yield "this game has no pool to take points."


def _compete(first: RollTableEntry, second: RollTableEntry) -> bool:
    if (first.book, first.purpose) != (second.book, second.purpose):
        return False
    for ours, theirs in ((first.role, second.role), (first.after, second.after)):
        if ours and theirs and set(ours).isdisjoint(theirs):
            return False
    return True
