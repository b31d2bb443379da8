"""The one comparison of two versions, for previews, What changed, a roster's notice and a campaign's move."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel

from rules.engine.catalogue import Catalogue
from rules.engine.entries import ENTRY_TYPES, ArmouryEntry, Effects, Entries, ListPriceEntry, PricedEntry
from rules.engine.prices import PROFILE, WEAPON, reach
from rules.versioning import describing
from rules.versioning.reaching import lists_reached, sells_to

LONGEST_BRIEF = 60

# Each of these is told with its origin, as one difference.
_FIGURES: dict[str, dict[str, tuple[str, ...]]] = {
    "models": {"points": ("points", "origin"), "profile": ("profile", "profile_origin")},
    "offers": {"points": ("points", "origin")},
    "list_prices": {"points": ("points", "origin")},
    "weapons": {"stats": ("stats", "origin")},
    "limits": {"bounds": ("min", "max", "lifted", "origin")},
}
_NOT_TOLD = {"position", "retired"}


@dataclass(frozen=True)
class Difference:
    """One thing about one entry that differs, as text."""

    table: str
    entry: Any  # as the newer version has it, if it does
    name: str
    where: str
    lists: tuple[str, ...]  # the names of the lists on offer that it reaches
    list_keys: tuple[str, ...]  # with hidden and retired ones
    public: bool  # false if it belongs only to lists that players cannot see
    field: str = "retired"
    old: str = ""
    new: str = ""
    old_origin: str = ""
    new_origin: str = ""
    phrase: str = ""  # in place of "old → new", where that would not read well

    @property
    def key(self) -> str:
        """The entry's key, or for a profile the key that the desk knows it by."""
        if self.table == "weapons" and self.field in ("stats", "rules"):
            return WEAPON + str(self.entry.key)
        return PROFILE + self.entry.key if self.field == "profile" else str(self.entry.key)

    @property
    def book(self) -> str:
        return str(self.entry.key if self.table == "books" else self.entry.book)

    @property
    def moved(self) -> bool:
        """Whether more than an origin changed."""
        return bool(self.phrase) or self.old != self.new

    @property
    def is_new(self) -> bool:
        return self.phrase == "New"

    @property
    def is_long(self) -> bool:
        """Whether it is prose, which needs more room than a figure."""
        return len(self.phrase or self.old + self.new) > LONGEST_BRIEF

    @property
    def brief(self) -> str:
        """A few words for a notice, such as "Raptor (profile) T 4 → T 5"."""
        if self.field == "name":
            return f"{self.old} is now called {self.new}"
        if self.field == "text":
            return f"{self.name} has new wording"
        if self.phrase:
            change = self.phrase[0].lower() + self.phrase[1:]
        elif self.moved:
            change = f"{self.old} → {self.new}"
        else:
            change = f"{self.old_origin} figure → {self.new_origin}"
        place = self.where if self.table == "offers" else self.where[0].lower() + self.where[1:]
        return f"{self.name} ({place}) {'revised' if self.is_long else change}"


def differences(today: Catalogue, old: Entries, new: Entries) -> list[Difference]:
    """Return all that differs between two sets of entries: prices, then profiles, then the rest, each by name."""
    comparison = _Comparison(today, Catalogue(old), Catalogue(new))
    found: list[Difference] = []
    for table in ENTRY_TYPES:
        for key in old.table(table) | new.table(table):
            before, after = old.table(table).get(key), new.table(table).get(key)
            if before is not after and before != after:
                found += comparison.of_entry(table, before, after)
    first = {"points": 0, "profile": 1}
    return sorted(found, key=lambda each: (first.get(each.field, 2), each.name, each.where, each.key))


