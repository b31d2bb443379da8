"""What battles and seats need to know of the rounds. Whoever changes anything here holds the campaign's lock."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from campaigns.models import Battle, Campaign, Pairing, Round, Seat
from rules.engine.errors import RefusedError

UNREPORTED = Q(second__isnull=False, battle=None, forfeit="")
UNDECIDED = Q(second__isnull=False, forfeit="") & ~Q(battle__state=Battle.State.CONFIRMED)


def pairings_of(seat: Seat) -> QuerySet[Pairing]:
    return Pairing.objects.filter(Q(first=seat) | Q(second=seat))


def _between(seats: Sequence[Seat]) -> QuerySet[Pairing]:
    pairings = Pairing.objects.filter(first__in=seats, second__in=seats, round__published=True)
    return pairings.select_related("round").order_by("round__number")


def game_to_report(seats: Sequence[Seat]) -> Pairing | None:
    """Return the earliest published game between two seats that has no report and no forfeit."""
    return _between(seats).filter(UNREPORTED).first()


def yet_to_report(campaign: Campaign) -> QuerySet[Seat]:
    """Return the seats with a published game to report, which they may do with no approved roster."""
    games = Pairing.objects.filter(UNREPORTED, round__campaign=campaign, round__published=True)
    return campaign.seats.filter(Q(id__in=games.values("first")) | Q(id__in=games.values("second")))


def must_not_be_forfeited(seats: Sequence[Seat]) -> None:
    """Refuse a report of this round's game if it was forfeited, because both would count."""
    current = Round.objects.filter(campaign_id=seats[0].campaign_id, published=True).last()
    if current and _between(seats).filter(round=current).exclude(forfeit="").exists():
        raise RefusedError(f"This game of round {current.number} was forfeited. An organiser can change its result.")


def release(battle: Battle) -> None:
    """Take a void battle off its game. A later report between the same two, if one is open, takes its place."""
    for pairing in Pairing.objects.filter(battle=battle):
        later = Battle.objects.filter(id__gt=battle.id, state=Battle.State.REPORTED, pairing=None)
        pairing.battle = later.filter(sides__seat=pairing.first_id).filter(sides__seat=pairing.second_id).last()
        pairing.save(update_fields=["battle"])


def number_tables(round_: Round) -> None:
    """Number a round's games from 1 without a gap, with any bye last."""
    pairings = sorted(round_.pairings.all(), key=lambda pairing: pairing.second_id is None)
    for table, pairing in enumerate(pairings, start=1):
        pairing.table = table
    Pairing.objects.bulk_update(pairings, ["table"])


def leave_draft(seat: Seat) -> None:
    """Take the seat's game out of a draft round, whose page then shows its opponent as left out."""
    for pairing in pairings_of(seat).filter(round__published=False).select_related("round"):
        pairing.delete()
        number_tables(pairing.round)


def shared_round(seat: Seat, other: Seat) -> Round | None:
    """Return the first published round that has both seats in it."""
    rounds = Round.objects.filter(published=True, pairings__in=pairings_of(seat))
    return rounds.filter(pairings__in=pairings_of(other)).first()


def hand_over(other: Seat, seat: Seat) -> None:
    """Give `seat` the games of `other`, which is being merged into it."""
    if pairings_of(seat).filter(round__published=False).exists():
        leave_draft(other)
    Pairing.objects.filter(first=other).update(first=seat)
    Pairing.objects.filter(second=other).update(second=seat)
