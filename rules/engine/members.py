"""Resolving one member: what it holds, what it costs, and what is wrong with it on its own."""

from collections.abc import Set

from rules.engine import checks, injuries, profiles
from rules.engine.army import ArmyList
from rules.engine.datasheet import SKILL_TAG
from rules.engine.entries import BookEntry
from rules.engine.fielded import Holding, ResolvedMember
from rules.engine.names import fold
from rules.engine.roster import Member, Skill, WriteIn
from rules.engine.sheet import CardLine


def resolve(army: ArmyList, member: Member, equipment: Set[str] = frozenset()) -> ResolvedMember:
    """Work out a member's holdings, figures, cost and problems. `equipment` has the team's labels."""
    datasheet = army.datasheet(member.model, member.upgraded)
    resolved = ResolvedMember(member, datasheet, list(datasheet.kit), {*datasheet.kit_labels, *equipment})
    _take_items(resolved)
    if member.skills or member.powers or member.injuries:
        _take_records(resolved)
    # Most limits are about something that the member does not hold, and are passed over at once.
    lacks = resolved.labels.isdisjoint
    for limit, about in datasheet.equippers:
        if not (about and lacks(about)):
            limit.rule.equip(limit, resolved)
    _work_out_figures(resolved)
    _work_out_size_and_cost(army, resolved)
    checks.check_member(resolved)
    for limit, about in datasheet.checks:
        if not (about and lacks(about)):
            limit.rule.check_member(limit, resolved)
    return resolved


def _take_items(resolved: ResolvedMember) -> None:
    datasheet = resolved.datasheet
    for choice in resolved.member.items:
        offer = datasheet.offers.get(choice.item)
        if offer is None:
            refused = datasheet.holding(choice.item, "bought").but(state="not-offered", on=choice.on)
            resolved.refused.append(refused.line)
            continue
        if choice.on:
            target = datasheet.entries.items.get(choice.on)
            offer = offer.but(on=choice.on, detail=f"on {target.name if target else choice.on}")
        resolved.hold(offer)
    for held in list(resolved.holdings):
        if held.item and held.item.grants:
            datasheet.grant(resolved, held.item.grants)


def _take_records(resolved: ResolvedMember) -> None:
    member = resolved.member
    datasheet = resolved.datasheet
    for skill in member.skills:
        resolved.hold(_skill(resolved, skill))
    for key in member.powers:
        if key in datasheet.powers:
            resolved.hold(datasheet.powers[key])
        else:
            resolved.refused.append(datasheet.power(key).but(state="not-offered").line)
    if member.injuries:
        mended = _mended(resolved)
        suffered, _ = injuries.with_scars(member.injuries, member.write_ins)
        for injury, scar in suffered:
            line = CardLine(injury, injury, "injury", "recorded", detail=injuries.loss_in_words(scar))
            if fold(injury) in mended:
                line.state = "mended"
            resolved.hold(Holding(line, frozenset()))


def _mended(resolved: ResolvedMember) -> list[str]:
    """Return the folded names of the injuries that the member's items mend."""
    return [fold(held.item.mends) for held in resolved.holdings if held.item and held.item.mends]


def _write_ins_in_force(resolved: ResolvedMember) -> tuple[WriteIn, ...]:
    """Return the write-ins that change the member's figures. A mended injury lowers nothing."""
    member = resolved.member
    if not member.injuries:
        return member.write_ins
    mended = _mended(resolved)
    suffered, others = injuries.with_scars(member.injuries, member.write_ins)
    scars = [scar for injury, scar in suffered if scar and fold(injury) not in mended]
    return (*scars, *others)


def _skill(resolved: ResolvedMember, skill: Skill) -> Holding:
    """Return a recorded skill. One that the book knows keeps its own category, whichever the player chose."""
    datasheet = resolved.datasheet
    category = _category_as_spelt(datasheet.book, skill.category)
    matches = datasheet.army.catalogue.index(datasheet.entries.skills).in_book(skill.name, datasheet.book.key)
    if matches:
        known = matches[0]
        return datasheet.skill(known.key, "recorded").but(group=known.category or category, on=skill.name)
    line = CardLine(skill.name, skill.name, "skill", "recorded", category, on=skill.name)
    return Holding(line, frozenset([SKILL_TAG]))


def _category_as_spelt(book: BookEntry, typed: str) -> str:
    """Return the book's spelling of a skill category, or the typed one if the book lacks it."""
    for category in book.skill_categories:
        if fold(category) == fold(typed):
            return category
    return typed


def _work_out_figures(resolved: ResolvedMember) -> None:
    member = resolved.member
    datasheet = resolved.datasheet
    # Kit is in the profile already, and a second copy of anything adds nothing.
    items = {}
    for held in resolved.holdings:
        item = held.item
        if item and item.effects and item.key not in datasheet.model.kit:
            items[item.key] = item
    if member.write_ins:
        resolved.figures = profiles.figures(datasheet, member.raises, items.values(), _write_ins_in_force(resolved))
    elif items or member.raises:
        resolved.figures = datasheet.figures_with(tuple(member.raises.items()), tuple(items))
    else:
        resolved.figures = datasheet.figures


def _work_out_size_and_cost(army: ArmyList, resolved: ResolvedMember) -> None:
    member = resolved.member
    datasheet = resolved.datasheet
    size = datasheet.model.size
    points = datasheet.price.points or 0
    for held in resolved.holdings:
        points += held.line.points or 0
        if held.item and held.item.companion:
            size += datasheet.entries.models[held.item.companion].size
    resolved.size = size * member.count
    match army.book.total:
        case "points":
            for write_in in member.write_ins:
                points += write_in.points
            resolved.each = points
        case "selections":
            resolved.each = 0 if datasheet.role == "team" or datasheet.model.half else datasheet.model.weight
        case "levels":
            resolved.each = member.level
