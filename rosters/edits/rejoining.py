"""The edit that puts a split-off member back in its Pack."""

from rosters.edits.base import MemberEdit, StaleEditError
from rules.engine import packs
from rules.engine.army import ArmyList
from rules.engine.roster import Roster


class Rejoin(MemberEdit):
    op = "rejoin"

    def apply(self, roster: Roster, army: ArmyList) -> Roster:
        member = self.target(roster)
        host = packs.pack_to_rejoin(roster, member)
        if host is None or not army.datasheet(member.model).stacks:
            raise StaleEditError("A model can rejoin its Pack only when their wargear, raises and injuries are alike.")
        return packs.joined(roster, member, host)
