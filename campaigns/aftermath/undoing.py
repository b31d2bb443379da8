"""Taking an aftermath back out of a roster that may have been edited since."""

from collections import Counter
from typing import Any

from rules.engine.diff import original_member_id
from rules.engine.roster import Member, Roster

_IDENTITY = {"id", "name", "count", "parent"}  # A model that leaves its Pack has its own, and inherits the rest.


class TangledError(Exception):
    """A later change to this member cannot be told apart from what the aftermath did to it."""

    def __init__(self, member: Member) -> None:
        super().__init__(member.id)
        self.member = member


def undone(before: Roster, after: Roster, now: Roster, paid_for: bool) -> Roster:
    """Return `now` without the changes that led from `before` to `after`, but with every change made since.

    `paid_for` says that the later changes were approved, so that a model which returns must not share in them.
    """
    if now == after:
        return before
    earlier, recorded, current = _by_id(before), _by_id(after), _by_id(now)
    parents = {member.id: member.parent for member in now.members}
    members = []
    staying_apart = Counter[str]()  # by the Pack that they left
    for member in now.members:
        origin = recorded.get(original_member_id(member.id, parents, among=recorded))
        if origin is None:  # recruited since
            members.append(member)
        elif origin.id in earlier:
            members.append(_reverted(member, earlier[origin.id], origin))
        elif member != origin:  # split off by the aftermath, and changed since
            if origin.parent not in earlier:
                raise TangledError(member)
            members.append(_reverted(member, earlier[origin.parent], origin))
            staying_apart[origin.parent] += member.count

    for member in after.members:
        if member.id not in current and _must_remain(member, earlier.get(member.id), paid_for):
            raise TangledError(member)

    for place, old in enumerate(before.members):
        left = recorded[old.id].count if old.id in recorded else 0
        returning = old.count - left - staying_apart[old.id]
        if returning > 0 and left == 0:
            members.insert(place, old.but(count=returning))
        elif returning > 0:
            members = _with_models_back(members, old, returning, paid_for)
    return now.but(members=members)


def _by_id(roster: Roster) -> dict[str, Member]:
    return {member.id: member for member in roster.members}


def _must_remain(recorded: Member, old: Member | None, paid_for: bool) -> bool:
    """Tell whether undoing needs this member still to be in the roster."""
    if old is None or old.count != recorded.count:
        return True
    return paid_for and old != recorded


def _with_models_back(members: list[Member], old: Member, returning: int, paid_for: bool) -> list[Member]:
    """Return the members, with models added to the Pack that lost them."""
    rejoined = []
    for member in members:
        if member.id != old.id:
            rejoined.append(member)
        elif paid_for and (member.items, member.write_ins) != (old.items, old.write_ins):
            raise TangledError(member)
        else:
            rejoined.append(member.but(count=member.count + returning))
    return rejoined


def _reverted(member: Member, old: Member, recorded: Member) -> Member:
    """Return the member without what the aftermath did in turning `old` into `recorded`."""
    restored = {}
    for field in Member.model_fields.keys() - _IDENTITY:
        was, became = getattr(old, field), getattr(recorded, field)
        if was != became:
            restored[field] = _reverted_value(field, getattr(member, field), was, became)
    return member.but(**restored)


def _reverted_value(field: str, value: Any, was: Any, became: Any) -> Any:
    if value == became:
        return was
    if field == "notes":
        return value.replace(became.removeprefix(was), "", 1).strip()
    if field == "raises":
        return dict(Counter(value) + Counter(was) - Counter(became))
    if isinstance(value, tuple):
        gained = _without(became, was)
        lost = _without(was, became)
        return (*_without(value, gained), *lost)
    return value


def _without(entries: tuple[Any, ...], unwanted: tuple[Any, ...]) -> tuple[Any, ...]:
    """Return the entries, less one for each of the unwanted that is among them."""
    kept = list(entries)
    for entry in unwanted:
        if entry in kept:
            kept.remove(entry)
    return tuple(kept)
