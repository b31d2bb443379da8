"""Edits that move members to and from the reserve. A member keeps its id, so a round trip is no change to a pool."""

from rosters.edits.base import Edit, EditError, MemberEdit, StaleEditError, new_member_id
from rules.engine.army import ArmyList
from rules.engine.roster import MOST_RESERVES, Member, Roster


class Reserve(MemberEdit):
    op = "reserve"

    def apply(self, roster: Roster, army: ArmyList) -> Roster:
        member = self.target(roster)
        if len(roster.reserves) >= MOST_RESERVES:
            raise EditError(f"The reserve holds {MOST_RESERVES} members at most. Bring one back, or remove one.")
        reserves = []
        for other in roster.reserves:  # A reopened battle can put a member back while its double waits here.
            reserves.append(other.but(id=new_member_id()) if other.id == member.id else other)
        members = [other for other in roster.members if other is not member]
        # Being spared from a cap is for those who stay: it must not come back with a member that was sold.
        return roster.but(members=members, reserves=(*reserves, member.but(spared=False)))


class BringBack(Edit):
    op = "bring-back"
    member: str

    def apply(self, roster: Roster, army: ArmyList) -> Roster:
        member, reserves = _taken_out(roster, self.member)
        member = member.but(id=new_member_id() if roster.member(member.id) else member.id, spared=False)
        if army.datasheet(member.model).role == "leader":
            return roster.but(members=(member, *roster.members), reserves=reserves)
        return roster.but(members=(*roster.members, member), reserves=reserves)


class RemoveReserve(Edit):
    op = "remove-reserve"
    member: str

    def apply(self, roster: Roster, army: ArmyList) -> Roster:
        _, reserves = _taken_out(roster, self.member)
        return roster.but(reserves=reserves)


def _taken_out(roster: Roster, member_id: str) -> tuple[Member, list[Member]]:
    """Return one of the reserves and the rest of them, or refuse if it has gone."""
    for member in roster.reserves:
        if member.id == member_id:
            return member, [other for other in roster.reserves if other is not member]
    raise StaleEditError("That member is no longer in reserve. The sheet is now up to date.")
