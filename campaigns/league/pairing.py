"""Who plays whom in the next round. Players are ids, and nothing here reads the database."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

Pair = tuple[int, int | None]  # With no second player it is a bye.
_Costs = dict[tuple[int, int], int]

_BYE = -1  # stands in for an opponent while matching
_NEARBY = 16  # Trying only players within this many places of each other is far quicker, and nearly always enough.


@dataclass
class History:
    """Who has met whom, and who has had a bye."""

    meetings: Counter[frozenset[int]] = field(default_factory=Counter)
    byes: Counter[int] = field(default_factory=Counter)

    def add(self, pairs: Iterable[Pair]) -> None:
        for first, second in pairs:
            if second is None:
                self.byes[first] += 1
            else:
                self.meetings[frozenset((first, second))] += 1

    def have_met(self, first: int, second: int) -> bool:
        return frozenset((first, second)) in self.meetings

    def due_a_bye(self, players: Sequence[int]) -> list[int]:
        """Return those of an odd number of players who have had the fewest byes, in the order given."""
        if len(players) % 2 == 0:
            return []
        fewest = min(self.byes[player] for player in players)
        return [player for player in players if self.byes[player] == fewest]


def swiss(
    players: Sequence[int], points: Mapping[int, int], history: History, lowest_first: Sequence[int] = ()
) -> list[Pair]:
    """Pair `players`, who come best first, and return the top table first and any bye last.

    Each aim outweighs all that follow it: the fewest rematches, a bye for the lowest player who is due one,
    like points, and neighbouring places. `lowest_first` is the order for the bye, if it is not that of `players`.
    """
    due = history.due_a_bye(lowest_first or players[::-1])
    pairs = _cheapest(players, _swiss_costs(players, points, history, due, _NEARBY))
    if len(players) > _NEARBY + 1 and not _is_faultless(pairs, players, history, due):
        pairs = _cheapest(players, _swiss_costs(players, points, history, due, len(players)))
    return pairs


def _swiss_costs(
    players: Sequence[int], points: Mapping[int, int], history: History, due: list[int], reach: int
) -> _Costs:
    count = len(players)
    spread = max(points[player] for player in players) - min(points[player] for player in players)
    # Each unit is more than a whole round can cost in the units before it.
    point_unit = count**3
    repeat_unit = point_unit * count * (spread**2 + 1)
    bye_unit = repeat_unit * count * (max(history.meetings.values(), default=0) + 1)
    rematch_unit = bye_unit * (count + 1)
    costs = {}
    for place, player in enumerate(players):
        for distance, rival in enumerate(players[place + 1 : place + 1 + reach]):
            cost = distance**2 + point_unit * (points[player] - points[rival]) ** 2
            if history.have_met(player, rival):  # A third meeting is a little worse than a second.
                cost += rematch_unit + repeat_unit * history.meetings[frozenset((player, rival))]
            costs[player, rival] = cost
    for place, player in enumerate(due):
        costs[player, _BYE] = bye_unit * place
    return costs


def _is_faultless(pairs: list[Pair], players: Sequence[int], history: History, due: list[int]) -> bool:
    """Tell whether everyone is paired, with no rematch, and any bye is with the first who is due one."""
    for first, second in pairs:
        if second is None and first != due[0]:
            return False
        if second is not None and history.have_met(first, second):
            return False
    return 2 * len(pairs) >= len(players)


def round_robin(players: Sequence[int], history: History, opening: Sequence[Pair]) -> list[Pair]:
    """Pair only players who have not met, or return nothing if all have. `opening` is round 1 as it was played.

    It follows the circle schedule that starts with `opening`, so that an unchanged field takes the fewest rounds.
    After drops, latecomers or swaps it stays as near to that as it can, and a player may have to sit a round out.
    """
    unmet = [pair for pair in combinations(players, 2) if not history.have_met(*pair)]
    if not unmet:
        return []
    allowed = {*unmet, *((player, _BYE) for player in history.due_a_bye(players))}
    planned: set[tuple[int, int]] = set()
    for turn in _circle(players, opening):
        playable = {*turn, *((second, first) for first, second in turn)} & allowed
        if len(playable) > len(planned):
            planned = playable
    if 2 * len(planned) >= len(players):
        return _in_order(players, planned)

    games_left: Counter[int] = Counter()
    for pair in unmet:
        games_left.update(pair)
    costs = {}
    for first, second in sorted(allowed):
        # Whoever has most games left goes first, since they decide how many more rounds it takes.
        urgency = games_left[first] + games_left[second]
        costs[first, second] = -urgency * len(players) - int((first, second) in planned)
    return _cheapest(players, costs)


def _circle(players: Sequence[int], opening: Sequence[Pair]) -> list[list[tuple[int, int]]]:
    """Return each round of the schedule. A place that nobody holds any longer goes to a latecomer, or is a bye."""
    places = [first for first, _ in opening] + [second or _BYE for _, second in reversed(opening)]
    latecomers = [player for player in players if player not in places]
    ring = []
    for player in places:
        if player in players:
            ring.append(player)
        else:
            ring.append(latecomers.pop(0) if latecomers else _BYE)
    half = len(ring) // 2
    turns = []
    for _ in ring[1:]:
        turns.append(list(zip(ring[:half], reversed(ring[half:]), strict=True)))
        ring.insert(1, ring.pop())
    return turns


def _cheapest(players: Sequence[int], costs: _Costs) -> list[Pair]:
    """Return as many pairs as there can be, at the least cost in all."""
    # It is slow to import, and only pairing needs it.
    import networkx  # type: ignore[import-untyped]

    dearest = max(costs.values())
    graph = networkx.Graph()
    for (first, second), cost in costs.items():
        graph.add_edge(first, second, weight=dearest + 1 - cost)
    return _in_order(players, networkx.max_weight_matching(graph, maxcardinality=True))


def _in_order(players: Sequence[int], matching: Iterable[tuple[int, int]]) -> list[Pair]:
    places = {player: place for place, player in enumerate([*players, _BYE])}
    pairs: list[Pair] = []
    for matched in matching:
        first, second = sorted(matched, key=places.__getitem__)
        pairs.append((first, None if second == _BYE else second))
    return sorted(pairs, key=lambda pair: (pair[1] is None, places[pair[0]]))
