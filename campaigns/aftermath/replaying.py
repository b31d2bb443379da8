"""Carrying a submitted draft over to the veterans as battles have since left them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from campaigns.aftermath import changes
from campaigns.aftermath.warband import with_first
from rules.engine import packs
from rules.engine.army import ArmyList
from rules.engine.diff import original_member_id
from rules.engine.names import fold
from rules.engine.roster import LONGEST_NOTE, Member, Roster

T = TypeVar("T")


@dataclass(frozen=True)
class Replay:
    roster: Roster
    successors: dict[str, list[str]]  # for each member of the draft, the ids of those that it has become


def replay(army: ArmyList, then: Roster, draft: Roster, now: Roster) -> Replay:
    """Return the draft of the veterans as they were `then`, with all that has made them what they are `now`."""
    draft, rejoined = packs.before_rejoining(then, draft)
    drafted = _by_origin(then, draft)
    living = _by_origin(then, now)
    _match_recorded_again(then, living)
    became = {member.id: [member] for member in draft.members}
    returned = list(living.get("", []))
    for veteran in then.members:
        kin = [member for member in drafted.get(veteran.id, []) if member.model == veteran.model]
        survivors = living.get(veteran.id, [])
        if kin:
            became |= _share_out(army, veteran, kin, survivors)
        elif survivors and (extra := _models(survivors) - veteran.count) > 0:  # The draft sold only those that it saw.
            returned.append(survivors[0].but(count=extra))
    members = []
    successors = {}
    for member in draft.members:
        members += became[member.id]
        successors[member.id] = [successor.id for successor in became[member.id]]
    roster = draft.but(members=members + [member for member in returned if member.id not in became])
    for member in now.members:
        was = then.member(member.id)
        if army.datasheet(member.model).role == "leader" and (was is None or was.model != member.model):
            roster = with_first(roster, member.id)
    return Replay(packs.rejoining(roster, rejoined), successors)


def _by_origin(then: Roster, later: Roster) -> dict[str, list[Member]]:
    """Group the later members by the veteran that each is or was split from, itself first. Newcomers are under ""."""
    ids = {member.id for member in then.members}
    parents = {member.id: member.parent for member in later.members}
    groups: dict[str, list[Member]] = {}
    for member in sorted(later.members, key=lambda member: member.id not in ids):
        origin = original_member_id(member.id, parents, among=ids)
        groups.setdefault(origin if origin in ids else "", []).append(member)
    return groups


def _match_recorded_again(then: Roster, living: dict[str, list[Member]]) -> None:
    """File under its old id each model that an aftermath, reopened and recorded again, split off under a new one."""
    for veteran in then.members:
        pack = then.member(veteran.parent)
        if veteran.id in living or pack is None:
            continue
        parts = living.get(pack.id, [])
        twins = [part for part in parts if part.but(id=veteran.id) == veteran]
        if twins and _models(parts) > pack.count:  # or else the veteran died, and another was hurt in the same way
            parts.remove(twins[0])
            living[veteran.id] = twins[:1]


def _models(members: Sequence[Member]) -> int:
    return sum(member.count for member in members)


def _share_out(army: ArmyList, veteran: Member, kin: list[Member], survivors: list[Member]) -> dict[str, list[Member]]:
    """Return what becomes of each member that the draft made of one veteran.

    As in the working copy, deaths and then splits come out of the Pack itself before those that the draft split off.
    """
    left = {member.id: member.count for member in kin}
    dead = veteran.count - _models(survivors)
    for member in kin:
        lost = min(dead, left[member.id])  # negative if a void battle has given models back
        left[member.id] -= lost
        dead -= lost
    became: dict[str, list[Member]] = {member.id: [] for member in kin}
    rest = veteran
    # An aftermath splits off an Upgraded model, a new Leader and then the injured, each above those before it.
    in_order_of_leaving = survivors[::-1]
    in_order_of_leaving.sort(key=lambda one: (not one.upgraded, one.model == veteran.model))
    for survivor in in_order_of_leaving:
        if survivor.id == veteran.id:
            rest = survivor
            continue
        source = next((member for member in kin if left[member.id]), None)
        if source:
            count = min(survivor.count, left[source.id])
            left[source.id] -= count
            name = source.name if not left[source.id] and source.name != veteran.name else survivor.name
            piece = _with_both(army, veteran, source, survivor)
            became[source.id].insert(0, piece.but(id=survivor.id, name=name, count=count, parent=survivor.parent))
    for member in kin:
        if left[member.id]:
            remainder = _with_both(army, veteran, member, rest).but(count=left[member.id])
            if member.id != veteran.id:
                remainder = remainder.but(parent=veteran.id)
            became[member.id].insert(0, remainder)
    return became


def _with_both(army: ArmyList, then: Member, drafted: Member, now: Member) -> Member:
    """Return the drafted member with what battles have done to its veteran since."""
    raises = {}
    for stat in drafted.raises | now.raises:
        raised = drafted.raises.get(stat, 0) + now.raises.get(stat, 0) - then.raises.get(stat, 0)
        if raised > 0:
            raises[stat] = raised
    skills = {fold(skill.name): skill for skill in _merged(then.skills, drafted.skills, now.skills)}
    fields: dict[str, object] = {
        "items": _merged(then.items, drafted.items, now.items),
        "skills": list(skills.values()),
        "powers": list(dict.fromkeys(_merged(then.powers, drafted.powers, now.powers))),
        "injuries": _merged(then.injuries, drafted.injuries, now.injuries),
        "write_ins": _merged(then.write_ins, drafted.write_ins, now.write_ins),
        "raises": raises,
    }
    if now.notes != then.notes:
        lines = _merged(then.notes.splitlines(), drafted.notes.splitlines(), now.notes.splitlines())
        fields["notes"] = "\n".join(lines)[:LONGEST_NOTE]
    for field in ("model", "upgraded", "pack", "spared"):
        if getattr(now, field) != getattr(then, field):
            fields[field] = getattr(now, field)
    member = drafted.but(**fields)
    if now.model != then.model and army.datasheet(now.model).role == "leader":
        return changes.promoted(member, army, now.model)
    return member


def _merged(then: Sequence[T], drafted: Sequence[T], now: Sequence[T]) -> list[T]:
    """Return the drafted entries, less those that the veteran has lost since, and with those that it has gained."""
    merged = list(drafted)
    gained = list(now)
    for entry in then:
        if entry in gained:
            gained.remove(entry)
        elif entry in merged:
            merged.remove(entry)
    return merged + gained
