"""Ranking players by league points and then by tie-breaks, from the games alone."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from campaigns.league.games import CountedGame, PlayerResult

_MARGINS = {"win": 1, "draw": 0, "loss": -1}


@dataclass(frozen=True)
class TieBreak:
    name: str
    heading: str  # of its column, if it needs one of its own
    explanation: str
    pattern: str = "{}"  # for its figure, once rounded


TIE_BREAKS = {
    "opponents": TieBreak(
        "Opponents' records",
        "Opp",
        "The share of their games that a player's opponents have won, on average, with a draw as half a win. "
        "A bye adds no opponent. Higher means a harder run of games.",
        "{}%",
    ),
    "score": TieBreak(
        "Score", "Score", "A player's scores in all their games, added up. A bye or a forfeit adds none."
    ),
    "difference": TieBreak(
        "Score difference",
        "Diff",
        "A player's scores less their opponents', in the games that have both scores.",
        "{:+}",
    ),
    "primary-vp": TieBreak(
        "Primary op VP", "Prim", "The bonus VP from a player's primary op alone, added up over all their games."
    ),
    "head-to-head": TieBreak(
        "Head to head",
        "H2H",
        "Wins less losses in the games between the players who are still level. It parts none who have not met.",
        "{:+}",
    ),
    "wins": TieBreak("Wins", "", "The number of games won, including byes and games that an opponent forfeited."),
}


@dataclass
class PlayerRecord:
    """One player's games, added up."""

    player: int
    won: int = 0
    drawn: int = 0
    lost: int = 0
    points: int = 0
    score: int = 0
    difference: int = 0
    primary_vp: int = 0
    met: list[tuple[int, int]] = field(default_factory=list)  # each game's opponent, and 1, 0 or -1 for the result
    figures: dict[str, Fraction] = field(default_factory=dict)  # by tie-break
    place: int = 1

    @property
    def share_won(self) -> Fraction:
        """The share of their games that they won, with a draw as half. They must have had one."""
        return Fraction(2 * self.won + self.drawn, 2 * (self.won + self.drawn + self.lost))


def rank(
    players: Iterable[int], games: Iterable[CountedGame], points: Mapping[str, int], tie_breaks: Sequence[str]
) -> list[PlayerRecord]:
    """Return the players' records, best first. Equals share a place, and keep the order of `players`.

    `players` includes everyone in the games, and `points` has the league points for each result.
    """
    records = {player: PlayerRecord(player) for player in players}
    for game in games:
        for side in game.sides:
            _add(records[side.player], side, game, points)

    groups = _part(list(records.values()), {player: record.points for player, record in records.items()})
    for key in tie_breaks:
        parted = []
        for level in groups:
            players_level = {record.player for record in level}
            for record in level:
                record.figures[key] = Fraction(_figure(key, record, records, players_level))
            parted += _part(level, {record.player: record.figures[key] for record in level})
        groups = parted

    ranked: list[PlayerRecord] = []
    for level in groups:
        for record in level:
            record.place = len(ranked) + 1
        ranked += level
    return ranked


def _add(record: PlayerRecord, side: PlayerResult, game: CountedGame, points: Mapping[str, int]) -> None:
    record.won += side.result == "win"
    record.drawn += side.result == "draw"
    record.lost += side.result == "loss"
    record.points += points[side.result]
    record.score += side.score or 0
    record.primary_vp += side.primary_vp or 0
    for opponent in game.sides:
        if opponent.player != side.player:
            record.met.append((opponent.player, _MARGINS[side.result]))
            if side.score is not None and opponent.score is not None:
                record.difference += side.score - opponent.score


def _figure(key: str, record: PlayerRecord, records: Mapping[int, PlayerRecord], level: set[int]) -> int | Fraction:
    """Return a player's figure for one tie-break. `level` has the players whom nothing has yet parted from them."""
    if key == "opponents":
        shares = [records[opponent].share_won for opponent, _ in record.met]
        return 100 * sum(shares, Fraction()) / len(shares) if shares else 0
    if key == "head-to-head":
        return sum(margin for opponent, margin in record.met if opponent in level)
    totals = {"score": record.score, "difference": record.difference, "primary-vp": record.primary_vp}
    return record.won if key == "wins" else totals[key]


def _part(records: list[PlayerRecord], figures: Mapping[int, int | Fraction]) -> list[list[PlayerRecord]]:
    """Group the records by their players' figures, highest first."""
    ordered = sorted(records, key=lambda record: -figures[record.player])
    return [list(level) for _, level in groupby(ordered, key=lambda record: figures[record.player])]
