"""Gathering what a campaign's format needs to know, and asking it for a round's pairs."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

from campaigns.league import pairing
from campaigns.league.counting import counted_games
from campaigns.league.pairing import History, Pair
from campaigns.models import Battle, Campaign, Pairing, Side
from campaigns.standings import standings
from rules.engine.errors import RefusedError

MOST_PLAYERS = 256
Groups = Sequence[Sequence[int]]  # each holds the ids of seats to keep apart


def history_before(campaign: Campaign, number: int) -> History:
    """Return the meetings and byes of the earlier rounds, and of confirmed battles outside the rounds."""
    history = History()
    earlier = Pairing.objects.filter(round__campaign=campaign, round__number__lt=number)
    history.add(earlier.values_list("first_id", "second_id"))
    outside = Side.objects.filter(battle__campaign=campaign, battle__state=Battle.State.CONFIRMED, battle__pairing=None)
    seats = list(outside.order_by("battle_id").values_list("seat_id", flat=True))
    history.add(zip(seats[::2], seats[1::2], strict=True))
    return history


def draw(campaign: Campaign, number: int, apart: Groups = ()) -> list[Pair]:
    """Return the pairs for a round, among all who have not retired. `apart` holds only in round 1."""
    players = list(campaign.seats.filter(retired=False).values_list("id", flat=True))
    if len(players) < 2:
        raise RefusedError("A round needs at least two players. Add them under Players.")
    if len(players) > MOST_PLAYERS:
        raise RefusedError(f"A round can have at most {MOST_PLAYERS} players.")
    history = history_before(campaign, number)
    if number == 1:
        for group in apart:
            history.add(combinations(set(group), 2))
    elif campaign.format == Campaign.Format.ROUND_ROBIN:
        opening = Pairing.objects.filter(round__campaign=campaign, round__number=1)
        if pairs := pairing.round_robin(players, history, list(opening.values_list("first_id", "second_id"))):
            return pairs
        raise RefusedError("Everyone has played everyone, so the round robin is complete.")
    return _by_record(campaign, players, history)


def _by_record(campaign: Campaign, players: list[int], history: History) -> list[Pair]:
    """Order by league points, then by which rounds were won, then by lot. The bye goes by the table."""
    worth = {"win": campaign.win_points, "draw": campaign.draw_points, "loss": campaign.loss_points}
    paths = defaultdict(list)
    for game in sorted(counted_games(campaign), key=lambda game: game.round or 0):
        for side in game.sides:
            paths[side.player].append(worth[side.result])
    points = {player: sum(paths[player]) for player in players}
    random.shuffle(players)
    players.sort(key=lambda player: (points[player], paths[player]), reverse=True)
    return pairing.swiss(players, points, history, _lowest_first(campaign, reversed(players), points))


def _lowest_first(campaign: Campaign, players: Iterable[int], points: dict[int, int]) -> list[int]:
    places = {standing.seat_id: standing.place for standing in standings(campaign)}
    unplaced = len(places) + 1
    return sorted(players, key=lambda player: (points[player], -places.get(player, unplaced)))
