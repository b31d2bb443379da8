"""Recorded choices that go with what they were made for, as a pair of grenades goes with the grenades."""

from rules.engine.army import ArmyList
from rules.engine.judge import JudgedRoster
from rules.engine.kinds.choices import ChoiceRule
from rules.engine.roster import TEAM, Roster


def without_lapsed_choices(before: Roster, after: Roster, army: ArmyList, member_id: str) -> Roster:
    """Return the edited roster, without the choices that the edit has left this member no right to at all."""
    rules = {limit.key: rule for limit, rule in army.of_kind(ChoiceRule) if rule.when or rule.holding}
    member = after.member(member_id)
    if not rules or member is None:
        return after
    offers = army.datasheet(member.model, member.upgraded).offers
    held_labels = set[str]().union(*(offers[choice.item].labels for choice in member.items if choice.item in offers))
    if all(held_labels.isdisjoint(rule.having) for rule in rules.values()):
        return after  # Most edits end here, and are not judged twice.

    was = JudgedRoster.of(army.catalogue, before)
    now = was.after_edit(after)
    resolved = now.fielded(member_id)
    assert resolved
    lapsed: set[str] = set()
    for problem in now.worse_than(was):
        if problem.rule in rules and (problem.member or TEAM) == member_id:
            chosen = [held.line.key for held in rules[problem.rule].held(resolved) if held.line.chosen]
            if problem.excess == len(chosen):  # If some may stay, the player says which.
                lapsed.update(chosen)
    kept = tuple(choice for choice in member.items if choice.item not in lapsed)
    if member_id == TEAM:
        return after.but(equipment=kept)
    return after.but(members=[other.but(items=kept) if other is member else other for other in after.members])
