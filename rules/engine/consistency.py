"""Whether a set of entries makes sense together. Fixtures and admins' edits pass the same checks."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from rules.engine.catalogue import Catalogue
from rules.engine.entries import (
    ENTRY_TYPES,
    BookEntry,
    Entries,
    ItemEntry,
    LimitEntry,
    ModelEntry,
    OfferEntry,
    WeaponEntry,
    current,
)
from rules.engine.kinds.counts import CountRule
from rules.engine.kinds.raises import RaisesRule
from rules.engine.kinds.ranks import CommandRule
from rules.engine.links import Flaw as Flaw
from rules.engine.links import inheritance_flaws, parent_flaws, reference_flaws
from rules.engine.names import did_you_mean, fold
from rules.engine.play import Play
from rules.engine.prices import PRICED_TABLES
from rules.engine.roll_table_flaws import roll_table_flaws
from rules.engine.roster_file import UnreadableError, sample_roster
from rules.engine.wording import listed


def flaws(entries: Entries, books: Collection[str] | None = None) -> list[Flaw]:
    """Return the flaws of the first stage that finds any. Each stage relies on those before it having passed.

    With `books`, look only at those and at the books that they can affect.
    """
    catalogue = Catalogue(entries)
    checked = entries if books is None else _affected_by(entries, books)
    for stage in (parent_flaws, reference_flaws, inheritance_flaws, _figure_flaws, _list_flaws):
        found = list(stage(catalogue, checked))
        if found:
            return found
    return []


def _affected_by(entries: Entries, books: Collection[str]) -> Entries:
    changed = [entries.books[key] for key in books if key in entries.books]
    games = {book.game_key for book in changed}
    # A supplement may reach any book of its game, and rest on any.
    whole_games = {book.game_key for book in changed if not book.is_team}
    affected = Entries()
    for key, book in entries.books.items():
        if key in books or book.game_key in whole_games or (book.supplement and book.game_key in games):
            affected.books[key] = book
    for table in ENTRY_TYPES.keys() - {"books"}:
        kept = affected.table(table)
        for key, entry in entries.table(table).items():
            if entry.book in affected.books:
                kept[key] = entry
    return affected


def _flaws_of(table: str, key: str, reasons: Iterable[str]) -> list[Flaw]:
    return [Flaw(table, key, reason) for reason in reasons]


def _figure_flaws(catalogue: Catalogue, checked: Entries) -> Iterator[Flaw]:
    for key in checked.books:
        for reason in _play_faults(catalogue.entries, catalogue.book(key)):
            yield Flaw("books", key, f"play: {reason}")
    for model in checked.models.values():
        yield from _flaws_of("models", model.key, _profile_faults(catalogue.book(model.book), model))
    for item in checked.items.values():
        yield from _flaws_of("items", item.key, _item_faults(catalogue.book(item.book), item))
    for offer in checked.offers.values():
        yield from _flaws_of("offers", offer.key, _offer_faults(catalogue, offer))
    for price in checked.list_prices.values():
        if price.points is None:
            yield Flaw("list_prices", price.key, "It needs a price.")
    for weapon in current(checked.weapons):
        yield from _flaws_of("weapons", weapon.key, _weapon_faults(catalogue.book(weapon.book), weapon))
    yield from _skill_flaws(catalogue)
    yield from roll_table_flaws(catalogue)
    yield from _shared_price_keys(catalogue.entries)


def _weapon_faults(book: BookEntry, weapon: WeaponEntry) -> Iterator[str]:
    if set(weapon.stats) != set(book.weapon_stats):
        yield f"A weapon profile has exactly {listed(book.weapon_stats)}."
    if weapon.item_class:
        yield from _class_faults(book, weapon.item_class)


def _shared_price_keys(entries: Entries) -> Iterator[Flaw]:
    uses: Counter[str] = Counter()
    for table in PRICED_TABLES:
        uses.update(entries.table(table).keys())
    for table in PRICED_TABLES:
        for key in entries.table(table):
            if uses[key] > 1:
                yield Flaw(table, key, f'Another price has the key "{key}".')


def _offer_faults(catalogue: Catalogue, offer: OfferEntry) -> Iterator[str]:
    entries = catalogue.entries
    book = catalogue.book(offer.book)
    if book.has_points and offer.points is None:
        yield "It needs a price."
    if not book.has_points and offer.points is not None:
        yield "This game has no prices."
    if offer.retired:  # Its class or its buyers may have gone since.
        return
    if offer.item_class:
        yield from _class_faults(book, offer.item_class)
    buyers = entries.armouries[offer.armoury].buyers
    strangers = {
        key for key in offer.buyers if key not in buyers and offer.armoury not in entries.models[key].buys_from
    }
    if strangers:
        names = [entries.models[key].name for key in sorted(strangers)]
        yield f"Its armoury does not sell to {listed(names)}."


def _play_faults(entries: Entries, book: BookEntry) -> Iterator[str]:
    play = book.play
    if not play:
        return
    stats = [play.wounds] if play.wounds else []
    if play.injured:
        stats += [*play.injured.stats, *play.injured.floors]
    yield from _unknown_stats(book, *stats)
    for stat in book.stats:
        if stat.save and stat.name in stats:
            yield f"{stat.name} is a save, not a number."
    if play.injured:
        for name in play.injured.rolls:
            if name not in book.weapon_stats:
                yield f'"{name}" is not among the book\'s weapon_stats.'
    if play.hiding:
        yield from _unknown_model_tags(entries, book, play.hiding.unless)
    tags = [label for label in (*play.kill_exempt, *play.summoned) if label not in entries.models]
    if tags:
        yield from _unknown_model_tags(entries, book, tags)
    yield from _unknown_archetypes(play)


def _unknown_archetypes(play: Play) -> Iterator[str]:
    if not play.ops:
        return
    known = [archetype.name for archetype in play.ops.archetypes]
    for name in play.archetypes:
        if name not in known:
            yield f'"{name}" is not among the archetypes.{did_you_mean(name, known)}'


def _unknown_model_tags(entries: Entries, book: BookEntry, tags: Iterable[str]) -> Iterator[str]:
    known: set[str] = set()
    for model in entries.models.values():
        if entries.books[model.book].game_key == book.game_key:
            known.update(model.tags)
    for tag in tags:
        if tag not in known:
            yield f'No model type has the tag "{tag}".{did_you_mean(tag, sorted(known))}'


def _profile_faults(book: BookEntry, model: ModelEntry) -> Iterator[str]:
    if not model.profile:
        return
    yield from _unknown_stats(book, *model.profile, *model.doubts)
    for stat in book.stats:
        figure = model.profile.get(stat.name)
        if stat.save and isinstance(figure, int):
            yield f"{stat.name} is a save: write it as {figure}+."
        elif not stat.save and not isinstance(figure, int):
            yield f"Its profile needs a whole number for {stat.name}."
        elif isinstance(figure, int) and book.ceiling is not None and figure > book.ceiling:
            yield f"{stat.name} cannot be above {book.ceiling}."


def _item_faults(book: BookEntry, item: ItemEntry) -> Iterator[str]:
    yield from _class_faults(book, item.item_class)
    effects = item.effects
    if effects:
        yield from _unknown_stats(book, *effects.add, *effects.best, *effects.match, *effects.match.values())


def _class_faults(book: BookEntry, name: str) -> Iterator[str]:
    names = [item_class.name for item_class in book.classes]
    if name not in names:
        yield f"Its class must be {listed(names, 'or')}."


def _unknown_stats(book: BookEntry, *names: str) -> Iterator[str]:
    known = [stat.name for stat in book.stats]
    for name in names:
        if name not in known:
            yield f'"{name}" is not one of {listed(known, "or")}.'


def _skill_flaws(catalogue: Catalogue) -> Iterator[Flaw]:
    entries = catalogue.entries
    rows_of: dict[str, str] = {}
    for row in current(entries.skill_rows):
        categories = catalogue.book(row.book).skill_categories
        if len(row.caps) != len(categories):
            yield Flaw("skill_rows", row.key, f"It needs one cap for each of {listed(categories)}.")
        for model in row.models:
            if rows_of.setdefault(model, row.key) != row.key:
                first = entries.skill_rows[rows_of[model]]
                earlier, later = (row, first) if catalogue.book(first.book).parent else (first, row)
                where = catalogue.book(earlier.book).name
                yield Flaw("skill_rows", later.key, f"{entries.models[model].name} already has a row, in {where}.")
    for skill in current(entries.skills):
        categories = catalogue.book(skill.book).skill_categories
        if skill.category and skill.category not in categories:
            yield Flaw("skills", skill.key, f"Its category must be {listed(categories, 'or')}.")


def _list_flaws(catalogue: Catalogue, checked: Entries) -> Iterator[Flaw]:
    entries = catalogue.entries
    for limit in current(checked.limits):
        yield from _flaws_of("limits", limit.key, _limit_faults(catalogue, limit))
    names = Counter(fold(entry.name) for entry in current(entries.lists))
    for entry in current(checked.lists):
        army = catalogue.army(entry.key)
        if names[fold(entry.name)] > 1:
            yield Flaw("lists", entry.key, f"Another list is called {entry.name}.")
        for model in army.models.values():
            if army.book.has_points and army.price_of(model).points is None:
                yield Flaw("lists", entry.key, f"It offers {model.name}, which has no price.")
        for found in army.limits.values():
            if found.min is not None and found.max is not None and found.min > found.max:
                yield Flaw("lists", entry.key, f"{found.rule.name}: the minimum {found.min} is above the maximum.")
        disciplines = {power.discipline for power in entries.powers.values() if power.book in army.sources}
        for discipline in sorted(set(entry.disciplines) - disciplines):
            yield Flaw("lists", entry.key, f'No power has the discipline "{discipline}".')
        try:
            sample_roster(army)
        except UnreadableError as error:
            yield Flaw("lists", entry.key, f"Its sample is unreadable. {error}")


def _limit_faults(catalogue: Catalogue, limit: LimitEntry) -> Iterator[str]:
    entries = catalogue.entries
    rule = limit.rule
    owners: set[str | None] = {None}  # None is the book itself
    if limit.army_list:
        owners.update(entry.key for entry in catalogue.army(limit.army_list).lineage)
    book = entries.lists[limit.army_list].book if limit.army_list else limit.book
    # One that another supplement adds may be closed, so nothing may rest on it.
    books = {*catalogue.book(book).lineage, limit.book}
    visible = [other for other in catalogue.in_book(entries.limits, book) if other.army_list in owners]
    visible = [other for other in visible if other.book in books]
    namesakes = [other for other in visible if other.slug == limit.slug]
    if not any(other.rule for other in namesakes):
        yield f'It has no kind, and there is no limit "{limit.slug}" to inherit one from.'
    if sum((other.book, other.army_list) == (limit.book, limit.army_list) for other in namesakes) > 1:
        yield f'There is already a limit "{limit.slug}" here.'
    if isinstance(rule, CountRule) and rule.times and all(other.slug != rule.times for other in visible):
        yield f'There is no limit "{rule.times}" to multiply by.'
    if isinstance(rule, RaisesRule):
        yield from _unknown_stats(catalogue.book(limit.book), *rule.most)
    if isinstance(rule, CommandRule):
        yield from _unknown_stats(catalogue.book(limit.book), rule.stat)
