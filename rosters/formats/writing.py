"""A roster as the JSON file, and as text for a chat. Both read back as the same roster."""

import json
from itertools import groupby
from typing import Any

from rosters.formats.placing import FileData, look_up
from rosters.formats.quoting import quoted, said
from rules.engine.catalogue import Catalogue
from rules.engine.roster import TEAM, Choice, Member, Roster, WriteIn
from rules.engine.roster_file import FORMAT
from rules.engine.sheet import Card, Sheet
from rules.engine.wording import counted


def as_file(catalogue: Catalogue, roster: Roster) -> FileData:
    entries = catalogue.entries

    def items(choices: tuple[Choice, ...]) -> list[Any]:
        names = [(entries.items[choice.item].name, _target(catalogue, choice)) for choice in choices]
        return [{"item": item, "on": on} if on else item for item, on in names]

    def member_data(member: Member) -> FileData:
        data = member.model_dump(mode="json", exclude_defaults=True, exclude={"id", "parent"})
        named = {"items": items(member.items), "powers": [entries.powers[key].name for key in member.powers]}
        return data | {"model": entries.models[member.model].name} | {name: v for name, v in named.items() if v}

    head = {"format": FORMAT, "name": roster.name or None, "list": entries.lists[roster.army_list].name}
    file = head | {"limit": roster.limit, "equipment": items(roster.equipment) or None}
    return {name: v for name, v in file.items() if v is not None} | {"members": list(map(member_data, roster.members))}


def as_json(catalogue: Catalogue, roster: Roster) -> str:
    return json.dumps(as_file(catalogue, roster), ensure_ascii=False, indent=2) + "\n"


def _target(catalogue: Catalogue, choice: Choice) -> str:
    item = catalogue.entries.items.get(choice.on)
    return item.name if item else choice.on


def as_text(catalogue: Catalogue, roster: Roster, sheet: Sheet) -> str:
    lines = [_own_name(catalogue, roster.name)] if roster.name else []
    lines += [sheet.list_name + ("" if roster.limit is None else f" - {roster.limit} pts"), ""]
    for member, card in zip(roster.members, sheet.cards, strict=True):
        lines += [_member_line(catalogue, member, card, sheet), *(f"  {line}" for line in _records(catalogue, member))]
    if roster.equipment:
        # Where a game has no team equipment, the bare word is read as the last member's wargear.
        label = "Equipment" if catalogue.army(sheet.army_list).datasheet(TEAM, False).offers else "Team equipment"
        lines.append(f"{label}: {_gear(catalogue, roster.equipment, ())}")
    verdict = "legal" if sheet.legal else counted(len(sheet.problems), "problem")
    return "\n".join([*lines, "", f"Total: {sheet.points} {sheet.game.total}, {verdict}", ""])


def _own_name(catalogue: Catalogue, name: str) -> str:
    """A name that is also the books' needs its quotes."""
    return quoted(name) if any(look_up(catalogue, table, name) for table in ("lists", "models")) else said(name)


def _member_line(catalogue: Catalogue, member: Member, card: Card, sheet: Sheet) -> str:
    model = "Upgraded " * member.upgraded + card.model_name
    line = f"{member.count}x " * (member.count > 1)
    line += f"{_own_name(catalogue, member.name)} ({model})" if member.name else model
    line += f", level {member.level}" * bool(member.level) + f", {member.command.capitalize()}" * bool(member.command)
    if member.items:
        datasheet = catalogue.army(sheet.army_list).datasheet(member.model, member.upgraded)
        unoffered = [choice.item for choice in member.items if choice.item not in datasheet.offers]
        line += f": {_gear(catalogue, member.items, (*datasheet.model.kit, *unoffered), member.count)}"
    return line + f" [{card.points}]" * (sheet.game.has_points)


def _gear(catalogue: Catalogue, choices: tuple[Choice, ...], mistakable: tuple[str, ...], models: int = 1) -> str:
    """Quotes say that an item was chosen, where a reader might take it for standard kit."""
    parts = []
    for choice, copies in groupby(choices):
        name, count = catalogue.entries.items[choice.item].name, len(list(copies))
        name = quoted(name) if choice.item in mistakable or any(mark in name for mark in ',;:"[(') else name
        on = _target(catalogue, choice)
        on = on if choice.on in catalogue.entries.items else quoted(on)
        name += f" on {on}" * bool(choice.on)
        # In a Pack, a count would be read as shared among its models.
        parts += [f"{count}x {name}"] if count > 1 and models == 1 else [name] * count
    return ", ".join(parts)


def _records(catalogue: Catalogue, member: Member) -> list[str]:
    records = [
        ("Skills", ", ".join(f"{said(skill.name)} ({said(skill.category)})" for skill in member.skills)),
        ("Powers", ", ".join(catalogue.entries.powers[key].name for key in member.powers)),
        ("Raises", _changes(member.raises)),
        ("Injuries", ", ".join(map(said, member.injuries))),
        *(("Write-in", _write_in(write_in)) for write_in in member.write_ins),
        ("Notes", member.notes and quoted(member.notes)),
    ]
    return [f"{label}: {text}" for label, text in records if text]


def _changes(stats: dict[str, int]) -> str:
    return ", ".join(f"{change:+} {stat}" for stat, change in stats.items())


def _write_in(write_in: WriteIn) -> str:
    points = f"{write_in.points} pts" if write_in.points else ""
    return ", ".join(
        filter(None, [said(write_in.name), points, _changes(write_in.profile), write_in.text and quoted(write_in.text)])
    )
