"""Edits that keep like models in one Pack: adding to it, swapping one of them, and merging two Packs."""

from pydantic import Field

from rosters.edits.base import EditError, MemberEdit, StaleEditError, known
from rosters.edits.members import AddMember, Remove, Resize
from rules.engine import packs
from rules.engine.army import ArmyList
from rules.engine.roster import MOST_MODELS, Count, Member, Roster

_LONGEST_IDS = 5000


class Enlist(AddMember):
    """Add a model to a plain Pack of its like, or else as a new member. It decides on arrival, so quick taps join."""

    op = "enlist"
    veterans: str = Field("", max_length=_LONGEST_IDS)  # ids of the Packs that take no recruits, with spaces between
    count: Count = 1

    def newcomer(self, roster: Roster, army: ArmyList) -> Member:
        member = super().newcomer(roster, army)
        return member if self.count == 1 else member.but(count=self.count)

    def apply(self, roster: Roster, army: ArmyList) -> Roster:
        known(army.catalogue.entries.models, self.model, "model")
        if not army.datasheet(self.model).stacks:
            if self.count > 1:
                raise EditError(f"This member is always a single {army.game.model}.")
            return super().apply(roster, army)
        newcomer = self.newcomer(roster, army)
        closed = self.veterans.split()
        members = list(roster.members)
        for index, member in enumerate(members):
            if member.model != newcomer.model or member.id in closed or member.count + self.count > MOST_MODELS:
                continue
            if member.but(id=newcomer.id, count=self.count) == newcomer:
                members[index] = member.but(count=member.count + self.count)
                return roster.but(members=members)
        return super().apply(roster, army)


class Replace(Enlist):
    """Take out one of a member's models, and enlist another in its place."""

    op = "replace"
    member: str

    def apply(self, roster: Roster, army: ArmyList) -> Roster:
        leaving = Remove(member=self.member).target(roster)
        smaller = one_fewer(leaving).apply(roster, army)
        swapped = super().apply(smaller, army)
        stayed = [member for member in swapped.members if smaller.member(member.id)]
        arrived = [member for member in swapped.members if not smaller.member(member.id)]
        place = roster.members.index(leaving)
        if leaving.count > 1:
            place += 1
        return swapped.but(members=(*stayed[:place], *arrived, *stayed[place:]))


def one_fewer(member: Member) -> MemberEdit:
    """Return the edit that takes one of the member's models out of the roster."""
    return Resize(member=member.id, by=-1) if member.count > 1 else Remove(member=member.id)


class Merge(MemberEdit):
    """Move the models and notes of some like Packs into this one."""

    op = "merge"
    others: str = Field(min_length=1, max_length=_LONGEST_IDS)  # their ids, with spaces between

    def apply(self, roster: Roster, army: ArmyList) -> Roster:
        for other_id in self.others.split():
            host = self.target(roster)
            other = Remove(member=other_id).target(roster)
            if not army.datasheet(host.model).stacks or not packs.may_merge(other, host):
                raise StaleEditError("Packs can merge only when their models are alike and unhurt.")
            roster = packs.joined(roster, other, host)
        return roster
