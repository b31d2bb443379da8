"""Edits to what a member has bought."""

from typing import Any

from pydantic import model_validator

from rosters.edits.base import EditError, MemberEdit, known, without
from rosters.edits.lapsing import without_lapsed_choices
from rosters.edits.members import loadout_named, split_one_off
from rules.engine.army import ArmyList
from rules.engine.roster import Amount, Change, Choice, Label, Member, Note, Roster, Title, WriteIn


class Buy(MemberEdit):
    op = "buy"
    reaches_team = True
    item: str
    on: Label = ""
    for_one: bool = False  # split one model off the Pack, and buy for it alone

    def change(self, member: Member, army: ArmyList) -> list[Member]:
        items = army.catalogue.entries.items
        known(items, self.item, "item")
        if self.on and all(write_in.name != self.on for write_in in member.write_ins):
            known(items, self.on, "weapon")
        *rest, buyer = split_one_off(member) if self.for_one else [member]
        return [*rest, buyer.but(items=(*buyer.items, Choice(item=self.item, on=self.on)))]


class Drop(MemberEdit):
    op = "drop"
    reaches_team = True
    item: str
    on: str = ""

    def apply(self, roster: Roster, army: ArmyList) -> Roster:
        return without_lapsed_choices(roster, super().apply(roster, army), army, self.member)

    def change(self, member: Member, army: ArmyList) -> Member:
        kept = without(member.items, lambda choice: choice.item == self.item and choice.on == self.on, "item")
        return member.but(items=kept)


class AddWriteIn(MemberEdit):
    op = "write-in"
    name: Title
    points: Amount = 0
    text: Note = ""
    profile: dict[str, Change] = {}

    @model_validator(mode="before")
    @classmethod
    def _from_form(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """Drop a form's blank fields, and gather those such as `profile.WS` into `profile`."""
        filled = {}
        profile = {}
        for name, value in fields.items():
            if value == "" and name != "name":
                continue
            filled[name] = value
            if name.startswith("profile."):
                profile[name.removeprefix("profile.")] = value
        return {"profile": profile, **filled}

    def change(self, member: Member, army: ArmyList) -> Member:
        unknown = self.profile.keys() - {stat.name for stat in army.book.stats}
        if unknown:
            raise EditError(f"{min(unknown)} is not a statistic in this game.")
        profile = {stat: change for stat, change in self.profile.items() if change}
        write_in = WriteIn(name=self.name, points=self.points, text=self.text.strip(), profile=profile)
        return member.but(write_ins=(*member.write_ins, write_in))


class EraseWriteIn(MemberEdit):
    op = "erase"
    name: str
    points: int

    def change(self, member: Member, army: ArmyList) -> Member:
        def matches(write_in: WriteIn) -> bool:
            return write_in.name == self.name and write_in.points == self.points

        return member.but(write_ins=without(member.write_ins, matches, "write-in"))


class ChooseLoadout(MemberEdit):
    op = "loadout"
    items: str  # its keys, with spaces between

    def change(self, member: Member, army: ArmyList) -> Member:
        model = army.datasheet(member.model).model
        chosen = loadout_named(model, self.items)
        in_any_loadout = set[str]().union(*model.loadouts)
        kept = [choice for choice in member.items if choice.item not in in_any_loadout]
        return member.but(items=(*chosen, *kept))
