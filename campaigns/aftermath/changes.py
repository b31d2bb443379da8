"""The changes to one member that only a battle can make. They are not `Edit`s, so the editor cannot send them."""

from rules.engine.army import ArmyList
from rules.engine.members import resolve
from rules.engine.roster import Member, WriteIn


def noted(member: Member, note: str) -> Member:
    return member.but(notes=f"{member.notes}\n{note}".strip())


def injured(member: Member, injury: str, lowers: str, pack: str = "") -> Member:
    """Return the member with an injury and any scar, counting with the Pack whose id is `pack`."""
    scars = [WriteIn(name=injury, profile={lowers: -1})] if lowers else []
    return member.but(injuries=(*member.injuries, injury), write_ins=(*member.write_ins, *scars), pack=pack)


def spared(member: Member) -> Member:
    return member.but(spared=True)


def promoted(member: Member, army: ArmyList, leader: str) -> Member:
    """Return the member as a Leader, less the wargear that a Leader cannot have and any raise past the ceiling."""
    datasheet = army.datasheet(leader)
    ceiling = army.book.ceiling
    raises = {}
    for stat, raised in member.raises.items():
        room = raised if ceiling is None else ceiling - datasheet.profile.get(stat, 0)
        if room > 0:
            raises[stat] = min(raised, room)
    items = [choice for choice in member.items if choice.item in datasheet.offers]
    member = member.but(model=leader, upgraded=False, pack="", spared=False, items=items, raises=raises)

    def faults(candidate: Member) -> int:
        return sum(problem.excess for problem in resolve(army, candidate).problems)

    for index in reversed(range(len(member.items))):
        lighter = member.but(items=member.items[:index] + member.items[index + 1 :])
        if faults(lighter) < faults(member):
            member = lighter
    return member
