"""Edits to what a member has learned and suffered."""

from rosters.edits.base import EditError, MemberEdit, StaleEditError, Step, known, without
from rosters.edits.lapsing import without_lapsed_choices
from rules.engine.army import ArmyList
from rules.engine.injuries import without_spare_scars
from rules.engine.kinds.ranks import CommandRule
from rules.engine.roster import Amount, Member, Roster, Skill, Title


class LearnSkill(MemberEdit):
    op = "learn"
    category: Title
    name: Title

    def change(self, member: Member, army: ArmyList) -> Member:
        return member.but(skills=(*member.skills, Skill(category=self.category, name=self.name)))


class ForgetSkill(MemberEdit):
    op = "forget"
    name: str

    def apply(self, roster: Roster, army: ArmyList) -> Roster:
        return without_lapsed_choices(roster, super().apply(roster, army), army, self.member)

    def change(self, member: Member, army: ArmyList) -> Member:
        return member.but(skills=without(member.skills, lambda skill: skill.name == self.name, "skill"))


class LearnPower(MemberEdit):
    op = "learn-power"
    power: str

    def change(self, member: Member, army: ArmyList) -> Member:
        known(army.catalogue.entries.powers, self.power, "power")
        return member.but(powers=(*member.powers, self.power))


class ForgetPower(MemberEdit):
    op = "forget-power"
    power: str

    def change(self, member: Member, army: ArmyList) -> Member:
        return member.but(powers=without(member.powers, lambda key: key == self.power, "power"))


class Injure(MemberEdit):
    op = "injure"
    name: Title

    def change(self, member: Member, army: ArmyList) -> Member:
        return member.but(injuries=(*member.injuries, self.name))


class Heal(MemberEdit):
    op = "heal"
    name: str

    def change(self, member: Member, army: ArmyList) -> Member:
        healed = member.but(injuries=without(member.injuries, lambda injury: injury == self.name, "injury"))
        return without_spare_scars(member, healed)


class Raise(MemberEdit):
    op = "raise"
    stat: str
    by: Step

    def change(self, member: Member, army: ArmyList) -> Member:
        if self.stat not in member.raises and all(stat.name != self.stat for stat in army.book.stats):
            raise EditError("That is not a statistic in this game.")
        raises = {**member.raises, self.stat: member.raises.get(self.stat, 0) + self.by}
        if raises[self.stat] < 0:
            raise StaleEditError(f"{self.stat} has no raise left to take back.")
        return member.but(raises={stat: raised for stat, raised in raises.items() if raised})


class SetLevel(MemberEdit):
    op = "level"
    level: Amount

    def change(self, member: Member, army: ArmyList) -> Member:
        return member.but(level=self.level)


class Appoint(MemberEdit):
    """Give the member a command, or take it away if `command` is blank."""

    op = "command"
    command: str = ""

    def change(self, member: Member, army: ArmyList) -> Member:
        if self.command:
            commands = {rule.command: rule for _, rule in army.of_kind(CommandRule)}
            known(commands, self.command, "command")
        return member.but(command=self.command)
