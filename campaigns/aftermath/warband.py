"""A warband's veterans and its player's draft, changed in step so that the difference between them stays the same."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from pydantic import ValidationError

from rosters.edits import EditError
from rosters.edits.base import new_member_id
from rules.engine.diff import original_member_id
from rules.engine.packs import recounted
from rules.engine.roster import Member, Roster

Alter = Callable[[Member], Member]


def _swap(roster: Roster, member_id: str, *members: Member) -> Roster:
    """Return the roster with these members in the place of one."""
    swapped: list[Member] = []
    for member in roster.members:
        if member.id == member_id:
            swapped.extend(members)
        else:
            swapped.append(member)
    return roster.but(members=swapped)


def with_first(roster: Roster, member_id: str) -> Roster:
    """Return the roster with this member, if it has it, at the top."""
    return roster.but(members=sorted(roster.members, key=lambda member: member.id != member_id))


def _less(member: Member, models: int) -> list[Member]:
    """Return what is left of the member without so many models: itself, or nothing."""
    return [recounted(member, member.count - models)] if member.count > models else []


@dataclass
class Warband:
    """The veterans and the draft. Its methods take a member's id among the veterans."""

    veterans: Roster
    draft: Roster

    def veteran(self, member_id: str) -> Member:
        return next(member for member in self.veterans.members if member.id == member_id)

    def alter(self, member_id: str, change: Alter) -> None:
        kin = self._in_draft(member_id)
        self.veterans = _swap(self.veterans, member_id, change(self.veteran(member_id)))
        for member in kin:
            with suppress(EditError, ValidationError):  # the draft has moved on, and this no longer applies to it
                self.draft = _swap(self.draft, member.id, change(member))

    def bury(self, member_id: str, models: int) -> None:
        kin = self._in_draft(member_id)
        self.veterans = _swap(self.veterans, member_id, *_less(self.veteran(member_id), models))
        for member in kin:
            self.draft = _swap(self.draft, member.id, *_less(member, models))
            models = max(models - member.count, 0)

    def put_first(self, member_id: str) -> None:
        self.veterans = with_first(self.veterans, member_id)
        self.draft = with_first(self.draft, member_id)

    def single_out(self, member_id: str) -> str:
        """Return the id, in both rosters, of one model of the member, splitting it off if it is one of several."""
        veteran = self.veteran(member_id)
        kin = self._in_draft(member_id)
        if veteran.count == 1:
            if kin and kin[0].count > 1:  # the draft's recruits stay a Pack
                recruits = kin[0].but(id=new_member_id(), count=kin[0].count - 1, name="", parent="", pack="")
                self.draft = _swap(self.draft, kin[0].id, kin[0].but(count=1), recruits)
            return member_id
        one = {"id": new_member_id(), "count": 1, "parent": member_id}
        self.veterans = _swap(self.veterans, member_id, *_less(veteran, 1), veteran.but(name="", **one))
        if kin:
            pack = kin[0]
            name = pack.name if pack.count == 1 and pack.name != veteran.name else ""
            self.draft = _swap(self.draft, pack.id, *_less(pack, 1), pack.but(name=name, **one))
        return str(one["id"])

    def _in_draft(self, member_id: str) -> list[Member]:
        """Return the member in the draft, then any that the draft has split from it.

        Each of those is made its direct child, so that none is orphaned when one between them goes.
        """
        veteran_ids = {member.id for member in self.veterans.members}
        model = self.veteran(member_id).model
        parents = {member.id: member.parent for member in self.draft.members}
        kin = []
        for member in self.draft.members:
            if member.model == model and original_member_id(member.id, parents, among=veteran_ids) == member_id:
                kin.append(member if member.id == member_id else member.but(parent=member_id))
        for member in kin:
            self.draft = _swap(self.draft, member.id, member)
        return sorted(kin, key=lambda member: member.id != member_id)
