"""Every change that a player can make to a roster: small, typed, relative, and addressed by id."""

from rosters.edits import joining, members, parts, records, rejoining, reserves, roster, series, travel, wargear
from rosters.edits.base import Edit, EditError, StaleEditError, parse
from rules.engine.sheet import CardLine

__all__ = [
    "Edit",
    "EditError",
    "StaleEditError",
    "joining",
    "members",
    "parse",
    "parts",
    "records",
    "rejoining",
    "reserves",
    "roster",
    "series",
    "taking_off",
    "travel",
    "wargear",
]


def taking_off(line: CardLine, member: str) -> Edit:
    """Return the edit that takes a chosen line off a card."""
    match line.kind:
        case "item":
            return wargear.Drop(member=member, item=line.key, on=line.on)
        case "skill":
            return records.ForgetSkill(member=member, name=line.on)
        case "power":
            return records.ForgetPower(member=member, power=line.key)
        case "injury":
            return records.Heal(member=member, name=line.name)
