"""A roster as the JSON file, and as text for a chat. Both read back as the same roster."""

import json
import re
from itertools import groupby
from typing import Any

from rosters.formats import typed
from rosters.formats.placing import FileData
from rosters.formats.quoting import quoted, said
from rosters.formats.typed.reserves import RESERVES_HEADING
from rules.engine.army import ArmyList
from rules.engine.catalogue import Catalogue
from rules.engine.injuries import with_scars
from rules.engine.packs import pack_of
from rules.engine.roster import TEAM, Choice, Member, Roster, WriteIn
from rules.engine.roster_file import FORMAT
from rules.engine.sheet import Card, Sheet
from rules.engine.wording import counted
from rules.text import decode


def as_file(catalogue: Catalogue, roster: Roster) -> FileData:
    """Return the roster file's data, with names in place of keys and no empty fields."""
    file: FileData = {"format": FORMAT}
    if roster.name:
        file["name"] = roster.name
    file["list"] = catalogue.entries.lists[roster.army_list].name
    if roster.limit is not None:
        file["limit"] = roster.limit
    if roster.equipment:
        file["equipment"] = _items_data(catalogue, roster.equipment)
    numbers = _pack_numbers(catalogue, roster)
    file["members"] = [_member_data(catalogue, member, numbers.get(member.id)) for member in roster.members]
    if roster.reserves:
        file["reserves"] = [_member_data(catalogue, member, numbers.get(member.id)) for member in roster.reserves]
    return file


def _pack_numbers(catalogue: Catalogue, roster: Roster) -> dict[str, int]:
    """Number the Packs that injuries have split, and return the number of each of their members by its id."""
    army = catalogue.army(roster.army_list)
    packs: dict[tuple[str, str], list[str]] = {}
    for member in (*roster.members, *roster.reserves):
        if army.datasheet(member.model, member.upgraded).role == "pack":
            packs.setdefault((pack_of(member), member.model), []).append(member.id)
    numbers = {}
    split = [ids for ids in packs.values() if len(ids) > 1]
    for number, ids in enumerate(split, 1):
        numbers.update(dict.fromkeys(ids, number))
    return numbers


def _member_data(catalogue: Catalogue, member: Member, pack: int | None) -> FileData:
    data = member.model_dump(mode="json", exclude_defaults=True, exclude={"id", "parent", "pack", "write_ins"})
    data["model"] = catalogue.entries.models[member.model].name
    if member.items:
        data["items"] = _items_data(catalogue, member.items)
    if member.powers:
        data["powers"] = _power_names(catalogue, member)
    suffered, write_ins = with_scars(member.injuries, member.write_ins)
    lowered = [{"injury": injury, "profile": scar.profile} for injury, scar in suffered if scar]
    if lowered:
        data["lowered"] = lowered
    if write_ins:
        data["write_ins"] = [write_in.model_dump(mode="json", exclude_defaults=True) for write_in in write_ins]
    if pack:
        data["pack"] = pack
    return data


def _items_data(catalogue: Catalogue, choices: tuple[Choice, ...]) -> list[Any]:
    items: list[Any] = []
    for choice in choices:
        name = catalogue.entries.items[choice.item].name
        target = _target_name(catalogue, choice)
        if target:
            items.append({"item": name, "on": target})
        else:
            items.append(name)
    return items


def _power_names(catalogue: Catalogue, member: Member) -> list[str]:
    return [catalogue.entries.powers[key].name for key in member.powers]


def as_json(catalogue: Catalogue, roster: Roster) -> str:
    file = as_file(catalogue, roster)
    written = json.dumps(file, ensure_ascii=False, indent=2) + "\n"
    return written if _reads_back(written) else json.dumps(file, indent=2) + "\n"


def _reads_back(written: str) -> bool:
    """Tell whether the text, saved as UTF-8, is read as that. A short one with very odd names may not be."""
    return decode(written.encode()) == written


def _target_name(catalogue: Catalogue, choice: Choice) -> str:
    """Return the name of the item or write-in that the choice is fitted to, if any."""
    item = catalogue.entries.items.get(choice.on)
    return item.name if item else choice.on


def as_text(catalogue: Catalogue, roster: Roster, sheet: Sheet) -> str:
    """Return the roster as a typed list."""
    lines = []
    if roster.name:
        lines.append(_own_name(catalogue.army(roster.army_list), roster.name))
    heading = f"List: {quoted(sheet.list_name)}" if _could_mislead(sheet.list_name) else sheet.list_name
    lines.append(heading if roster.limit is None else f"{heading} - {roster.limit} pts")
    lines.append("")
    numbers = _pack_numbers(catalogue, roster)
    lines += _members_lines(catalogue, roster.members, sheet.cards, sheet, numbers)
    if roster.equipment:
        # Where a game has no team equipment, the bare word is read as the last member's wargear.
        label = "Equipment" if catalogue.army(sheet.army_list).datasheet(TEAM, False).offers else "Team equipment"
        lines.append(f"{label}: {_gear(catalogue, roster.equipment, (), models=0)}")
    verdict = "legal" if sheet.legal else counted(len(sheet.problems), "problem")
    lines += ["", f"Total: {sheet.points} {sheet.game.total}, {verdict}", ""]
    if roster.reserves:
        lines += [RESERVES_HEADING, *_members_lines(catalogue, roster.reserves, sheet.reserves, sheet, numbers), ""]
    written = "\n".join(lines)
    return written if _reads_back(written) else "\N{BYTE ORDER MARK}" + written


