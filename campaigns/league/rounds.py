"""A round's steps: pairing it as a draft, changing that, and publishing it."""

import datetime
from itertools import combinations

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
            raise RefusedError(f"Round {number} is not paired, because it awaits {counted(missing, 'result')}.")
        pairs = drawing.draw(campaign, number, apart)
        round_ = campaign.rounds.create(number=number)
        _fill(round_, pairs)
        record(visit, f"paired round {number}")
    return round_


def results_awaited(campaign: Campaign) -> int:
    """Count the games whose results the next pairing would want. A round robin wants none."""
    if campaign.format != Campaign.Format.SWISS:
        return 0
    return Pairing.objects.filter(paired.UNDECIDED, round__campaign=campaign, round__published=True).count()


def is_complete(campaign: Campaign) -> bool:
    """Tell whether it is a round robin in which all who have not retired have been paired with each other."""
    if campaign.format != Campaign.Format.ROUND_ROBIN:
        return False
    history = drawing.history_before(campaign, MOST_ROUNDS + 1)
    players = campaign.seats.filter(retired=False).values_list("id", flat=True)
    return all(history.have_met(*pair) for pair in combinations(players, 2))


def pair_again(visit: CampaignAccess, round_: Round, apart: drawing.Groups = ()) -> None:
    """Pair a draft afresh, from today's players and results. Its mission and dates stay."""
    must_organise(visit)
    with campaign_lock(visit):
        _must_have_rounds(visit.campaign)
        _must_be_draft(visit, round_)
        pairs = drawing.draw(visit.campaign, round_.number, apart)
        round_.pairings.all().delete()
        _fill(round_, pairs)
        record(visit, f"paired round {round_.number} again")


def _fill(round_: Round, pairs: list[tuple[int, int | None]]) -> None:
    Pairing.objects.bulk_create(
        Pairing(round=round_, table=table, first_id=first, second_id=second)
        for table, (first, second) in enumerate(pairs, start=1)
    )


def discard(visit: CampaignAccess, round_: Round) -> None:
    must_organise(visit)
    with campaign_lock(visit):
        _must_be_draft(visit, round_)
        record(visit, f"discarded the draft of round {round_.number}")
        round_.delete()


def swap(visit: CampaignAccess, round_: Round, one: Seat, other: Seat) -> None:
    """Put each of two players in the other's place in a draft."""
    must_organise(visit)
    with campaign_lock(visit):
        _must_be_draft(visit, round_)
        places = []
        for seat, replacement in ((one, other), (other, one)):
            pairing = paired.pairings_of(seat).filter(round=round_).first()
            if pairing is None:
                raise RefusedError(f"{seat.name} is not in round {round_.number}.")
            places.append((pairing.id, "first" if pairing.first_id == seat.id else "second", replacement))
        for pairing_id, place, replacement in places:
            Pairing.objects.filter(id=pairing_id).update(**{place: replacement})
        record(visit, f"swapped {one.name} and {other.name} in round {round_.number}")


def left_out(round_: Round) -> QuerySet[Seat]:
    """Return the players who have not retired and have no place in the round."""
    seats = Seat.objects.filter(campaign_id=round_.campaign_id, retired=False)
    seconds = round_.pairings.exclude(second=None).values("second")
    return seats.exclude(id__in=round_.pairings.values("first")).exclude(id__in=seconds)


def add_player(visit: CampaignAccess, round_: Round, seat: Seat) -> Pairing:
    """Put a latecomer in the latest round: against whoever has the bye, or else with a bye of their own."""
    must_organise(visit)
    with campaign_lock(visit):
        _must_be_latest(visit, round_)
        if not left_out(round_).filter(id=seat.id).exists():
            raise RefusedError(f"{seat.name} is in round {round_.number} already, or has retired.")
        if pairing := round_.pairings.filter(second=None, first__retired=False).first():
            pairing.second = seat
            pairing.save(update_fields=["second"])
        else:
            pairing = round_.pairings.create(table=round_.pairings.count() + 1, first=seat)
        record(visit, f"added {seat.name} to round {round_.number}", seat)
        if round_.published:
            _tell_players(visit, round_, [pairing])
    return pairing


