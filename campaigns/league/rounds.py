"""A round's steps: pairing it as a draft, changing that, and publishing it."""

import datetime

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.urls import reverse

from campaigns import mail
from campaigns.access import CampaignAccess
from campaigns.league import drawing, paired
from campaigns.log import campaign_lock, record
from campaigns.models import Campaign, Pairing, Round, Seat
from rules.engine.errors import RefusedError
from rules.engine.wording import counted, listed

MOST_ROUNDS = 50


def pair_next(visit: CampaignAccess, apart: drawing.Groups = (), anyway: bool = False) -> Round:
    """Pair the next round, as a draft. Swiss pairing waits for every result, unless it is to go ahead `anyway`."""
    campaign = visit.campaign
    must_organise(visit)
    with campaign_lock(visit):
        _must_have_rounds(campaign)
        last = campaign.rounds.last()
        if last and not last.published:
            raise RefusedError(f"{last} is paired already, and is waiting to be published.")
        number = last.number + 1 if last else 1
        if number > MOST_ROUNDS:
            raise RefusedError(f"A campaign can have at most {MOST_ROUNDS} rounds.")
        if not anyway and (missing := results_awaited(campaign)):
            raise RefusedError(f"Round {number} is not paired, because {counted(missing, 'result')} must come first.")
        pairs = drawing.draw(campaign, number, apart)
        round = campaign.rounds.create(number=number)
        _fill(round, pairs)
        record(visit, f"paired round {number}")
    return round


def results_awaited(campaign: Campaign) -> int:
    """Count the games whose results the next pairing would want. A round robin wants none."""
    if campaign.format != Campaign.Format.SWISS:
        return 0
    return Pairing.objects.filter(paired.UNDECIDED, round__campaign=campaign, round__published=True).count()


def pair_again(visit: CampaignAccess, round: Round, apart: drawing.Groups = ()) -> None:
    """Pair a draft afresh, from today's players and results. Its mission and dates stay."""
    must_organise(visit)
    with campaign_lock(visit):
        _must_have_rounds(visit.campaign)
        _must_be_draft(visit, round)
        pairs = drawing.draw(visit.campaign, round.number, apart)
        round.pairings.all().delete()
        _fill(round, pairs)
        record(visit, f"paired round {round.number} again")


def _fill(round: Round, pairs: list[tuple[int, int | None]]) -> None:
    Pairing.objects.bulk_create(
        Pairing(round=round, table=table, first_id=first, second_id=second)
        for table, (first, second) in enumerate(pairs, start=1)
    )


def discard(visit: CampaignAccess, round: Round) -> None:
    must_organise(visit)
    with campaign_lock(visit):
        _must_be_draft(visit, round)
        record(visit, f"discarded the draft of round {round.number}")
        round.delete()


def swap(visit: CampaignAccess, round: Round, one: Seat, other: Seat) -> None:
    """Put each of two players in the other's place in a draft."""
    must_organise(visit)
    with campaign_lock(visit):
        _must_be_draft(visit, round)
        places = []
        for seat, replacement in ((one, other), (other, one)):
            pairing = paired.pairings_of(seat).filter(round=round).first()
            if pairing is None:
                raise RefusedError(f"{seat.name} is not in round {round.number}.")
            places.append((pairing.id, "first" if pairing.first_id == seat.id else "second", replacement))
        for pairing_id, place, replacement in places:
            Pairing.objects.filter(id=pairing_id).update(**{place: replacement})
        record(visit, f"swapped {one.name} and {other.name} in round {round.number}")


def left_out(round: Round) -> QuerySet[Seat]:
    """Return the players who have not retired and have no place in the round."""
    seats = Seat.objects.filter(campaign_id=round.campaign_id, retired=False)
    seconds = round.pairings.exclude(second=None).values("second")
    return seats.exclude(id__in=round.pairings.values("first")).exclude(id__in=seconds)


def add_player(visit: CampaignAccess, round: Round, seat: Seat) -> Pairing:
    """Put a latecomer in the latest round: against whoever has the bye, or else with a bye of their own."""
    must_organise(visit)
    with campaign_lock(visit):
        _must_be_latest(visit, round)
        if not left_out(round).filter(id=seat.id).exists():
            raise RefusedError(f"{seat.name} is in round {round.number} already, or has retired.")
        if pairing := round.pairings.filter(second=None, first__retired=False).first():
            pairing.second = seat
            pairing.save(update_fields=["second"])
        else:
            pairing = round.pairings.create(table=round.pairings.count() + 1, first=seat)
        record(visit, f"added {seat.name} to round {round.number}", seat)
        if round.published:
            _tell_players(visit, round, [pairing])
    return pairing


