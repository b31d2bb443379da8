"""What the pages that span the lists show."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.engine.catalogue import Catalogue
from rules.engine.entries import BookEntry, Entries, NamedEntry, RollTableEntry, current
from rules.engine.kinds.base import Limit
from rules.engine.prices import price_lines
from rules.engine.rolling import EFFECTS_OF
from rules.engine.wording import listed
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
    own = defaultdict(list)
    for entry in entries:
        own[entry.book].append(entry)
    return [(book, own[book.key]) for book in catalogue.books if own[book.key]]


def texts(catalogue: Catalogue, section: str) -> ByBook:
    return _by_book(catalogue, [rule for rule in current(catalogue.entries.rules) if rule.section == section])


def rulings(catalogue: Catalogue) -> ByBook:
    """Return the rulings on our source books. A team with no source book has its rulings on its own page."""
    elsewhere = books_from_the_codex(catalogue)
    return [(book, entries) for book, entries in texts(catalogue, "ruling") if book not in elsewhere]


def glossary(catalogue: Catalogue) -> ByBook:
    """Return the terms, the named skills, and the special rules that belong to no one list or team."""
    entries = catalogue.entries
    in_a_list: set[str] = set()
    for entry in entries.lists.values():
        in_a_list.update(entry.rules)
    found: list[NamedEntry] = []
    for rule in current(entries.rules):
        is_general = rule.section == "special" and rule.key not in in_a_list
        if (rule.section == "glossary" or is_general) and not (rule.joins or entries.books[rule.book].is_team):
            found.append(rule)
    found += current(entries.skills)
    return _by_book(catalogue, sorted(found, key=lambda entry: entry.name.casefold()))


def roll_tables(catalogue: Catalogue) -> list[tuple[BookEntry, list[tuple[RollTableEntry, BookEntry]], str]]:
    """Return each game that has advances, with its tables and their books, and in words the kinds that it lacks."""
    found = []
    for game in catalogue.games:
        if game.has("advances"):
            tables = catalogue.in_book(catalogue.entries.roll_tables, game.key)
            lacking = [purpose for purpose in EFFECTS_OF if all(table.purpose != purpose for table in tables)]
            found.append((game, [(table, catalogue.book(table.book)) for table in tables], listed(lacking, "or")))
    return found


def not_from_the_book(catalogue: Catalogue) -> list[Borrowed]:
    """Return the figures that no source book prints. Where a whole team is from the codex, that goes unlisted."""
    unlisted = {book.key for book in books_from_the_codex(catalogue)}
    found = []
    for book, figure in _figures(catalogue):
        if figure.origin == "house" or (figure.origin == "codex" and book not in unlisted):
            found.append(figure)
    return found


def books_from_the_codex(catalogue: Catalogue) -> list[BookEntry]:
    """Return the teams of which no profile is from a source book."""
    printed = {model.book for model in catalogue.entries.models.values() if model.profile_origin == "book"}
    return [book for book in catalogue.books if book.is_team and book.key not in printed]


def _figures(catalogue: Catalogue) -> Iterator[tuple[str, Borrowed]]:
    """Yield every figure, after the key of its book."""
    entries = catalogue.entries
    for limit in current(entries.limits):
        if limit.army_list:
            owner = entries.lists[limit.army_list].name
            found = catalogue.army(limit.army_list).limits.get(limit.slug)
        else:
            owner = catalogue.book(limit.book).title
            found = Limit(limit.slug, limit.rule, limit.min, limit.max, limit.origin) if limit.rule else None
        if found:
            figure = figures_of(found) or found.rule.text
            yield limit.book, Borrowed("Limits", f"{found.rule.name} ({owner})", figure, limit.origin)
    for line in price_lines(catalogue).values():
        yield line.book, Borrowed("Prices", f"{line.name} ({line.where})", str(line.points), line.origin, line.source)
    for model in current(entries.models):
        stats = (stat.name for stat in catalogue.book(model.book).stats if stat.name in model.profile)
        profile = ", ".join(f"{stat} {model.profile[stat]}" for stat in stats)
        yield model.book, Borrowed("Model profiles", model.name, profile, model.profile_origin, model.source)
    for weapon in current(entries.weapons):
        name = entries.items[weapon.item].name
        if weapon.mode:
            name += f" ({weapon.mode})"
        figures = [f"{stat} {weapon.stats[stat]}" for stat in catalogue.book(weapon.book).weapon_stats]
        profile = ", ".join([*figures, *weapon.rules])
        yield weapon.book, Borrowed("Weapon profiles", name, profile, weapon.origin, weapon.source)
    yield from _tables_and_texts(entries)


def _tables_and_texts(entries: Entries) -> Iterator[tuple[str, Borrowed]]:
    for rolled in current(entries.roll_tables):
        yield rolled.book, Borrowed("Roll tables", rolled.name, rolled.dice, rolled.origin)
    for table in current(entries.skill_tables):
        yield table.book, Borrowed("Skill tables", table.name, "", table.origin)
    for table_name in ("items", "skills", "rules"):
        for entry in current(entries.table(table_name)):
            if getattr(entry, "section", "") != "ruling":
                yield entry.book, Borrowed("Descriptions", entry.name, "", entry.origin)
