"""Edits to who is in the roster."""

from rosters.edits.base import Edit, EditError, MemberEdit, StaleEditError, Step, known, new_member_id, unless_overtaken
from rules.engine.army import ArmyList
from rules.engine.entries import ModelEntry
from rules.engine.packs import recounted
from rules.engine.roster import Choice, Label, Member, Note, Roster


class AddMember(Edit):
    op = "add"
    model: str
    items: str = ""  # a loadout's keys, with spaces between

    def apply(self, roster: Roster, army: ArmyList) -> Roster:
        member = self.newcomer(roster, army)
        if army.catalogue.entries.models[member.model].role == "leader":
            return roster.but(members=(member, *roster.members))
        return roster.but(members=(*roster.members, member))

    def newcomer(self, roster: Roster, army: ArmyList) -> Member:
        """Return the model as a member of its own."""
        model = known(army.catalogue.entries.models, self.model, "model")
        items = loadout_named(model, self.items) if self.items else _starting_loadout(model, roster)
        return Member(id=new_member_id(), model=model.key, items=items)


def loadout_named(model: ModelEntry, keys: str) -> tuple[Choice, ...]:
    """Return the model's loadout that has these keys, with spaces between, or refuse the edit."""
    by_keys = {" ".join(loadout): loadout for loadout in model.loadouts}
    return _as_choices(known(by_keys, keys, "loadout"))


def _starting_loadout(model: ModelEntry, roster: Roster) -> tuple[Choice, ...]:
    """Return the model's first loadout that no member of its type has, or else its first."""
    if not model.loadouts:
        return ()
    taken = [set(member.items) for member in roster.members if member.model == model.key]
    for keys in model.loadouts:
        if set(_as_choices(keys)) not in taken:
            return _as_choices(keys)
    return _as_choices(model.loadouts[0])


def _as_choices(keys: tuple[str, ...]) -> tuple[Choice, ...]:
    return tuple(Choice(item=key) for key in keys)


class Remove(MemberEdit):
    op = "remove"

    def change(self, member: Member, army: ArmyList) -> list[Member]:
        return []


class Duplicate(MemberEdit):
    op = "duplicate"

    def change(self, member: Member, army: ArmyList) -> list[Member]:
        return [member, member.but(id=new_member_id(), name="", parent="", pack="", spared=False)]


class Move(MemberEdit):
    op = "move"
    by: Step

    def apply(self, roster: Roster, army: ArmyList) -> Roster:
        members = list(roster.members)
        index = members.index(self.target(roster))
        members.insert(max(index + self.by, 0), members.pop(index))
        return roster.but(members=members)


class Resize(MemberEdit):
    op = "resize"
    by: Step

    def change(self, member: Member, army: ArmyList) -> Member:
        if member.upgraded or army.datasheet(member.model).role != "pack":
            raise EditError(f"This member is always a single {army.game.model}.")
        if member.count + self.by < 1:
            raise EditError(f"That is the last {army.game.model}. Use Remove to take it out.")
        return recounted(member, member.count + self.by)


def split_one_off(member: Member) -> list[Member]:
    """Return the rest of a Pack, then one of its models. A Pack of one is returned alone."""
    if member.count == 1:
        return [member]
    one = member.but(id=new_member_id(), count=1, name="", parent=member.id, pack="", spared=False)
    if one.injuries:  # They did not split it off, so it is a Pack of its own.
        one = one.but(pack=one.id)
    return [recounted(member, member.count - 1), one]


class Split(MemberEdit):
    op = "split"

    def change(self, member: Member, army: ArmyList) -> list[Member]:
        if member.count == 1:
            raise StaleEditError(f"There is only one {army.game.model} here, so none to split off.")
        return split_one_off(member)


class Upgrade(MemberEdit):
    """Take one model out of a Pack and upgrade it. Its raises shrink by what the new profile adds."""

    op = "upgrade"

    def change(self, member: Member, army: ArmyList) -> list[Member]:
        if member.upgraded:
            raise StaleEditError("That model is already Upgraded.")
        if army.datasheet(member.model).role != "pack":
            raise EditError("This member is not in a Pack, so it cannot be Upgraded.")
        before = army.datasheet(member.model, upgraded=False).profile
        after = army.datasheet(member.model, upgraded=True).profile
        raises = {}
        for stat, raised in member.raises.items():
            gained = after.get(stat, 0) - before.get(stat, 0)
            if raised > gained:
                raises[stat] = raised - gained
        *rest, one = split_one_off(member)
        return [*rest, one.but(upgraded=True, raises=raises)]


class Downgrade(MemberEdit):
    op = "downgrade"

    def change(self, member: Member, army: ArmyList) -> Member:
        return member.but(upgraded=False)


class NameMember(MemberEdit):
    op = "name"
    name: Label
    was: str | None = None

    def change(self, member: Member, army: ArmyList) -> Member:
        return member.but(name=unless_overtaken(member.name, self.was, self.name, "name"))


class WriteNotes(MemberEdit):
    op = "notes"
    notes: Note
    was: str | None = None

    def change(self, member: Member, army: ArmyList) -> Member:
        return member.but(notes=unless_overtaken(member.notes, self.was, self.notes.strip(), "notes"))