def describe(
    visit: CampaignAccess,
    round: Round,
    mission: str = "",
    date: datetime.date | None = None,
    deadline: datetime.datetime | None = None,
) -> None:
    """Set a round's mission, date and deadline."""
    must_organise(visit)
    with campaign_lock(visit):
        _read_afresh(visit, round)
        if (round.mission, round.date, round.deadline) != (mission, date, deadline):
            round.mission, round.date, round.deadline = mission, date, deadline
            round.save(update_fields=["mission", "date", "deadline"])
            record(visit, f"changed the details of round {round.number}")


def publish(visit: CampaignAccess, round: Round) -> None:
    """Show a draft to the players, and mail each their game."""
    must_organise(visit)
    with campaign_lock(visit):
        _must_have_rounds(visit.campaign)
        _must_be_draft(visit, round)
        pairings = list(round.pairings.select_related("first__player", "second__player"))
        retired = []
        for pairing in pairings:
            retired += [seat.name for seat in (pairing.first, pairing.second) if seat and seat.retired]
        if retired:
            raise RefusedError(f"{listed(retired)} retired after this was paired. Choose Pair again.")
        if not any(pairing.second for pairing in pairings):
            raise RefusedError("This draft has no game left. Choose Pair again.")
        round.published = True
        round.save(update_fields=["published"])
        record(visit, f"published round {round.number}")
        _tell_players(visit, round, pairings)


def has_result(round: Round) -> bool:
    """Tell whether any of its games has a report or a forfeit."""
    return round.pairings.exclude(battle=None, forfeit="").exists()


def unpublish(visit: CampaignAccess, round: Round) -> None:
    """Make the latest round a draft again, if it has no result."""
    must_organise(visit)
    with campaign_lock(visit):
        _must_be_latest(visit, round)
        if not round.published:
            raise RefusedError(f"{round} is a draft already.")
        if has_result(round):
            raise RefusedError(f"{round} has a result, so it stays published. Clear its results first.")
        round.published = False
        round.save(update_fields=["published"])
        record(visit, f"unpublished round {round.number}")
        news = f"The pairings for round {round.number} are withdrawn"
        letters = []
        for seat in visit.campaign.seats.exclude(id__in=left_out(round)).filter(retired=False).select_related("player"):
            letters += mail.letters_to_player(visit, seat, news, path=visit.campaign.get_absolute_url())
        mail.send(letters)


def _tell_players(visit: CampaignAccess, round: Round, pairings: list[Pairing]) -> None:
    details = []
    if round.mission:
        details.append(f"Mission: {round.mission}")
    if round.date:
        details.append(f"Date: {round.date:%d %b %Y}")
    if round.deadline:
        details.append(f"Report by: {round.deadline.astimezone(datetime.UTC):%d %b %Y, %H:%M} UTC")
    path = reverse("campaigns:campaign", args=[round.campaign_id])
    letters = []
    for pairing in pairings:
        for seat, rival in ((pairing.first, pairing.second), (pairing.second, pairing.first)):
            game = f"you play {rival.name} at table {pairing.table}" if rival else "you have a bye"
            if seat:
                letters += mail.letters_to_player(
                    visit, seat, f"In round {round.number} {game}", "\n".join(details), path
                )
    mail.send(letters)


def must_organise(visit: CampaignAccess) -> None:
    if not visit.organises:
        raise PermissionDenied


def _must_have_rounds(campaign: Campaign) -> None:
    if not campaign.has_rounds:
        raise RefusedError("This campaign is free play. Choose Swiss or round robin under Settings first.")


def _read_afresh(visit: CampaignAccess, round: Round) -> None:
    try:
        round.refresh_from_db(from_queryset=visit.campaign.rounds.all())
    except Round.DoesNotExist:
        raise RefusedError(f"{round} has been discarded.") from None


def _must_be_draft(visit: CampaignAccess, round: Round) -> None:
    _read_afresh(visit, round)
    if round.published:
        raise RefusedError(f"{round} is published already.")


def _must_be_latest(visit: CampaignAccess, round: Round) -> None:
    _read_afresh(visit, round)
    if visit.campaign.rounds.filter(number__gt=round.number).exists():
        raise RefusedError(f"{round} stands, because a later round has been paired.")
