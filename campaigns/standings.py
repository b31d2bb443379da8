"""The league table, the battle log and a warband's story, as one visitor may see them."""

from collections.abc import Iterable
from dataclasses import dataclass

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
    """Everyone who has fought, by league points, then score, then wins. Equals share a place."""
    counts = [Count("id", filter=Q(result=result)) for result in (Side.Result.WIN, Side.Result.DRAW, Side.Result.LOSS)]
    sides = Side.objects.filter(battle__campaign=campaign, battle__state=Battle.State.CONFIRMED)
    rows = sides.values("seat").annotate(won=counts[0], drawn=counts[1], lost=counts[2], total=Sum("score", default=0))
    table = []
    for row in rows.order_by().values_list("seat", "seat__name", "seat__retired", "won", "drawn", "lost", "total"):
        won, drawn, lost = row[3:6]
        points = won * campaign.win_points + drawn * campaign.draw_points + lost * campaign.loss_points
        table.append(Standing(*row, points=points))
    table.sort(key=lambda standing: standing.name.casefold())
    table.sort(key=lambda standing: standing.merit, reverse=True)
    for above, standing in enumerate(table[1:], start=1):
        standing.place = table[above - 1].place if standing.merit == table[above - 1].merit else above + 1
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
    """Oldest first. Outcomes name members, so they are as hidden as the list is."""
    fought = battle_log(visit.campaign).filter(state=Battle.State.CONFIRMED, sides__seat=seat)
    sides = seat.sides.prefetch_related("outcomes") if visit.sees_list_of(seat) else ()
    outcomes = {side.battle_id: [outcome.text for outcome in side.outcomes.all()] for side in sides}
    return [
        Chapter(battle, words, outcomes.get(battle.id, []))
        for battle, words in with_headlines(fought.order_by("confirmed_at", "id"))
    ]
