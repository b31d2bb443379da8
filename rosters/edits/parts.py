"""The edit that changes a loadout by one of its parts."""

from rosters.edits.base import EditError, MemberEdit
from rosters.edits.wargear import ChooseLoadout
from rules.engine.army import ArmyList
from rules.engine.entries import ModelEntry
from rules.engine.roster import Member


class ChoosePart(MemberEdit):
    """Take the loadout that has this item and changes least. It decides on arrival, so quick taps add up."""

    op = "loadout-part"
    item: str

    def change(self, member: Member, army: ArmyList) -> Member:
        carried = {choice.item for choice in member.items}
        keys = nearest_loadout(army.datasheet(member.model).model, carried, self.item)
        return ChooseLoadout(member=member.id, items=" ".join(keys)).change(member, army)


def nearest_loadout(model: ModelEntry, carried: set[str], item: str) -> tuple[str, ...]:
    """Return the loadout with this item that keeps most of what is carried, or refuse the edit."""
    having = [keys for keys in model.loadouts if item in keys]
    if not having:
        raise EditError("That is in none of this model's loadouts. Reload the page and try again.")
    return min(having, key=lambda keys: (len(carried.difference(keys)), len(keys)))
