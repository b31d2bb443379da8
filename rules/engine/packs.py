"""Packs that injuries have split: which members count as one Pack, and which may be one member again."""

from collections import Counter
from collections.abc import Sequence

from rules.engine.fielded import ResolvedMember
from rules.engine.roster import Member, Roster
from rules.engine.sheet import Card


def pack_of(member: Member) -> str:
    """Return the id of the Pack that the member counts with, which may have died out. It is usually its own."""
    if not member.injuries:
        return member.id
    if member.pack:
        return member.pack
    # An injury recorded by hand, or by release 0.1.0, names no Pack.
    return member.parent if member.parent and member.count == 1 else member.id


def recounted(member: Member, count: int) -> Member:
    """Return the member with so many models, still counting with the same Pack."""
    if member.injuries and member.parent:
        return member.but(count=count, pack=pack_of(member))
    return member.but(count=count)


def by_pack(members: Sequence[ResolvedMember]) -> list[list[ResolvedMember]]:
    """Group the members that count as one Pack, the original first. Anyone who is in no Pack stands alone."""
    groups: dict[tuple[str, str], list[ResolvedMember]] = {}
    for resolved in members:
        member = resolved.member
        key = (pack_of(member), member.model) if resolved.datasheet.role == "pack" else (member.id, "")
        group = groups.setdefault(key, [])
        group.insert(0 if member.id == key[0] else len(group), resolved)
    return list(groups.values())


def related(one: Member | Card, other: Member | Card) -> bool:
    """Tell whether one was split from the other, or both from the same Pack."""
    shared = {one.id, one.pack, one.parent} & {other.id, other.pack, other.parent}
    return one.id != other.id and one.model == other.model and bool(shared - {""})


def _alike(one: Member, other: Member) -> bool:
    """Tell whether two members are of the same models, whatever their names and notes."""
    for field in ("items", "skills", "powers", "injuries", "write_ins"):
        if Counter(map(repr, getattr(one, field))) != Counter(map(repr, getattr(other, field))):
            return False
    same_figures = (one.raises, one.level, one.command) == (other.raises, other.level, other.command)
    return same_figures and not one.upgraded and not other.upgraded


def may_merge(member: Member, host: Member) -> bool:
    """Tell whether the member's models could move to another Pack, and lose no name, injury or exemption."""
    if member.id == host.id or member.model != host.model or member.name not in ("", host.name):
        return False
    return not (member.injuries or member.spared or host.spared) and _alike(member, host)


def pack_to_rejoin(roster: Roster, member: Member) -> Member | None:
    """Return the Pack that a split-off member is like, and so may rejoin. The one that it came from is preferred."""
    if not member.parent and member.pack in ("", member.id):
        return None
    hosts = []
    for other in roster.members:
        if related(member, other) and other.parent != member.id and _alike(member, other):
            hosts.append(other)
    hosts.sort(key=lambda host: host.id not in (member.pack, member.parent))
    return hosts[0] if hosts else None


def joined(roster: Roster, member: Member, host: Member) -> Roster:
    """Return the roster with the member's models and notes in `host`, which takes over any that count with it."""
    members = []
    for other in roster.members:
        if other.id == host.id:
            notes = host.notes if member.notes in host.notes else f"{host.notes}\n{member.notes}".strip()
            members.append(recounted(host, host.count + member.count).but(notes=notes))
        elif other.id != member.id:
            members.append(other.but(pack=pack_of(host)) if pack_of(other) == member.id else other)
    return roster.but(members=members)


def before_rejoining(veterans: Roster, draft: Roster) -> tuple[Roster, list[str]]:
    """Return the draft with each veteran that has rejoined a Pack split off again, and those veterans' ids."""
    gone = [veteran for veteran in veterans.members if draft.member(veteran.id) is None]
    members = []
    parted = []
    for member in draft.members:
        was = veterans.member(member.id)
        grown = member.count - was.count if was else 0
        leavers = []
        for veteran in gone:
            if was and veteran.id not in parted and veteran.count <= grown and related(veteran, was):
                own = veteran.model_dump(include={"id", "name", "count", "notes", "parent", "pack", "spared"})
                leavers.append(member.but(**own))
                parted.append(veteran.id)
                grown -= veteran.count
        members.append(member.but(count=was.count + grown) if was and leavers else member)
        members += leavers
    return draft.but(members=members), parted


def rejoining(roster: Roster, member_ids: Sequence[str]) -> Roster:
    """Return the roster with each of these members back in its Pack, if both still stand and are alike."""
    for member_id in member_ids:
        member = roster.member(member_id)
        host = pack_to_rejoin(roster, member) if member else None
        if member and host:
            roster = joined(roster, member, host)
    return roster
