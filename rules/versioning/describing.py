"""Entries and their fields, in words."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from rules.engine.catalogue import Catalogue
from rules.engine.entries import Effects, Entries, ItemClass, LimitEntry, Stat
from rules.engine.play import Hiding, Injured
from rules.engine.rolling import RollResult
from rules.engine.wording import listed
from rules.models import TABLES

NOTHING = "–"
KINDS = {
    "books": "Book",
    "models": "Model",
    "items": "Item",
    "rules": "Rule",
    "lists": "List",
    "armouries": "Armoury",
    "skill_tables": "Skill table",
    "skills": "Skill",
    "powers": "Power",
    "roll_tables": "Roll table",
}
ORIGIN_PHRASES = {
    "book": "Now credited to the source book",
    "codex": "Now credited to the published game",
    "house": "Now marked as a house rule",
}
_NAMED_BY_OTHERS = ("models", "items", "rules", "lists", "armouries", "skill_tables", "skills", "powers")


def name_and_place(today: Catalogue, table: str, entry: Any) -> tuple[str, str]:
    """Return what an entry is called, and the words that tell it from others of that name."""
    entries = today.entries
    if table == "weapons":
        place = "Weapon profile"
        if entry.mode:
            place += f", {entry.mode}"
        if entry.bearer:
            place += f", for {entries.models[entry.bearer].name}"
        return entries.items[entry.item].name, place
    if table == "offers":
        place = entries.armouries[entry.armoury].title
        if entry.buyers:
            place += f", for {listed(sorted(entries.models[key].name for key in entry.buyers))}"
        return entries.items[entry.item].name, place
    if table == "list_prices":
        return entries.models[entry.model].name, f"Model in {entries.lists[entry.army_list].name}"
    if table == "limits":
        place = f"Limit in {entries.lists[entry.army_list].name}" if entry.army_list else "Limit"
        return _limit_name(today, entry), place
    if table == "skill_rows":
        return entry.name, f"Skill caps in {entries.skill_tables[entry.table].name}"
    return entry.name, KINDS[table]


def _limit_name(today: Catalogue, limit: LimitEntry) -> str:
    if limit.rule:
        return limit.rule.name
    books = today.army(limit.army_list).sources if limit.army_list else today.book(limit.book).lineage
    owners: list[str | None] = [None]
    if limit.army_list:
        owners += [entry.key for entry in today.army(limit.army_list).lineage]
    for owner in reversed(owners):
        for other in today.entries.limits.values():
            if other.rule and other.book in books and (other.army_list, other.slug) == (owner, limit.slug):
                return other.rule.name
    return limit.slug


def field_name(table: str, field: str) -> str:
    """Return what the admin calls a field."""
    names = {column.name: str(column.verbose_name) for column in TABLES[table]._meta.many_to_many}
    names |= {column.name: str(column.verbose_name) for column in TABLES[table]._meta.fields}
    return names[field]


def value_text(entries: Entries, value: Any) -> str:
    """Return any field's value as text, with names in place of keys."""
    if isinstance(value, BaseModel) and (words := _part_text(value)):
        return words
    if isinstance(value, BaseModel):
        value = value.model_dump(exclude_defaults=True)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None or value in ("", (), {}):
        return NOTHING
    if isinstance(value, Mapping):
        return ", ".join(f"{name} {value_text(entries, part)}" for name, part in sorted(value.items()))
    if isinstance(value, tuple | list):
        return ", ".join(value_text(entries, part) for part in value)
    for table in _NAMED_BY_OTHERS:
        if value in entries.table(table):
            return str(entries.table(table)[value].name)
    return str(value)


def _part_text(value: BaseModel) -> str:
    """Return the words for a part of an entry that has some of its own, or else ""."""
    if isinstance(value, Effects):
        return _effects_text(value)
    if isinstance(value, Injured):
        return _injured_text(value)
    if isinstance(value, Hiding):
        but = f", but none tagged {listed(value.unless, 'or')}" if value.unless else ""
        return f"one model in {value.one_in}{but}"
    if isinstance(value, RollResult):
        return f"{value.rolls}: {value.title}"
    if isinstance(value, Stat | ItemClass):
        return value.title
    return ""


def _effects_text(effects: Effects) -> str:
    parts = [f"{change:+} {stat}" for stat, change in sorted(effects.add.items())]
    parts += [f"{stat} {figure} or better" for stat, figure in sorted(effects.best.items())]
    parts += [f"{stat} matches {other}" for stat, other in sorted(effects.match.items())]
    return ", ".join(parts) or NOTHING


def _injured_text(injured: Injured) -> str:
    parts = []
    for stat, change in sorted(injured.stats.items()):
        floor = f" but not below {injured.floors[stat]}" if stat in injured.floors else ""
        parts.append(f"{stat} {change:+}{floor}")
    parts += [f"{stat} worse by {change}" for stat, change in sorted(injured.rolls.items())]
    return f"{injured.name}: {', '.join(parts)}" if parts else injured.name


def stats_text(names: list[str], stats: Mapping[str, Any], unlike: Mapping[str, Any] | None = None) -> str:
    """Return a profile as text. Give only the statistics that differ from `unlike`, if any do."""
    differing = [name for name in names if unlike and unlike.get(name) != stats.get(name)]
    return ", ".join(f"{name} {stats.get(name, NOTHING)}" for name in differing or names)


def bounds_text(least: int | None, most: int | None) -> str:
    """Return the figures of a limit that applies."""
    if least is not None and most is not None:
        return f"exactly {most}" if least == most else f"{least} to {most}"
    if most is not None:
        return f"at most {most}"
    return "applies" if least is None else f"at least {least}"
