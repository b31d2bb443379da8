"""Injuries that lower a statistic. A roster keeps the loss as a free write-in of the injury's name: its scar."""

from collections.abc import Sequence

from rules.engine.roster import Member, WriteIn


def with_scars(
    injuries: Sequence[str], write_ins: Sequence[WriteIn]
) -> tuple[list[tuple[str, WriteIn | None]], tuple[WriteIn, ...]]:
    """Return each injury with its scar if it has one, and then the write-ins that are no injury's."""
    others = list(write_ins)
    paired = []
    for injury in injuries:
        scar = next((write_in for write_in in others if _is_scar_of(injury, write_in)), None)
        if scar:
            others.remove(scar)
        paired.append((injury, scar))
    return paired, tuple(others)


def _is_scar_of(injury: str, write_in: WriteIn) -> bool:
    only_lowers = max(write_in.profile.values(), default=0) < 0
    return write_in.name == injury and only_lowers and not write_in.points and not write_in.text


def own_write_ins(member: Member) -> tuple[WriteIn, ...]:
    """Return the member's write-ins, less its scars."""
    if not (member.injuries and member.write_ins):
        return member.write_ins
    return with_scars(member.injuries, member.write_ins)[1]


def loss_in_words(scar: WriteIn | None) -> str:
    """Return what an injury lowers, such as "−1 T", or "" if it lowers nothing."""
    if scar is None:
        return ""
    return ", ".join(f"−{-change} {stat}" for stat, change in sorted(scar.profile.items()))


def without_spare_scars(before: Member, healed: Member) -> Member:
    """Return the healed member, less the scar of any injury that it has lost."""
    write_ins = list(healed.write_ins)
    spare = list(own_write_ins(healed))
    for write_in in own_write_ins(before):
        spare.remove(write_in)
    for scar in spare:
        write_ins.remove(scar)
    return healed.but(write_ins=write_ins)
