"""A game's result, which ends the game once both sides have accepted the same one."""

from dataclasses import dataclass
from typing import Any

from django.dispatch import Signal
from django.utils import timezone

from rosters.games.marks import Tallies, tallies_of
from rosters.games.sides import ENDED, game_lock
from rosters.models import GameSide, SharedGame
from rules.engine.errors import RefusedError
from rules.engine.fingerprints import fingerprint
from rules.store import current_catalogue
from rules.web.stale import refuse_if_stale

# Sent with `side` and `result` inside the game's lock. A receiver that raises `RefusedError` undoes the acceptance.
result_accepted = Signal()

_RESULTS = {"first": ("win", "loss"), "second": ("loss", "win"), "draw": ("draw", "draw")}


@dataclass(frozen=True)
class SideResult:
    side: GameSide
    tallies: Tallies
    result: str  # "win", "draw" or "loss"

    @property
    def keeps_primary_secret(self) -> bool:
        """Whether its game has ops, and its final score has still to be counted."""
        ops = (self.side.marks or {}).get("ops")
        return isinstance(ops, dict) and not ops.get("final")


@dataclass(frozen=True)
class Result:
    """How the game stands. Its sides are in the order of their places."""

    sides: tuple[SideResult, SideResult]

    @property
    def mark(self) -> str:
        """Changes whenever anything does that a player agrees to by accepting."""
        return fingerprint([(each.tallies.model_dump(), each.result, each.side.details) for each in self.sides])

    @property
    def headline(self) -> str:
        for each in self.sides:
            if each.result == "win":
                return f"{each.side.player} wins"
        return "A draw"

    @property
    def is_scored(self) -> bool:
        """Whether a score can decide it."""
        return any(each.tallies.vp for each in self.sides) or self.sides[0].side.game.is_scored

    @property
    def unrevealed(self) -> list[str]:
        """The players whose primary op has still to be added to their score."""
        return [each.side.player for each in self.sides if each.keeps_primary_secret]


def result_of(game: SharedGame, sides: list[GameSide]) -> Result | None:
    """Return the result so far, or None unless the game has begun and has both its sides."""
    if not game.begun_at or len(sides) < 2:
        return None
    first, second = sorted(sides, key=lambda side: side.place)
    tallies = tallies_of(first), tallies_of(second)
    results = _RESULTS[game.winner or _winner_by_score(*tallies)]
    return Result((SideResult(first, tallies[0], results[0]), SideResult(second, tallies[1], results[1])))


def _winner_by_score(first: Tallies, second: Tallies) -> str:
    if first.vp == second.vp:
        return "draw"
    return "first" if first.vp > second.vp else "second"


def accept(side: GameSide, seen: str, winner: str = "", details: dict[str, Any] | None = None) -> None:
    """Agree to the result whose mark is `seen`, with this side's details and any winner other than the score's.

    If those change the result, the other side has to accept it again.
    """
    game = side.game
    with game_lock(game, side):
        if game.ended_at:
            raise RefusedError(ENDED)
        before = result_of(game, list(game.sides.all()))
        if before is None:
            raise RefusedError("A game needs two sides, both ready, before it can end.")
        if before.unrevealed:
            raise RefusedError(f"{before.unrevealed[0]} has yet to reveal the primary op.")
        refuse_if_stale(seen, before.mark, "The result has changed. Read it again before you accept it.")
        game.winner = winner
        game.save(update_fields=["winner"])
        side.details = {name: value for name, value in (details or {}).items() if name in game.asks and value}
        side.save(update_fields=["details"])

        result = result_of(game, list(game.sides.all()))
        assert result
        accepting = result.sides[side.place].side
        accepting.accepted = result.mark
        accepting.save(update_fields=["accepted"])
        result_accepted.send(SharedGame, side=side, result=result)
        if not game.sides.exclude(accepted=result.mark).exists():
            _end(game, result)


def _end(game: SharedGame, result: Result) -> None:
    """End the game. Each side keeps a line of its own, which outlasts the other's leaving."""
    game.ended_at = timezone.now()
    game.save(update_fields=["ended_at"])
    for own, other in (result.sides, result.sides[::-1]):
        against = current_catalogue().army(other.side.roster.army_list).name
        own.side.outcome = {"result": own.result, "vp": own.tallies.vp, "against_vp": other.tallies.vp}
        own.side.outcome["against"] = against
        own.side.save(update_fields=["outcome"])