def describe(
    visit: CampaignAccess,
    round_: Round,
    mission: str = "",
    date: datetime.date | None = None,
    deadline: datetime.datetime | None = None,
) -> None:
    """Set a round's mission, date and deadline."""
    must_organise(visit)
    with campaign_lock(visit):
        _read_afresh(visit, round_)
        if (round_.mission, round_.date, round_.deadline) != (mission, date, deadline):
            round_.mission, round_.date, round_.deadline = mission, date, deadline
            round_.save(update_fields=["mission", "date", "deadline"])
            record(visit, f"changed the details of round {round_.number}")


def publish(visit: CampaignAccess, round_: Round) -> None:
    """Show a draft to the players, and mail each their game."""
    must_organise(visit)
    with campaign_lock(visit):
        _must_have_rounds(visit.campaign)
        _must_be_draft(visit, round_)
        pairings = list(round_.pairings.select_related("first__player", "second__player"))
        retired = []
        for pairing in pairings:
            retired += [seat.name for seat in (pairing.first, pairing.second) if seat and seat.retired]
        if retired:
            raise RefusedError(f"{listed(retired)} retired after this was paired. Choose Pair again.")
        if not any(pairing.second for pairing in pairings):
            raise RefusedError("This draft has no game left. Choose Pair again.")
        round_.published = True
        round_.save(update_fields=["published"])
        record(visit, f"published round {round_.number}")
        _tell_players(visit, round_, pairings)


def has_result(round_: Round) -> bool:
    """Tell whether any of its games has a report or a forfeit."""
    return round_.pairings.exclude(battle=None, forfeit="").exists()


def unpublish(visit: CampaignAccess, round_: Round) -> None:
    """Make the latest round a draft again, if it has no result."""
    must_organise(visit)
    with campaign_lock(visit):
        _must_be_latest(visit, round_)
        if not round_.published:
            raise RefusedError(f"{round_} is a draft already.")
        if has_result(round_):
            raise RefusedError(f"{round_} has a result, so it stays published. Clear its results first.")
        round_.published = False
        round_.save(update_fields=["published"])
        record(visit, f"unpublished round {round_.number}")
        news = f"The pairings for round {round_.number} are withdrawn"
        letters = []
        for seat in (
            visit.campaign.seats.exclude(id__in=left_out(round_)).filter(retired=False).select_related("player")
        ):
            letters += mail.letters_to_player(visit, seat, news, path=visit.campaign.get_absolute_url())
        mail.send(letters)


def _tell_players(visit: CampaignAccess, round_: Round, pairings: list[Pairing]) -> None:
    details = []
    if round_.mission:
        details.append(f"Mission: {round_.mission}")
    if round_.date:
        details.append(f"Date: {round_.date:%d %b %Y}")
    if round_.deadline:
        details.append(f"Report by: {round_.deadline.astimezone(datetime.UTC):%d %b %Y, %H:%M} UTC")
    path = reverse("campaigns:campaign", args=[round_.campaign_id])
    letters = []
    for pairing in pairings:
        for seat, rival in ((pairing.first, pairing.second), (pairing.second, pairing.first)):
            game = f"you play {rival.name} at table {pairing.table}" if rival else "you have a bye"
            if seat:
                letters += mail.letters_to_player(
                    visit, seat, f"In round {round_.number} {game}", "\n".join(details), path
                )
    mail.send(letters)


def must_organise(visit: CampaignAccess) -> None:
    if not visit.organises:
        raise PermissionDenied


def _must_have_rounds(campaign: Campaign) -> None:
    if not campaign.has_rounds:
        raise RefusedError("This campaign is free play. Choose Swiss or round robin under Settings first.")


def _read_afresh(visit: CampaignAccess, round_: Round) -> None:
    try:
        round_.refresh_from_db(from_queryset=visit.campaign.rounds.all())
    except Round.DoesNotExist:
        raise RefusedError(f"{round_} has been discarded.") from None


def _must_be_draft(visit: CampaignAccess, round_: Round) -> None:
    _read_afresh(visit, round_)
    if round_.published:
        raise RefusedError(f"{round_} is published already.")


def _must_be_latest(visit: CampaignAccess, round_: Round) -> None:
    _read_afresh(visit, round_)
    if visit.campaign.rounds.filter(number__gt=round_.number).exists():
        raise RefusedError(f"{round_} stands, because a later round has been paired.")
