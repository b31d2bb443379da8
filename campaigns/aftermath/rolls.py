"""Rolling on a game's tables after a battle, and what the rolls mean for each member."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from campaigns.aftermath.fates import advances_open_to
from campaigns.aftermath.telling import Injury
from campaigns.models import Side, TableRoll
from rules.engine.entries import RollTableEntry
from rules.engine.errors import RefusedError
from rules.engine.fielded import ResolvedMember
from rules.engine.fingerprints import fingerprint
from rules.engine.judge import JudgedRoster
from rules.engine.rolling import TOTALS, Dice, Purpose, RollResult, total_of

Option = tuple[str, str]  # an advance's value and label

_HOW_TO_TYPE = {
    "D6": "Type what the D6 showed, from 1 to 6.",
    "2D6": "Type the total of the 2D6, from 2 to 12, or both dice, as in 3+4.",
    "D66": "Type the D66 as two digits from 1 to 6, the tens first, as in 34.",
}


@dataclass
class RollSlot:
    """One thing that a table is rolled for: a member's advance, its injuries, or the side's earnings."""

    judged: JudgedRoster
    table: RollTableEntry
    resolved: ResolvedMember | None
    rolls: list[TableRoll]  # with those that were set aside

    @property
    def member_id(self) -> str:
        return self.resolved.member.id if self.resolved else ""

    @property
    def name(self) -> str:
        """What its boxes and buttons are called in a form."""
        return f"{self.table.purpose}-{self.member_id}"

    @property
    def who(self) -> str:
        return self.resolved.name if self.resolved else "the side"

    @property
    def standing(self) -> list[TableRoll]:
        return [roll for roll in self.rolls if not roll.set_aside]

    @property
    def is_open(self) -> bool:
        """Whether it takes another roll. Each model of a Pack may have an injury roll of its own."""
        most = self.resolved.member.count if self.resolved and self.table.purpose == "injury" else 1
        return len(self.standing) < most

    @cached_property
    def _advances(self) -> list[Option]:
        assert self.resolved
        return [(value, label) for _, value, label in advances_open_to(self.judged, self.resolved)]

    def options(self, result: RollResult) -> list[Option]:
        """Return the advances that a result offers and the judge allows."""
        kind = "other" if result.effect in ("points", "text") else result.effect
        options = []
        for value, label in self._advances:
            value_kind, _, key = value.partition(":")
            if value_kind == kind and (not result.of or key in result.of):
                options.append((value, label))
        return options

    def allows(self, result: RollResult) -> bool:
        return self.table.purpose != "advance" or bool(self.options(result))


class RollSlots:
    """All that one side may roll for, with the rolls that it has made."""

    def __init__(self, side: Side, judged: JudgedRoster, line: Sequence[ResolvedMember]) -> None:
        self._side = side
        self._judged = judged
        self.rolls = list(side.rolls.all())
        # A report that gives the points earned has settled them already.
        self.earnings = None if side.earned else self._slot("earnings", None)
        self.injuries: dict[str, RollSlot] = {}
        self.advances: dict[str, RollSlot] = {}
        for resolved in judged.members:
            if resolved.figures and (slot := self._slot("injury", resolved)):
                self.injuries[resolved.member.id] = slot
        for resolved in line:
            slot = self._slot("advance", resolved)
            # One who can take nothing on its table would roll for ever, so it records an advance by hand.
            if slot and any(slot.allows(result) for result in slot.table.results):
                self.advances[resolved.member.id] = slot

    def _slot(self, purpose: Purpose, resolved: ResolvedMember | None) -> RollSlot | None:
        table = self._judged.army.roll_table(
            purpose, resolved.datasheet.role if resolved else "team", self._side.result
        )
        if table is None:
            return None
        member = resolved.member.id if resolved else ""
        rolls = [roll for roll in self.rolls if (roll.purpose, roll.member) == (purpose, member)]
        return RollSlot(self._judged, table, resolved, rolls)

    @property
    def by_name(self) -> dict[str, RollSlot]:
        slots = [*self.injuries.values(), *self.advances.values(), self.earnings]
        return {slot.name: slot for slot in slots if slot}

    @property
    def mark(self) -> str:
        """What a form carries, to show which rolls it was filled in for. It is blank until there is one."""
        return fingerprint([(roll.id, roll.set_aside) for roll in self.rolls]) if self.rolls else ""


def typed_total(dice: Dice, typed: str) -> int:
    """Return the total of a player's own dice, typed as one number or as each die."""
    numbers = re.fullmatch(r"([0-9]{1,2})|([1-6])\s*[-+, ]\s*([1-6])", typed.strip())
    total = 0
    if numbers and numbers[1]:
        total = int(numbers[1])
    elif numbers and dice != "D6":
        total = total_of(dice, (int(numbers[2]), int(numbers[3])))
    if total not in TOTALS[dice]:
        raise RefusedError(_HOW_TO_TYPE[dice])
    return total


def injuries_of(rolls: Sequence[TableRoll]) -> list[Injury]:
    """Return the injuries and missed battles among these rolls."""
    injuries = []
    for roll in rolls:
        result = roll.result
        if result.effect == "injury":
            injuries.append(Injury(result.name, result.of[0] if result.of else "", result.misses_battle))
        elif result.effect == "missed-battle":
            injuries.append(Injury(result.name or "Recovering", benches=True, lasts=False))
    return injuries


def note_of(result: RollResult) -> str:
    """Return what a member's notes say of an advance that changes no figure."""
    return f"{result.title}. {result.text}" if result.text and result.title != result.text else result.title
