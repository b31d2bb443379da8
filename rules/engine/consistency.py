"""Whether a set of entries makes sense together. Fixtures and admins' edits pass the same checks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from rules.engine.catalogue import Catalogue
from rules.engine.datasheet import POWER_TAG, SKILL_TAG
from rules.engine.entries import ENTRY_TYPES, BookEntry, Entries, ItemEntry, LimitEntry, ModelEntry, current
from rules.engine.fields import Ref
from rules.engine.kinds.counts import CountRule
from rules.engine.kinds.raises import RaisesRule
from rules.engine.kinds.ranks import CommandRule
from rules.engine.names import did_you_mean, fold, slug
from rules.engine.prices import PRICED_TABLES
from rules.engine.references import map_references
from rules.engine.roster_file import UnreadableError, sample_roster
from rules.engine.wording import listed


@dataclass(frozen=True)
class Flaw:
    table: str
    key: str
    reason: str


def flaws(entries: Entries) -> list[Flaw]:
    """Later checks rely on the earlier, so only the first stage that finds anything is reported."""
    for stage in (_references, _loops, _figures, _lists):
        if found := list(stage(entries)):
            return found
    return []


def _tags(entries: Entries, book: BookEntry) -> set[str]:
    tags = {SKILL_TAG, POWER_TAG, *(tag for kind in book.classes for tag in (kind.name, *kind.tags))}
    for table in ("models", "items", "offers", "powers"):
        tags.update(tag for entry in entries.table(table).values() if entry.book == book.key for tag in entry.tags)
    return tags | {f"{slug(power.discipline)}-power" for power in entries.powers.values()}


def _references(entries: Entries) -> Iterator[Flaw]:
    tags = {key: _tags(entries, book) for key, book in entries.books.items()}
    found: list[Flaw] = []

    def visit(table: str, key: str, book: str, value: str, ref: Ref) -> str:
        target = next((entries.table(name)[value] for name in ref.tables if value in entries.table(name)), None)
        if target and target.book != book:
            found.append(Flaw(table, key, f"{target.name} belongs to another book."))
        elif not target and not (ref.tags and value in tags[book]):
            known = [e.name for name in ref.tables for e in entries.table(name).values() if e.book == book]
            kinds = listed([*ref.tables, *["tags"] * ref.tags], "or").replace("_", " ")
            hint = did_you_mean(value, [*known, *(tags[book] if ref.tags else ())])
            found.append(Flaw(table, key, f'"{value}" is not among the book\'s {kinds}.{hint}'))
        return value

    for table in ENTRY_TYPES.keys() - {"books"}:
        for entry in entries.table(table).values():
            map_references(entry, partial(visit, table, entry.key, entry.book))
    yield from sorted(found, key=lambda flaw: (flaw.table, flaw.key))
    for item in entries.items.values():
        if item.names and item.names not in tags[item.book]:
            yield Flaw("items", item.key, f'It names "{item.names}", a tag that nothing has.')


def _loops(entries: Entries) -> Iterator[Flaw]:
    for entry in entries.lists.values():
        seen, parent = {entry.key}, entry.extends
        while parent and parent not in seen:
            seen.add(parent)
            parent = entries.lists[parent].extends
        if parent:
            yield Flaw("lists", entry.key, "The lists that it extends go round in a circle.")


def _figures(entries: Entries) -> Iterator[Flaw]:
    books = entries.books
    for book in books.values():
        yield from (Flaw("books", book.key, f"play: {reason}") for reason in _play_faults(entries, book))
    for model in entries.models.values():
        yield from (Flaw("models", model.key, reason) for reason in _profile_faults(books[model.book], model))
    for item in entries.items.values():
        yield from (Flaw("items", item.key, reason) for reason in _item_faults(books[item.book], item))
    for offer in entries.offers.values():
        book = books[offer.book]
        if offer.item_class and offer.item_class not in (names := [kind.name for kind in book.classes]):
            yield Flaw("offers", offer.key, f"Its class must be {listed(names, 'or')}.")
        if (offer.points is None) == (book.has_points):
            yield Flaw("offers", offer.key, "It needs a price." if offer.points is None else "This game has no prices.")
        if strangers := set(offer.buyers) - set(entries.armouries[offer.armoury].buyers):
            names = [entries.models[key].name for key in sorted(strangers)]
            yield Flaw("offers", offer.key, f"Its armoury does not sell to {listed(names)}.")
    for price in entries.list_prices.values():
        if price.points is None:
            yield Flaw("list_prices", price.key, "It needs a price.")
    for weapon in entries.weapons.values():
        if set(weapon.stats) != set(stats := books[weapon.book].weapon_stats):
            yield Flaw("weapons", weapon.key, f"A weapon profile has exactly {listed(stats)}.")
    yield from _skill_flaws(entries)
    priced = [(table, key) for table in PRICED_TABLES for key in entries.table(table)]
    uses = Counter(key for _, key in priced)
    yield from (Flaw(table, key, f'Another price has the key "{key}".') for table, key in priced if uses[key] > 1)


def _play_faults(entries: Entries, book: BookEntry) -> Iterator[str]:
    if not (play := book.play):
        return
    stats = [*filter(None, [play.wounds]), *(play.injured.stats if play.injured else ())]
    yield from _unknown_stats(book, *stats)
    yield from (f"{stat.name} is a save, not a number." for stat in book.stats if stat.save and stat.name in stats)
    for name in play.injured.rolls if play.injured else ():
        if name not in book.weapon_stats:
            yield f'"{name}" is not among the book\'s weapon_stats.'
    tags = {tag for model in entries.models.values() if model.book == book.key for tag in model.tags}
    for tag in play.hiding.unless if play.hiding else ():
        if tag not in tags:
            yield f'No model type has the tag "{tag}".{did_you_mean(tag, sorted(tags))}'


def _profile_faults(book: BookEntry, model: ModelEntry) -> Iterator[str]:
    yield from _unknown_stats(book, *model.profile)
    for stat in book.stats if model.profile else ():
        figure = model.profile.get(stat.name)
        if stat.save and isinstance(figure, int):
            yield f"{stat.name} is a save: write it as {figure}+."
        elif not stat.save and not isinstance(figure, int):
            yield f"Its profile needs a whole number for {stat.name}."
        elif isinstance(figure, int) and book.ceiling is not None and figure > book.ceiling:
            yield f"{stat.name} cannot be above {book.ceiling}."


def _item_faults(book: BookEntry, item: ItemEntry) -> Iterator[str]:
    if item.item_class not in (names := [kind.name for kind in book.classes]):
        yield f"Its class must be {listed(names, 'or')}."
    if effects := item.effects:
        yield from _unknown_stats(book, *effects.add, *effects.best, *effects.match, *effects.match.values())


def _unknown_stats(book: BookEntry, *names: str) -> Iterator[str]:
    known = [stat.name for stat in book.stats]
    return (f'"{name}" is not one of {listed(known, "or")}.' for name in names if name not in known)


def _skill_flaws(entries: Entries) -> Iterator[Flaw]:
    rows_of: dict[str, str] = {}
    for row in current(entries.skill_rows):
        if len(row.caps) != len(categories := entries.books[row.book].skill_categories):
            yield Flaw("skill_rows", row.key, f"It needs one cap for each of {listed(categories)}.")
        for model in row.models:
            if rows_of.setdefault(model, row.key) != row.key:
                yield Flaw("skill_rows", row.key, f"{entries.models[model].name} already has a row.")
    for skill in entries.skills.values():
        if skill.category and skill.category not in (categories := entries.books[skill.book].skill_categories):
            yield Flaw("skills", skill.key, f"Its category must be {listed(categories, 'or')}.")


def _lists(entries: Entries) -> Iterator[Flaw]:
    catalogue = Catalogue(entries)
    for limit in current(entries.limits):
        yield from (Flaw("limits", limit.key, reason) for reason in _limit_faults(catalogue, limit))
    names = Counter(fold(entry.name) for entry in current(entries.lists))
    for entry in current(entries.lists):
        army = catalogue.army(entry.key)
        if names[fold(entry.name)] > 1:
            yield Flaw("lists", entry.key, f"Another list is called {entry.name}.")
        for model in army.models.values():
            if army.book.has_points and army.price_of(model).points is None:
                yield Flaw("lists", entry.key, f"It offers {model.name}, which has no price.")
        for found in army.limits.values():
            if found.min is not None and found.max is not None and found.min > found.max:
                yield Flaw("lists", entry.key, f"{found.rule.name}: the minimum {found.min} is above the maximum.")
        disciplines = {power.discipline for power in entries.powers.values() if power.book == entry.book}
        for discipline in sorted(set(entry.disciplines) - disciplines):
            yield Flaw("lists", entry.key, f'No power has the discipline "{discipline}".')
        try:
            sample_roster(army)
        except UnreadableError as error:
            yield Flaw("lists", entry.key, f"Its sample is unreadable. {error}")


def _limit_faults(catalogue: Catalogue, limit: LimitEntry) -> Iterator[str]:
    entries, rule = catalogue.entries, limit.rule
    owners = {None, *(entry.key for entry in catalogue.army(limit.army_list).lineage)} if limit.army_list else {None}
    kin = [other for other in current(entries.limits, limit.book) if other.army_list in owners]
    if not any(other.slug == limit.slug and other.rule for other in kin):
        yield f'It has no kind, and there is no limit "{limit.slug}" to inherit one from.'
    if sum((other.slug, other.army_list) == (limit.slug, limit.army_list) for other in kin) > 1:
        yield f'There is already a limit "{limit.slug}" here.'
    if isinstance(rule, CountRule) and rule.times and all(other.slug != rule.times for other in kin):
        yield f'There is no limit "{rule.times}" to multiply by.'
    if isinstance(rule, RaisesRule | CommandRule):
        stats = rule.most if isinstance(rule, RaisesRule) else [rule.stat]
        yield from _unknown_stats(entries.books[limit.book], *stats)
