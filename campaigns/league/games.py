"""A game that counts, as plain figures. Pairing and ranking work from these alone."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PlayerResult:
    """How one player did in one game."""

    player: int  # the id of their seat
    result: str  # "win", "draw" or "loss"
    score: int | None = None
    primary_vp: int | None = None


@dataclass(frozen=True)
class CountedGame:
    """A confirmed battle, a forfeit or a bye. A bye has one side, which wins with no score."""

    sides: tuple[PlayerResult, ...]
    round: int | None = None  # none for a battle outside the rounds
    played: bool = True  # false for a forfeit or a bye

    @property
    def is_bye(self) -> bool:
        return len(self.sides) == 1
