"""One Kill Team Shoot action, as its odds need it: a weapon, a target, and the weapon rules that count."""

import re
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

MOST_ATTACKS = 20
MOST_DAMAGE = 100
MOST_WOUNDS = 1000
MOST_RULES = 50

Roll = Annotated[int, Field(ge=1, le=6)]
Damage = Annotated[int, Field(ge=0, le=MOST_DAMAGE)]

_SWITCHES = ("balanced", "ceaseless", "relentless", "rending", "punishing", "severe", "saturate")
_NUMBERED = re.compile(r"""(?:\d+ ?["”″] ?)?(accurate|lethal|devastating|piercing crits|piercing) (\d{1,3})\+?""")


class _Input(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="ignore")


class Shooting(_Input):
    attacks: Annotated[int, Field(ge=0, le=MOST_ATTACKS)]
    hit: Roll
    damage: Damage
    critical: Damage
    rules: Annotated[list[str], Field(max_length=MOST_RULES)] = []


class Target(_Input):
    save: Roll
    wounds: Annotated[int, Field(ge=1, le=MOST_WOUNDS)]  # that it has left
    cover: bool = False
    obscured: bool = False


class Attack(_Input):
    weapon: Shooting
    target: Target


@dataclass
class WeaponRules:
    """The strongest of each rule that changes the odds."""

    accurate: int = 0
    lethal: int = 6
    devastating: int = 0
    piercing: int = 0
    piercing_crits: int = 0
    switches: set[str] = field(default_factory=set)  # the rules that have no figure, in lower case
    not_counted: list[str] = field(default_factory=list)


def weapon_rules(phrases: list[str]) -> WeaponRules:
    """Read rules such as "Lethal 5+". Those that have no part in one shot's damage are kept in `not_counted`."""
    rules = WeaponRules()
    accurates = []
    for phrase in phrases:
        words = " ".join(phrase.lower().split()).rstrip("*")
        numbered = _NUMBERED.fullmatch(words)
        if words in _SWITCHES:
            rules.switches.add(words)
        elif not numbered:
            rules.not_counted.append(phrase)
        elif numbered[1] == "accurate":
            accurates.append(int(numbered[2]))
        elif numbered[1] == "lethal":
            rules.lethal = min(rules.lethal, int(numbered[2]))
        else:
            name = numbered[1].replace(" ", "_")
            setattr(rules, name, max(getattr(rules, name), int(numbered[2])))
    rules.accurate = 2 if len(accurates) > 1 else sum(accurates)
    return rules
