"""What the pages that span the lists show."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.engine.catalogue import Catalogue
from rules.engine.entries import BookEntry, NamedEntry, current
from rules.engine.kinds.base import Limit
from rules.engine.prices import price_lines
from rules.reference.lists import figures_of

ByBook = list[tuple[BookEntry, Sequence[NamedEntry]]]


@dataclass
class Borrowed:
    """A figure that the source book does not print."""

    kind: str
    name: str
    figure: str
    origin: str | None
    source: str = ""


def _by_book(catalogue: Catalogue, entries: Sequence[NamedEntry]) -> ByBook:
    groups: ByBook = []
    for book in catalogue.books:
        own = [entry for entry in entries if entry.book == book.key]
        if own:
            groups.append((book, own))
    return groups


def texts(catalogue: Catalogue, section: str) -> ByBook:
    return _by_book(catalogue, [rule for rule in current(catalogue.entries.rules) if rule.section == section])


def glossary(catalogue: Catalogue) -> ByBook:
    """Return the terms, the named skills, and the special rules that belong to no one list."""
    entries = catalogue.entries
    in_a_list: set[str] = set()
    for entry in entries.lists.values():
        in_a_list.update(entry.rules)
    found: list[NamedEntry] = []
    for rule in current(entries.rules):
        is_general = rule.section == "special" and rule.key not in in_a_list
        if rule.section == "glossary" or is_general:
            found.append(rule)
    found += current(entries.skills)
    return _by_book(catalogue, sorted(found, key=lambda entry: entry.name.casefold()))


def not_from_the_book(catalogue: Catalogue) -> list[Borrowed]:
    return [figure for figure in _figures(catalogue) if figure.origin not in (None, "book")]


def _figures(catalogue: Catalogue) -> Iterator[Borrowed]:
    entries = catalogue.entries
    for limit in current(entries.limits):
        if limit.army_list:
            owner = entries.lists[limit.army_list].name
            found = catalogue.army(limit.army_list).limits.get(limit.slug)
        else:
            owner = entries.books[limit.book].game
            found = Limit(limit.slug, limit.rule, limit.min, limit.max, limit.origin) if limit.rule else None
        if found:
            yield Borrowed("Limits", f"{found.rule.name} ({owner})", figures_of(found) or found.rule.text, limit.origin)
    for line in price_lines(catalogue).values():
        yield Borrowed("Prices", f"{line.name} ({line.where})", str(line.points), line.origin, line.source)
    for model in current(entries.models):
        stats = (stat.name for stat in entries.books[model.book].stats if stat.name in model.profile)
        profile = ", ".join(f"{stat} {model.profile[stat]}" for stat in stats)
        yield Borrowed("Model profiles", model.name, profile, model.profile_origin, model.source)
    for weapon in current(entries.weapons):
        name = entries.items[weapon.item].name
        if weapon.mode:
            name += f" ({weapon.mode})"
        figures = [f"{stat} {weapon.stats[stat]}" for stat in entries.books[weapon.book].weapon_stats]
        yield Borrowed("Weapon profiles", name, ", ".join([*figures, *weapon.rules]), weapon.origin, weapon.source)
    for table in current(entries.skill_tables):
        yield Borrowed("Skill tables", table.name, "", table.origin)
    for table_name in ("items", "skills", "rules"):
        for entry in current(entries.table(table_name)):
            if getattr(entry, "section", "") != "ruling":
                yield Borrowed("Descriptions", entry.name, "", entry.origin)
