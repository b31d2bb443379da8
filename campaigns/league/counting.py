"""Reading which of a campaign's games count."""

from collections import defaultdict

from campaigns.league.games import CountedGame, PlayerResult
from campaigns.models import Battle, Campaign, Pairing, Side


def counted_games(campaign: Campaign) -> list[CountedGame]:
    """Return its confirmed battles, and the byes and forfeits of its published rounds, in two queries."""
    results: dict[int | None, list[PlayerResult]] = defaultdict(list)
    sides = Side.objects.filter(battle__campaign=campaign, battle__state=Battle.State.CONFIRMED)
    for side in sides.values_list("battle_id", "seat_id", "result", "score", "primary_vp"):
        results[side[0]].append(PlayerResult(*side[1:]))
    games = []
    for pairing in Pairing.objects.filter(round__campaign=campaign, round__published=True).select_related("round"):
        if pairing.battle_id in results:
            games.append(CountedGame(tuple(results.pop(pairing.battle_id)), pairing.round.number))
        elif pairing.second_id is None or pairing.forfeit:
            games.append(CountedGame(_unplayed(pairing), pairing.round.number, played=False))
    return games + [CountedGame(tuple(sides)) for sides in results.values()]


def _unplayed(pairing: Pairing) -> tuple[PlayerResult, ...]:
    sides = []
    for place, seat_id in (("first", pairing.first_id), ("second", pairing.second_id)):
        if seat_id is not None:
            sides.append(PlayerResult(seat_id, "loss" if pairing.forfeit in (place, "both") else "win"))
    return tuple(sides)
