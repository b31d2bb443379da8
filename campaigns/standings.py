"""The league table, the battle log and a warband's story, as one visitor may see them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import Prefetch, QuerySet

from campaigns.access import CampaignAccess
from campaigns.battles import headline
from campaigns.league.counting import counted_games
from campaigns.league.ranking import rank
from campaigns.models import Battle, Campaign, Pairing, Seat, Side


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
    figures: dict[str, float] = field(default_factory=dict)  # for each of the campaign's tie-breaks

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.points, self.score, self.won


def standings(campaign: Campaign) -> list[Standing]:
    """Rank everyone who has fought or been paired, by league points and then the tie-breaks. Equals share a place.

    A finished campaign gives the table that it finished with, under today's names.
    """
    if campaign.finished and campaign.final_table is not None:
        names = dict(campaign.seats.values_list("id", "name"))
        return [Standing(**row | {"name": names.get(row["seat_id"], row["name"])}) for row in campaign.final_table]

    games = counted_games(campaign)
    playing: set[int | None] = set()
    for game in games:
        playing.update(side.player for side in game.sides)
    for pair in Pairing.objects.filter(round__campaign=campaign, round__published=True).values_list("first", "second"):
        playing.update(pair)
    seats = {seat.id: seat for seat in campaign.seats.only("campaign", "name", "retired") if seat.id in playing}
    by_name = sorted(seats, key=lambda seat_id: seats[seat_id].name.casefold())
    points = {"win": campaign.win_points, "draw": campaign.draw_points, "loss": campaign.loss_points}

    table = []
    for record in rank(by_name, games, points, campaign.tie_breaks):
        seat = seats[record.player]
        totals = (record.won, record.drawn, record.lost, record.score, record.points)
        figures = {key: float(figure) for key, figure in record.figures.items()}
        table.append(Standing(seat.id, seat.name, seat.retired, *totals, record.place, figures))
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
