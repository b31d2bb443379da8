"""An organiser's steps: founding a campaign, its settings, its invitation and who else runs it."""

from collections.abc import Mapping
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction

from campaigns import terms
from campaigns.access import CampaignAccess
from campaigns.log import campaign_lock, record
from campaigns.models import Campaign, new_secret
from rules.engine.errors import RefusedError
from rules.engine.wording import listed
from rules.store import current_catalogue


def create_campaign(user: AbstractBaseUser, book: str, **settings: Any) -> CampaignAccess:
    price_version = current_catalogue().price_version
    with transaction.atomic():
        campaign = Campaign.objects.create(book_id=book, price_version=price_version, **settings)
        campaign.organisers.add(user.pk)
        visit = CampaignAccess(campaign, user.get_username(), user.pk, organises=True, own_seat=None)
        record(visit, "created the campaign")
    return visit


def change(visit: CampaignAccess, **settings: Any) -> None:
    campaign = visit.campaign
    with campaign_lock(visit):
        changed = {field: value for field, value in settings.items() if getattr(campaign, field) != value}
        for field, value in changed.items():
            setattr(campaign, field, value)
            record(visit, _in_words(field, value))
        campaign.save(update_fields=list(changed))
        terms.impose(campaign)


class OvertakenError(RefusedError):
    def __init__(self, theirs: Mapping[str, Any]) -> None:
        news = listed(_in_words(field, value) for field, value in theirs.items())
        super().__init__(
            f"Nothing was saved. Since you opened this page, another organiser {news}. "
            "Save again if you mean to overrule that."
        )
        self.marks = marks_of(theirs)


def revise(visit: CampaignAccess, typed: Mapping[str, Any], seen: Mapping[str, str]) -> None:
    """Changes only what differs from the marks of the page that was `seen`, so that others' changes stand."""
    edited = {field: value for field, value in typed.items() if _mark(value) != seen.get(field)}
    with campaign_lock(visit):
        now = {field: getattr(visit.campaign, field) for field in edited if field in seen}
        theirs = {field: now[field] for field in now if _mark(now[field]) not in (seen[field], _mark(edited[field]))}
        if theirs:
            raise OvertakenError(theirs)
        change(visit, **edited)


def marks_of(settings: Mapping[str, Any]) -> dict[str, str]:
    return {field: _mark(value) for field, value in settings.items()}


def _mark(value: Any) -> str:
    """The same for a stored value, and for that value back from a form that nobody touched."""
    if isinstance(value, datetime):
        value = f"{value.astimezone(UTC):%Y-%m-%d %H:%M}"
    elif isinstance(value, list):
        value = sorted(value)
    return sha256(str(value).replace("\r\n", "\n").encode()).hexdigest()[:12]


def list_names(keys: list[str]) -> str:
    lists = current_catalogue().entries.lists
    return listed(lists[key].name for key in keys if key in lists)


def _in_words(field: str, value: Any) -> str:
    match field:
        case "name":
            return f"renamed the campaign “{value}”"
        case "lists":
            return f"allowed only {list_names(value)}" if value else "allowed every list"
        case "limit":
            return f"set the points limit to {value}"
        case "deadline" if value:
            return f"set the deadline to {value.astimezone(UTC):%d %b %Y, %H:%M} UTC"
        case "win_points" | "draw_points" | "loss_points":
            return f"set the league points for a {field.removesuffix('_points')} to {value}"
        case "fresh":
            return "required fresh rosters" if value else "allowed rosters that are not fresh"
        case "refund":
            return f"set the refund on selling to {value}%"
        case "approves_itself":
            return f"turned {'on' if value else 'off'} automatic approval between battles"
        case "lists_hidden":
            return "hid the lists from rivals" if value else "revealed the lists"
    return f"{'changed' if value else 'removed'} the {field}"


def set_invitation(visit: CampaignAccess, is_open: bool) -> None:
    """Either way, the old link stops working."""
    with campaign_lock(visit):
        visit.campaign.invitation = new_secret() if is_open else None
        visit.campaign.save(update_fields=["invitation"])
        record(visit, "made a new invitation link" if is_open else "revoked the invitation link")


def add_organiser(visit: CampaignAccess, username: str) -> None:
    user = _user_named(username)
    with campaign_lock(visit):
        if visit.campaign.organisers.filter(pk=user.pk).exists():
            raise RefusedError(f"{user.get_username()} is already an organiser.")
        visit.campaign.organisers.add(user.pk)
        record(visit, f"made {user.get_username()} an organiser")


def remove_organiser(visit: CampaignAccess, username: str) -> None:
    user, organisers = _user_named(username), visit.campaign.organisers
    with campaign_lock(visit):
        if not organisers.filter(pk=user.pk).exists():
            raise RefusedError(f"{user.get_username()} is not an organiser.")
        if not organisers.exclude(pk=user.pk).filter(is_active=True).exists():
            raise RefusedError("A campaign needs an organiser. Add another one first.")
        organisers.remove(user.pk)
        record(visit, f"removed {user.get_username()} as an organiser")


def _user_named(username: str) -> AbstractBaseUser:
    try:
        return get_user_model().objects.get_by_natural_key(username)
    except ObjectDoesNotExist:
        raise RefusedError(f"Nobody here has the username “{username}”. They need an account first.") from None


# Released names, kept for programs that use them.
found = create_campaign
