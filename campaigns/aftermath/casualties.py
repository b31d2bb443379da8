"""A report's counts of casualties, set against the members whom an aftermath names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaigns.aftermath.telling import Fate
from campaigns.models import Side
from rules.engine.fielded import ResolvedMember


@dataclass(frozen=True)
class Casualties:
    killed: int = 0
    out_of_action: int = 0


def certain_casualties(side: Side, members: Sequence[ResolvedMember]) -> dict[str, Casualties]:
    """Return each member's casualties, by its id, if the report's counts can be read in only one way."""
    counted = [resolved for resolved in members if resolved.size]
    if any(resolved.size != resolved.member.count for resolved in counted):
        return {}  # A companion may have fallen in place of its master.
    size = sum(resolved.size for resolved in counted)
    if side.killed + side.out_of_action > size:
        return {}
    if len(counted) == 1:
        return {counted[0].member.id: Casualties(side.killed, side.out_of_action)}
    if side.killed == size:
        return {resolved.member.id: Casualties(killed=resolved.size) for resolved in counted}
    if side.out_of_action == size:
        return {resolved.member.id: Casualties(out_of_action=resolved.size) for resolved in counted}
    return {}


def difference(side: Side, members: Sequence[ResolvedMember], fates: Mapping[str, Fate]) -> str:
    """Return how the deaths and injuries differ from the report's casualties, or "" if they agree.

    Like a report, it leaves out whatever does not count towards the warband's size, such as a vehicle.
    """
    dead = 0
    injured = 0
    for resolved in members:
        fate = fates[resolved.member.id]
        entries = resolved.datasheet.entries
        if resolved.datasheet.model.size:
            dead += fate.dead - fate.rolled_dead
            injured += fate.injury_rolls or len(fate.injuries)
        for item, count in fate.dead_companions.items():
            companion = entries.items[item].companion
            if companion and entries.models[companion].size:
                dead += count
    if (dead, injured) == (side.killed, side.out_of_action):
        return ""
    return (
        f"The report has {side.killed} killed and {side.out_of_action} out of action, "
        f"but the aftermath has {dead} dead and {injured} injured."
    )
