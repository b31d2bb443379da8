"""The league table, the battle log and a warband's story, as one visitor may see them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from django.db.models import Count, Prefetch, Q, QuerySet, Sum

from campaigns.access import CampaignAccess
from campaigns.battles import headline
from campaigns.models import Battle, Campaign, Seat, Side


@dataclass
class Standing:
    seat_id: int
    name: str
    retired: bool
    won: int
    drawn: int
    lost: int
    score: int
    points: int
    place: int = 1

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.points, self.score, self.won


def standings(campaign: Campaign) -> list[Standing]:
    """Rank everyone who has fought, by league points, then score, then wins. Equals share a place."""
    sides = Side.objects.filter(battle__campaign=campaign, battle__state=Battle.State.CONFIRMED)
    totals = sides.values("seat", "seat__name", "seat__retired").annotate(
        won=Count("id", filter=Q(result=Side.Result.WIN)),
        drawn=Count("id", filter=Q(result=Side.Result.DRAW)),
        lost=Count("id", filter=Q(result=Side.Result.LOSS)),
        scored=Sum("score", default=0),
    )
    table = []
    for row in totals.order_by():
        won, drawn, lost = row["won"], row["drawn"], row["lost"]
        points = won * campaign.win_points + drawn * campaign.draw_points + lost * campaign.loss_points
        table.append(
            Standing(row["seat"], row["seat__name"], row["seat__retired"], won, drawn, lost, row["scored"], points)
        )
    table.sort(key=lambda standing: standing.name.casefold())
    table.sort(key=lambda standing: standing.merit, reverse=True)
    for place, (above, standing) in enumerate(pairwise(table), start=2):
        standing.place = above.place if standing.merit == above.merit else place
    return table


def battle_log(campaign: Campaign) -> QuerySet[Battle]:
    return campaign.battles.prefetch_related(Prefetch("sides", Side.objects.select_related("seat")))


def with_headlines(battles: Iterable[Battle]) -> list[tuple[Battle, str]]:
    return [(battle, headline(list(battle.sides.all()))) for battle in battles]


@dataclass(frozen=True)
class Chapter:
    battle: Battle
    headline: str
    outcomes: list[str]


def story(visit: CampaignAccess, seat: Seat) -> list[Chapter]:
    """Return the seat's battles, oldest first. Outcomes name members, so they are as hidden as the list is."""
    outcomes = {}
    if visit.sees_list_of(seat):
        for side in seat.sides.prefetch_related("outcomes"):
            outcomes[side.battle_id] = [outcome.text for outcome in side.outcomes.all()]
    fought = battle_log(visit.campaign).filter(state=Battle.State.CONFIRMED, sides__seat=seat)
    return [
        Chapter(battle, words, outcomes.get(battle.id, [])) for battle, words in with_headlines(fought.order_by("id"))
    ]