@dataclass(frozen=True)
class _Comparison:
    today: Catalogue  # No entry is ever deleted, so this can name all that either version refers to.
    old: Catalogue
    new: Catalogue

    def of_entry(self, table: str, before: Any, after: Any) -> Iterator[Difference]:
        entry = after or before
        if table != "books" and not (entry.book in self.old.entries.books and entry.book in self.new.entries.books):
            return  # The arrival of a whole book is told once.
        blank = self._blank(table, entry)
        if _in_use(before) != _in_use(after):
            yield self._arrival_or_departure(blank, before, after)
        if before is None or after is None:
            return
        told = set(_NOT_TOLD)
        for figure, fields in _FIGURES.get(table, {}).items():
            told.update(fields)
            if any(getattr(before, field) != getattr(after, field) for field in fields):
                yield self._figure(blank, figure, before, after)
        if _keeps_only_its_old_name(before, after):
            told.add("aliases")
        for field in type(after).model_fields:
            if field not in told and getattr(before, field) != getattr(after, field):
                yield self._field(blank, field, before, after)

    def _blank(self, table: str, entry: Any) -> Difference:
        name, where = describing.name_and_place(self.today, table, entry)
        keys = lists_reached(self.today).get((table, entry.key), [])
        return Difference(table, entry, name, where, **self._reaching(keys))

    def _reaching(self, keys: list[str]) -> dict[str, Any]:
        lists = [self.today.entries.lists[key] for key in keys]
        return {
            "lists": tuple(entry.name for entry in lists if not (entry.hidden or entry.retired)),
            "list_keys": tuple(keys),
            "public": not lists or not all(entry.hidden for entry in lists),
        }

    def _arrival_or_departure(self, blank: Difference, before: Any, after: Any) -> Difference:
        """Describe an entry that came or went. One that overrides another is told by the figure in force."""
        entry = blank.entry
        if blank.table in ("limits", "list_prices") and self._is_in_both(entry):
            old, old_origin = _in_force(self.old, entry)
            new, new_origin = _in_force(self.new, entry)
            if old != new:
                field = "points" if blank.table == "list_prices" else "bounds"
                return replace(blank, field=field, old=old, new=new, old_origin=old_origin, new_origin=new_origin)
        if not _in_use(after):
            return replace(blank, phrase="Retired" if after else "Not there")
        phrase = "Brought back" if before else "New"
        if isinstance(after, PricedEntry) and after.points is not None:
            return replace(blank, phrase=f"{phrase}: {after.points}", new_origin=after.origin or "")
        if blank.table == "limits":
            return replace(blank, phrase=f"{phrase}: {_own_bounds(after)}", new_origin=entry.origin)
        if blank.table == "weapons":
            stats = describing.stats_text(list(self.new.book(entry.book).weapon_stats), entry.stats)
            return replace(blank, phrase=f"{phrase}: {stats}", new_origin=entry.origin)
        return replace(blank, phrase=phrase)

    def _is_in_both(self, entry: Any) -> bool:
        """Tell whether both versions have the list, and any model, that the entry is about."""
        for entries in (self.old.entries, self.new.entries):
            if entry.army_list not in entries.lists or (hasattr(entry, "model") and entry.model not in entries.models):
                return False
        return True

    def _figure(self, blank: Difference, figure: str, before: Any, after: Any) -> Difference:
        origin = "profile_origin" if figure == "profile" else "origin"
        found = replace(
            blank, field=figure, old_origin=getattr(before, origin) or "", new_origin=getattr(after, origin) or ""
        )
        if figure == "points":
            keys = reach(self.today).get(after.key) or list(blank.list_keys)
            found = replace(found, **self._reaching(keys))
            return replace(found, old=self._text(before.points), new=self._text(after.points))
        if figure == "bounds":
            if self._is_in_both(after):
                return replace(found, old=_in_force(self.old, after)[0], new=_in_force(self.new, after)[0])
            return replace(found, old=_own_bounds(before), new=_own_bounds(after))
        book = self.today.book(after.book)
        names = [stat.name for stat in book.stats] if figure == "profile" else list(book.weapon_stats)
        old, new = getattr(before, figure), getattr(after, figure)
        names += sorted({*old, *new}.difference(names))  # The book may have lost a statistic since.
        return replace(
            found,
            where="Profile" if figure == "profile" else found.where,
            old=describing.stats_text(names, old, new),
            new=describing.stats_text(names, new, old),
        )

    def _field(self, blank: Difference, field: str, before: Any, after: Any) -> Difference:
        found = replace(blank, field=field, where=f"{blank.where}: {describing.field_name(blank.table, field)}")
        old, new = getattr(before, field), getattr(after, field)
        if field == "sample":
            return replace(found, phrase="Revised" if new else "Dropped")
        if field == "hidden":
            return replace(found, where=blank.where, phrase="Hidden" if new else "Released")
        if field == "origin":
            return replace(found, where=blank.where, phrase=describing.ORIGIN_PHRASES[new])
        if field == "aliases":
            found = replace(found, where=f"{blank.where}: other names")
        if field == "caps":
            return self._skill_caps(replace(found, where=blank.where), old, new)
        if field == "lists":
            return self._armoury_lists(found, before, after)
        if isinstance(old, tuple) and isinstance(new, tuple):
            return self._gains_and_losses(found, old, new)
        if isinstance(old, BaseModel) and type(old) is type(new) and not isinstance(old, Effects):
            old_parts, new_parts = _differing_fields(old, new), _differing_fields(new, old)
            if len(old_parts) != 1:
                return replace(found, old=self._text(old_parts), new=self._text(new_parts))
            (part,) = old_parts
            place = "In play mode" if field == "play" else blank.where
            found = replace(found, where=f"{place}: {part.replace('_', ' ')}")
            old, new = old_parts[part], new_parts[part]
        return replace(found, old=self._text_or_none(old), new=self._text_or_none(new))

    def _skill_caps(self, found: Difference, old: tuple[Any, ...], new: tuple[Any, ...]) -> Difference:
        """Describe the caps that differ, each by its category."""
        old_caps = dict(zip(self.old.book(found.book).skill_categories, old, strict=False))
        new_caps = dict(zip(self.new.book(found.book).skill_categories, new, strict=False))
        names = list(old_caps | new_caps)
        return replace(
            found,
            old=describing.stats_text(names, old_caps, new_caps),
            new=describing.stats_text(names, new_caps, old_caps),
        )

    def _armoury_lists(self, found: Difference, before: ArmouryEntry, after: ArmouryEntry) -> Difference:
        """Describe who gains or loses an armoury. One that names no list is open to all."""
        opened: list[str] = []
        closed: list[str] = []
        for key in self.today.entries.lists:
            army = self.today.army(key)
            if sells_to(army, before) != sells_to(army, after):
                side = opened if sells_to(army, after) else closed
                side.append(key)
        named = sorted(set(before.lists) ^ set(after.lists))
        found = replace(found, **self._reaching(opened + closed or named))
        parts = []
        for verb, keys in (("opens to", opened), ("closes to", closed)):
            told = [key for key in keys if not (found.public and self.today.entries.lists[key].hidden)]
            if told:
                parts.append(f"{verb} {self._text(told)}")
        return replace(found, phrase=_sentence(parts or ["open to the same lists"]))

    def _gains_and_losses(self, found: Difference, old: tuple[Any, ...], new: tuple[Any, ...]) -> Difference:
        gained = [self._text(part) for part in new if part not in old]
        lost = [self._text(part) for part in old if part not in new]
        words = {
            "gains": [name for name in gained if name not in lost],
            "loses": [name for name in lost if name not in gained],
            "revises": [name for name in gained if name in lost],
        }
        parts = [f"{verb} {', '.join(names)}" for verb, names in words.items() if names]
        return replace(found, phrase=_sentence(parts or ["reordered"]))

    def _text_or_none(self, value: Any) -> str:
        text = self._text(value)
        return "none" if text == describing.NOTHING else text

    def _text(self, value: Any) -> str:
        return describing.value_text(self.today.entries, value)