def _members_lines(
    catalogue: Catalogue, members: tuple[Member, ...], cards: tuple[Card, ...], sheet: Sheet, numbers: dict[str, int]
) -> list[str]:
    """Return each member's line, and those that go under it. `numbers` are those of the split Packs."""
    lines = []
    for member, card in zip(members, cards, strict=True):
        lines.append(_member_line(catalogue, member, card, sheet))
        lines += [f"  {line}" for line in _record_lines(catalogue, member)]
        if member.id in numbers:
            lines.append(f"  Split Pack: {numbers[member.id]}")
        if member.spared:
            lines.append("  Spared: yes")
    return lines


def _could_mislead(name: str) -> bool:
    """Tell whether a name from the books has a number, a mark or a word that a typed list gives a meaning."""
    return bool(re.search(r'(?<![^\W\d])(?<!\d)\d|[,;:"“”\[(|]|^\W\s|\b(?:with|total)\b', name, re.IGNORECASE))


def _own_name(army: ArmyList, name: str) -> str:
    """Return a name that the player chose, in quotes if it could be read as anything else."""
    return said(name) if typed.is_only_a_name(army, name) else quoted(name)


def _member_line(catalogue: Catalogue, member: Member, card: Card, sheet: Sheet) -> str:
    line = quoted(card.model_name) if _could_mislead(card.model_name) else card.model_name
    if member.upgraded:
        line = f"Upgraded {line}"
    if member.name:
        line = f"{_own_name(catalogue.army(sheet.army_list), member.name)} ({line})"
    if member.count > 1:
        line = f"{member.count}x {line}"
    if member.level:
        line += f", level {member.level}"
    if member.command:
        line += f", {member.command.capitalize()}"
    if member.items:
        datasheet = catalogue.army(sheet.army_list).datasheet(member.model, member.upgraded)
        unoffered = [choice.item for choice in member.items if choice.item not in datasheet.offers]
        like_kit = (*datasheet.model.kit, *unoffered)
        # Two Gunners with two guns would be read as having one apiece.
        joint = " each with" if member.count > 1 and (card.problems or card in sheet.reserves) else ":"
        line += f"{joint} {_gear(catalogue, member.items, like_kit, member.count)}"
    if sheet.game.has_points:
        line += f" [{card.points}]"
    return line


def _gear(catalogue: Catalogue, choices: tuple[Choice, ...], like_kit: tuple[str, ...], models: int = 1) -> str:
    """List the chosen items. Those in `like_kit` are quoted, so that they are not read back as standard kit."""
    parts = []
    for choice, copies in groupby(choices):
        name = catalogue.entries.items[choice.item].name
        if choice.item in like_kit or _could_mislead(name):
            name = quoted(name)
        if choice.on in catalogue.entries.items:
            name += f" on {_target_name(catalogue, choice)}"
        elif choice.on:  # a write-in
            name += f" on {quoted(choice.on)}"
        count = len(list(copies))
        if count > 1 and models == 1:
            parts.append(f"{count}x {name}")
        else:  # In a Pack, a count would be read as shared among its models; for the team, as part of a name.
            parts += [name] * count
    return ", ".join(parts)


def _record_lines(catalogue: Catalogue, member: Member) -> list[str]:
    """Return the lines that go under a member: its skills, powers and the rest."""
    lines = []
    if member.skills:
        skills = [f"{said(skill.name)} ({said(skill.category)})" for skill in member.skills]
        lines.append(f"Skills: {', '.join(skills)}")
    if member.powers:
        lines.append(f"Powers: {', '.join(_power_names(catalogue, member))}")
    if member.raises:
        lines.append(f"Raises: {_stat_changes(member.raises)}")
    suffered, write_ins = with_scars(member.injuries, member.write_ins)
    if suffered:
        injuries = [_injury(injury, scar) for injury, scar in suffered]
        lines.append(f"Injuries: {', '.join(injuries)}")
    lines += [f"Write-in: {_write_in(write_in)}" for write_in in write_ins]
    if member.notes:
        lines.append(f"Notes: {quoted(member.notes)}")
    return lines


def _stat_changes(stats: dict[str, int]) -> str:
    return ", ".join(f"{change:+} {stat}" for stat, change in stats.items())


def _injury(injury: str, scar: WriteIn | None) -> str:
    return f"{said(injury)} ({_stat_changes(scar.profile)})" if scar else said(injury)


def _write_in(write_in: WriteIn) -> str:
    parts = [said(write_in.name)]
    if write_in.points:
        parts.append(f"{write_in.points} pts")
    if write_in.profile:
        parts.append(_stat_changes(write_in.profile))
    if write_in.text:
        parts.append(quoted(write_in.text))
    return ", ".join(parts)
