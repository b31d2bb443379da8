"""Who plays: joining, claiming a seat, and what an organiser can do for one player."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.urls import reverse

from campaigns import keeping, limits, mail, merging, names
from campaigns.access import CampaignAccess
from campaigns.league import paired
from campaigns.log import campaign_lock, record
from campaigns.models import Campaign, Seat, new_secret
from rosters.models import SavedRoster
from rules.engine.errors import RefusedError
from rules.engine.wording import listed


def newcomer_access(campaign: Campaign, user: AbstractBaseUser) -> CampaignAccess:
    """Return access for someone who is not yet a member, such as the holder of an invitation."""
    return CampaignAccess(campaign, user.get_username(), user.pk, organises=False, own_seat=None)


def join(visit: CampaignAccess, invitation: str | None = None, name: str = "") -> Seat:
    """Give the visitor a seat, or return the one that they have. Organisers need no invitation.

    The seat takes their username, unless they give a `name`.
    """
    campaign = visit.campaign
    name = name or visit.actor
    with campaign_lock(visit):
        if seat := campaign.seats.filter(player_id=visit.user_id).first():
            return seat
        _must_be_invited(visit, invitation)
        limits.must_have_a_free_seat(campaign)
        names.must_be_free(campaign, name)
        reopened = visit.organises and campaign.past_deadline
        seat = campaign.seats.create(name=name, player_id=visit.user_id, reopened=reopened)
        text = "joined" if name == visit.actor else f"joined as {name}"
        record(visit, f"{text} after the deadline" if campaign.past_deadline else text, seat)
    return seat


def _must_be_invited(visit: CampaignAccess, invitation: str | None) -> None:
    if not visit.organises and (invitation is None or invitation != visit.campaign.invitation):
        raise RefusedError("This invitation has been revoked. Ask an organiser for a new one.")


def kept_seat_for(visit: CampaignAccess) -> Seat | None:
    """Return the seat that the organisers keep under the visitor's username, for a player with no account.

    A deleted account's seat is never offered, because anyone can sign up under the name that it left free.
    """
    for seat in names.seats_called(visit.campaign, visit.actor):
        if seat.player_id is None and seat.claim and not seat.abandoned and not seat.retired:
            return seat
    return None


def take_kept_seat(visit: CampaignAccess, seat_id: int, invitation: str | None = None) -> Seat:
    """Give a joiner the kept seat that they were offered. Only their name vouches for them, so tell the organisers."""
    with campaign_lock(visit):
        if own := visit.campaign.seats.filter(player_id=visit.user_id).first():
            return own
        _must_be_invited(visit, invitation)
        seat = kept_seat_for(visit)
        if seat is None or seat.id != seat_id:
            raise RefusedError("That place is no longer on offer. If it is yours, ask an organiser for its claim link.")
        _give(seat, visit.user_id)
        news = f"took the place that was kept for {seat.name}"
        record(visit, f"joined, and {news}", seat)
        detail = "They can now read its roster and its thread."
        mail.tell_organisers(visit, f"{visit.actor} {news}", detail, seat.get_absolute_url())
    return seat


def _give(seat: Seat, player_id: int) -> None:
    """Make the seat and its working copy the player's."""
    seat.player_id = player_id
    seat.claim = None
    seat.abandoned = False
    seat.save(update_fields=["player", "claim", "abandoned"])
    keeping.hand_over(SavedRoster.objects.filter(seat=seat), player_id)


def add(visit: CampaignAccess, name: str, limit: int | None = None) -> Seat:
    """Add a seat for a player with no account, whose roster the organisers keep."""
    campaign = visit.campaign
    with campaign_lock(visit):
        limits.must_have_a_free_seat(campaign)
        names.must_be_free(campaign, name)
        seat = campaign.seats.create(name=name, limit=limit, claim=new_secret(), reopened=campaign.past_deadline)
        record(visit, f"added {name}" if limit is None else f"added {name}, with a limit of {limit} points", seat)
    return seat


def add_several(visit: CampaignAccess, new_names: list[str]) -> list[Seat]:
    """Add a seat for each name, or none if any is refused."""
    with campaign_lock(visit):
        return [add(visit, name) for name in new_names]


def claim(visit: CampaignAccess, secret: str) -> Seat:
    """Give the visitor the seat that a claim link names, with its roster. An unused seat of theirs merges into it."""
    seats = visit.campaign.seats
    with campaign_lock(visit):
        own = seats.filter(player_id=visit.user_id).first()
        if own and uses_of(own):
            raise RefusedError(
                f"You already play in this campaign, as {own.name}. If both are you, ask an organiser to merge them."
            )
        if (seat := seats.filter(claim=secret, player=None).first()) is None:
            raise RefusedError("This link has been used or replaced. Ask an organiser for a new one.")
        text = f"claimed {seat.name}'s place"
        if own:
            text += f", replacing their unused place as {own.name}"
            merging.carry_out(merging.plan(seat, own))
        else:
            _give(seat, visit.user_id)
        record(visit, text, seat)
    return seat


def uses_of(seat: Seat) -> list[str]:
    """Return what the seat has that deleting it would lose. An unused seat has nothing."""
    uses = {
        "an entered roster": seat.roster_id is not None,
        "submissions": seat.submissions.exists(),
        "battles": seat.sides.exists(),
        "a place in a round": paired.pairings_of(seat).filter(round__published=True).exists(),
        "comments": seat.comments.exists(),
        "exceptions": seat.waivers.exists(),
        "a points pool": seat.ledger.exists(),
    }
    return [what for what, has_it in uses.items() if has_it]


def rename(visit: CampaignAccess, name: str) -> None:
    seat = visit.seat
    with campaign_lock(visit):
        if name == seat.name:
            return
        names.must_be_free(visit.campaign, name, renaming=seat)
        text = f"renamed {seat.name} to {name}"
        _set(visit, "name", name, text)
        mail.tell_player(visit, seat, f"{visit.actor} {text}")


def delete(visit: CampaignAccess) -> None:
    """Delete a seat that has not been used."""
    seat = visit.seat
    with campaign_lock(visit):
        if uses := uses_of(seat):
            raise RefusedError(f"{seat.name} has {listed(uses)}. Retire the place, or merge it with another.")
        text = f"deleted {seat.name}'s unused place"
        record(visit, text)
        mail.tell_player(visit, seat, f"{visit.actor} {text}", path=reverse("campaigns:mine"))
        paired.leave_draft(seat)
        seat.delete()


def renew_claim(visit: CampaignAccess) -> None:
    seat = visit.seat
    with campaign_lock(visit):
        if seat.player_id:
            raise RefusedError(f"{seat.name}'s place has already been claimed.")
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