def _in_use(entry: Any) -> bool:
    return entry is not None and not getattr(entry, "retired", False)


def _keeps_only_its_old_name(before: Any, after: Any) -> bool:
    """Tell whether the aliases differ by no more than a renaming adds or takes back."""
    if not hasattr(after, "aliases") or before.name == after.name:
        return False
    return set(before.aliases) ^ set(after.aliases) <= {before.name, after.name}


def _sentence(parts: list[str]) -> str:
    text = ", and ".join(parts)
    return text[0].upper() + text[1:]


def _differing_fields(value: BaseModel, other: BaseModel) -> dict[str, Any]:
    return {name: part for name, part in value if part != getattr(other, name)}


def _own_bounds(limit: Any) -> str:
    return "does not apply" if limit.lifted else describing.bounds_text(limit.min, limit.max)


def _in_force(catalogue: Catalogue, entry: Any) -> tuple[str, str]:
    """Return the figure that holds in the entry's list, its own or an inherited one, with its origin."""
    army = catalogue.army(entry.army_list)
    if isinstance(entry, ListPriceEntry):
        price = army.price_of(catalogue.entries.models[entry.model])
        return describing.value_text(catalogue.entries, price.points), price.origin or ""
    limit = army.limits.get(entry.slug)
    if limit is None:
        return "does not apply", ""
    return describing.bounds_text(limit.min, limit.max), limit.origin
