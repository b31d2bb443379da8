"""The points pool: what a roster that has fought may spend, and what its changes cost."""

from collections.abc import Iterable, Iterator, Sequence

from rules.engine.diff import Change
from rules.engine.diff import changes as changes_between
from rules.engine.fielded import ResolvedMember
from rules.engine.fields import Frozen
from rules.engine.kinds.base import RosterTally
from rules.engine.kinds.campaigning import LockedRule
from rules.engine.roster import Roster
from rules.engine.sheet import Card, Problem, Sheet
from rules.engine.wording import counted

OVERSPEND = "pool:"  # the id of its problem


class Pool(Frozen):
    veterans: Roster  # as last approved, with what battles have done since
    balance: int
    refund: int = 0  # per cent

    def cost(self, change: Change) -> int:
        """Return what the change takes from the pool. A refund is negative, and rounded down."""
        if change.points > 0:
            return change.points
        refund = abs(change.points) * self.refund // 100
        return -refund

    def outlay(self, changes: Iterable[Change]) -> int:
        return sum(map(self.cost, changes))

    def check(self, muster: RosterTally, veterans: Sequence[ResolvedMember], changes: Sequence[Change]) -> None:
        """Check the changes against the pool, in place of the points limit. A pool in debt allows free ones."""
        outlay = self.outlay(changes)
        funds = max(self.balance, 0)
        muster.limit = muster.points + funds - outlay
        if outlay > funds:
            excess = outlay - funds
            message = (
                f"These changes cost {counted(outlay, 'point')}, and the pool holds {self.balance}. "
                f"Take back {counted(excess, 'point')} of what you have bought."
            )
            muster.problems.append(Problem("pool", "points", message, excess=excess))
        if muster.army.key != self.veterans.army_list:
            message = "This is not the list that the warband has fought with. Go back to the approved roster."
            muster.problems.append(Problem("same-list", "not-offered", message))
        muster.problems += _recruits_in_old_packs(muster, changes)
        for limit, rule in muster.army.of_kind(LockedRule):
            muster.problems += rule.check_changes(limit, veterans, muster.members, changes)


def _recruits_in_old_packs(tally: RosterTally, changes: Sequence[Change]) -> Iterator[Problem]:
    names = {member.member.id: member.name for member in tally.members}
    for change in changes:
        if change.kind == "model" and change.by > 0 and change.was:
            message = (
                f"Recruits join as a new Pack, and {names[change.member]} has grown by {change.by}. "
                f"Take {change.by} out, and add a new Pack."
            )
            yield Problem("recruits", "conflict", message, change.member, change.member, change.by)


def unearned(veterans: Sheet, draft: Sheet) -> list[str]:
    """Return a warning for the reviewer about each gain that no advance paid for, and each injury that has gone."""
    flags = []
    for change in changes_between(veterans, draft):
        before = veterans.card(change.was)
        after = draft.card(change.member)
        if change.kind in ("raise", "skill", "power", "upgrade") and change.by > 0:
            flags.append(f"No advance paid for this: {change.text}")
        elif change.kind == "write-in" and change.by > 0:
            flags.append(f"New write-in: {change.text}")
        elif change.kind in ("injury", "write-in") and change.by < 0 and before and change.key in _harms(before):
            flags.append(f"An injury has vanished: {change.key} on {change.who}")
        elif change.kind == "injury" and change.by > 0 and after and (after.parent or after.pack):
            flags.append(f"No battle gave this, and it may make two Packs count as one: {change.text}")
        elif change.kind == "model" and change.by > 0 and after:
            flags += [f"No advance paid for this: {gain} on the recruit {after.name}" for gain in _gains(after)]
            flags += [f"New write-in: {write_in.name} on the recruit {after.name}" for write_in in after.write_ins]
        elif change.kind == "model" and change.by < 0 and before:
            flags += [f"An injury has vanished: {harm}, with the sale of {before.name}" for harm in _harms(before)]
    return flags


def _gains(card: Card) -> list[str]:
    """Return what the member has that takes an advance."""
    gains = []
    if card.role == "upgraded":
        gains.append("Upgraded")
    for stat, by in card.raises.items():
        if by:
            gains.append(f"+{by} {stat}")
    if card.pack not in ("", card.id) or (card.parent and _harms(card)):
        gains.append("a place in another Pack")
    gains += [line.name for line in card.lines if line.chosen and line.kind in ("skill", "power")]
    return gains


def _harms(card: Card) -> list[str]:
    """Return the member's injuries, and its write-ins that lower a statistic."""
    harms = [line.key for line in card.lines if line.kind == "injury"]
    for write_in in card.write_ins:
        lowest = min(write_in.profile.values(), default=0)
        if lowest < 0:
            harms.append(write_in.name)
    return harms
