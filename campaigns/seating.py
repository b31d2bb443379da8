"""Who plays: joining, claiming a seat, and what an organiser can do for one player."""

from django.contrib.auth.base_user import AbstractBaseUser

from campaigns import mail
from campaigns.access import CampaignAccess
from campaigns.log import campaign_lock, record
from campaigns.models import Campaign, Seat, new_secret
from rosters import writer
from rosters.models import SavedRoster
from rules.engine.errors import RefusedError


def newcomer_access(campaign: Campaign, user: AbstractBaseUser) -> CampaignAccess:
    """Return access for someone who is not yet a member, such as the holder of an invitation."""
    return CampaignAccess(campaign, user.get_username(), user.pk, organises=False, own_seat=None)


def join(visit: CampaignAccess, invitation: str | None = None) -> Seat:
    """Give the visitor a seat, or return the one that they have. Organisers need no invitation."""
    campaign = visit.campaign
    with campaign_lock(visit):
        if seat := campaign.seats.filter(player_id=visit.user_id).first():
            return seat
        if not visit.organises and (invitation is None or invitation != campaign.invitation):
            raise RefusedError("This invitation has been revoked. Ask an organiser for a new one.")
        reopened = visit.organises and campaign.past_deadline
        seat = campaign.seats.create(name=visit.actor, player_id=visit.user_id, reopened=reopened)
        record(visit, "joined after the deadline" if campaign.past_deadline else "joined", seat)
    return seat


def add(visit: CampaignAccess, name: str, limit: int | None = None) -> Seat:
    """Add a seat for a player with no account, whose roster the organisers keep."""
    campaign = visit.campaign
    with campaign_lock(visit):
        if name.casefold() in (taken.casefold() for taken in campaign.seats.values_list("name", flat=True)):
            raise RefusedError(f"There is already a player called {name}. Add an initial to tell them apart.")
        seat = campaign.seats.create(name=name, limit=limit, claim=new_secret(), reopened=campaign.past_deadline)
        record(visit, f"added {name}" if limit is None else f"added {name}, with a limit of {limit} points", seat)
    return seat


def claim(visit: CampaignAccess, secret: str) -> Seat:
    """Give the visitor the seat that a claim link names, with the roster that was kept for it."""
    seats = visit.campaign.seats
    with campaign_lock(visit):
        if own := seats.filter(player_id=visit.user_id).first():
            raise RefusedError(f"You already play in this campaign, as {own.name}, so you cannot take another seat.")
        if (seat := seats.filter(claim=secret, player=None).first()) is None:
            raise RefusedError("This link has been used or replaced. Ask an organiser for a new one.")
        seat.player_id, seat.claim = visit.user_id, None
        seat.save(update_fields=["player", "claim"])
        writer.change_owner(SavedRoster.objects.filter(seat=seat), visit.user_id)
        record(visit, f"claimed {seat.name}'s seat", seat)
    return seat


def renew_claim(visit: CampaignAccess) -> None:
    seat = visit.seat
    with campaign_lock(visit):
        if seat.player_id:
            raise RefusedError(f"{seat.name}'s seat has already been claimed.")
        seat.claim = new_secret()
        seat.save(update_fields=["claim"])
        record(visit, f"made a new claim link for {seat.name}", seat)


def set_limit(visit: CampaignAccess, limit: int | None) -> None:
    name = visit.seat.name
    text = f"put {name} on the campaign's limit" if limit is None else f"gave {name} a limit of {limit} points"
    _set(visit, "limit", limit, text)


def set_retired(visit: CampaignAccess, retired: bool) -> None:
    _set(visit, "retired", retired, f"{'retired' if retired else 'reinstated'} {visit.seat.name}")


def set_reopened(visit: CampaignAccess, reopened: bool) -> None:
    text = f"{'reopened' if reopened else 'closed'} submissions for {visit.seat.name}"
    if _set(visit, "reopened", reopened, text):
        mail.tell_player(visit, visit.seat, f"{visit.actor} {text}")


def _set(visit: CampaignAccess, field: str, value: object, text: str) -> bool:
    """Set one of the seat's fields and log `text`. Return whether that changed anything."""
    seat = visit.seat
    with campaign_lock(visit):
        if getattr(seat, field) == value:
            return False
        setattr(seat, field, value)
        seat.save(update_fields=[field])
        record(visit, text, seat)
    return True


# Released names, kept for programs that use them.
arrival = newcomer_access
