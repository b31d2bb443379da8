"""Running the limits on a whole roster. When only a member's gear changes, most keep their findings."""

from operator import attrgetter

from rules.engine.kinds.base import RosterTally
from rules.engine.kinds.counts import PointsRule
from rules.engine.roster import Member

_all_but_items = attrgetter(*(Member.model_fields.keys() - {"items"}))


def check_limits(tally: RosterTally, earlier: RosterTally | None, has_pool: bool) -> None:
    """Add every limit's findings to the tally. `earlier` is the tally before an edit, with the same team equipment."""
    changed = _changed_gear(earlier, tally) if earlier else None
    gauges, problems, reminders = tally.gauges, tally.problems, tally.reminders
    for limit in tally.army.roster_limits:
        if has_pool and isinstance(limit.rule, PointsRule):
            continue
        in_view = tally.army.gear_in_view[limit.key]
        if earlier and changed is not None and in_view is not None and in_view.isdisjoint(changed):
            found = earlier.findings[limit.key]
            gauges += found[0]
            problems += found[1]
            reminders += found[2]
        else:
            had = len(gauges), len(problems), len(reminders)
            limit.rule.check_roster(limit, tally)
            found = gauges[had[0] :], problems[had[1] :], reminders[had[2] :]
        tally.findings[limit.key] = found


def _changed_gear(before: RosterTally, after: RosterTally) -> set[str] | None:
    """Return the labels of the holdings that came or went, or None if the members differ in any other way."""
    if len(before.members) != len(after.members):
        return None
    labels: set[str] = set()
    for old, new in zip(before.members, after.members, strict=True):
        if old is new:
            continue
        if old.size != new.size or _all_but_items(old.member) != _all_but_items(new.member):
            return None
        moved = new.holdings[len(old.holdings) :]
        if old.holdings + moved != new.holdings:  # Something went or changed, besides what was added at the end.
            moved = old.holdings + new.holdings
        for held in moved:
            labels |= held.labels
    return labels
