"""Which Packs could be merged into one."""

from rosters.edits.joining import Merge
from rules.engine import packs
from rules.engine.diff import original_member_id
from rules.engine.judge import JudgedRoster
from rules.engine.roster import Member


def veteran_ids(judged: JudgedRoster) -> list[str]:
    """Return the ids of the members that have fought, or were split from one that has. They take in nobody."""
    if judged.terms.pool is None:
        return []
    fought = {member.id for member in judged.terms.pool.veterans.members}
    parents = {member.id: member.parent for member in judged.roster.members}
    return [member_id for member_id in parents if original_member_id(member_id, parents, fought) in fought]


def like_packs(judged: JudgedRoster, host: Member) -> list[Member]:
    """Return the Packs that could merge into this one."""
    closed = veteran_ids(judged)
    if host.id in closed or not judged.army.datasheet(host.model).stacks:
        return []
    return [other for other in judged.roster.members if other.id not in closed and packs.may_merge(other, host)]


def merge_of(host: Member, others: list[Member]) -> Merge:
    return Merge(member=host.id, others=" ".join(other.id for other in others))


def merges(judged: JudgedRoster) -> list[Merge]:
    """Return, for each set of like Packs, the merge of them all and then that of each alone."""
    found = []
    placed: set[str] = set()
    # A named Pack can take in an unnamed one, but not the other way round.
    for host in sorted(judged.roster.members, key=lambda member: not member.name):
        others = [] if host.id in placed else like_packs(judged, host)
        placed.update(other.id for other in others)
        if others:
            found.append(merge_of(host, others))
        if len(others) > 1:
            found += [merge_of(host, [other]) for other in others]
    return found
