"""An organiser's steps: creating a campaign, its settings, its invitation and who else runs it."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction

from campaigns import keeping, limits
from campaigns.access import CampaignAccess
from campaigns.league.ranking import TIE_BREAKS
from campaigns.log import campaign_lock, record
from campaigns.models import Campaign, new_secret
from rules.engine.catalogue import Catalogue
from rules.engine.errors import RefusedError
from rules.engine.fingerprints import fingerprint
from rules.engine.wording import counted, listed
from rules.store import current_catalogue
from rules.web.stale import StaleFormError, changed_since

# What the log says when each is turned on, and off.
_SWITCHES = {
    "fresh": ("required fresh rosters", "allowed rosters that are not fresh"),
    "fixes_team_only": ("fixed only each player's team", "fixed each player's whole roster"),
    "approves_itself": (
        "turned on automatic approval between battles",
        "turned off automatic approval between battles",
    ),
    "lists_hidden": ("hid the lists from rivals", "revealed the lists"),
}


def create_campaign(user: AbstractBaseUser, book: str, **settings: Any) -> CampaignAccess:
    catalogue = current_catalogue()
    price_version = catalogue.price_version
    game = catalogue.book(catalogue.book(book).game_key)  # Wyrmblade's book was once its whole game.
    if game.tie_breaks:
        settings.setdefault("tie_breaks", list(game.tie_breaks))
    with transaction.atomic():
        limits.must_be_free_to_organise(user.pk)
        campaign = Campaign.objects.create(book_id=game.key, price_version=price_version, **settings)
        campaign.organisers.add(user.pk)
        visit = CampaignAccess(campaign, user.get_username(), user.pk, organises=True, own_seat=None)
        record(visit, "created the campaign")
    return visit


def change(visit: CampaignAccess, **settings: Any) -> None:
    """Save these settings, and log each one that differs."""
    campaign = visit.campaign
    changed = []
    with campaign_lock(visit):
        if settings.get("format") == Campaign.Format.FREE and campaign.rounds.filter(published=True).exists():
            raise RefusedError("Nothing was saved. A campaign with a published round cannot go back to free play.")
        for field, value in settings.items():
            if getattr(campaign, field) != value:
                setattr(campaign, field, value)
                record(visit, _in_words(field, value))
                changed.append(field)
        campaign.save(update_fields=changed)


class OvertakenError(StaleFormError):
    """Another organiser has changed a setting that this one edited. `marks` lets a second save overrule them."""

    def __init__(self, theirs: Mapping[str, Any]) -> None:
        news = listed(_in_words(field, value) for field, value in theirs.items())
        super().__init__(
            f"Nothing was saved. Since you opened this page, another organiser {news}. "
            "Save again if you mean to overrule that."
        )
        self.marks = marks_of(theirs)


def revise(visit: CampaignAccess, typed: Mapping[str, Any], seen: Mapping[str, str]) -> None:
    """Save only the settings that were edited on the page that was `seen`, so that others' changes stand."""
    edited = {field: typed[field] for field in changed_since(seen, marks_of(typed))}
    with campaign_lock(visit):
        stored = {field: getattr(visit.campaign, field) for field in edited if field in seen}
        theirs = {}
        for field in changed_since(seen, marks_of(stored)):
            if _mark(field, stored[field]) != _mark(field, edited[field]):
                theirs[field] = stored[field]
        if theirs:
            raise OvertakenError(theirs)
        change(visit, **edited)


def marks_of(settings: Mapping[str, Any]) -> dict[str, str]:
    """Return a fingerprint of each setting, for a form to carry."""
    return {field: _mark(field, value) for field, value in settings.items()}


def _mark(field: str, value: Any) -> str:
    """Return a fingerprint that is the same for a stored value, and for that value back from an untouched form."""
    if isinstance(value, datetime):
        value = f"{value.astimezone(UTC):%Y-%m-%d %H:%M}"
    elif isinstance(value, list) and field != "tie_breaks":  # whose order matters
        value = sorted(value)
    return fingerprint(str(value).replace("\r\n", "\n"))


def list_names(keys: list[str], catalogue: Catalogue | None = None) -> str:
    """Return the lists in words. A group of several that are all there is named in their place."""
    catalogue = catalogue or current_catalogue()
    groups: dict[tuple[str, str], set[str]] = {}
    for army in catalogue.armies:
        groups.setdefault((army.book.game_key, army.entry.group), set()).add(army.key)
    names = []
    left = set(keys)
    for (_, group), members in groups.items():
        if group and len(members) > 1 and members <= left:
            names.append(group)
            left -= members
    lists = catalogue.entries.lists
    names += [lists[key].name for key in keys if key in left and key in lists]
    return listed(names)


def _in_words(field: str, value: Any) -> str:
    """Describe a new setting, for the log."""
    match field:
        case "name":
            return f"renamed the campaign “{value}”"
        case "lists":
            return f"allowed only {list_names(value)}" if value else "allowed every list"
        case "supplements":
            books = current_catalogue().entries.books
            return f"allowed {listed(books[key].name for key in value)}" if value else "allowed no supplements"
        case "limit":
            return f"set the points limit to {value}"
        case "deadline" if value:
            return f"set the deadline to {value.astimezone(UTC):%d %b %Y, %H:%M} UTC"
        case "win_points" | "draw_points" | "loss_points":
            return f"set the league points for a {field.removesuffix('_points')} to {value}"
        case "format":
            return f"set the format to {Campaign.Format(value).label}"
        case "tie_breaks":
            return f"set the tie-breaks to {', then '.join(TIE_BREAKS[key].name for key in value) or 'none'}"
        case "refund":
            return f"set the refund on selling to {value}%"
        case _ if field in _SWITCHES:
            turned_on, turned_off = _SWITCHES[field]
            return turned_on if value else turned_off
    return f"{'changed' if value else 'removed'} the {field}"


def set_invitation(visit: CampaignAccess, is_open: bool) -> None:
    """Make a new invitation link, or revoke it. Either way, the old link stops working."""
    with campaign_lock(visit):
        visit.campaign.invitation = new_secret() if is_open else None
        visit.campaign.save(update_fields=["invitation"])
        record(visit, "made a new invitation link" if is_open else "revoked the invitation link")


def add_organiser(visit: CampaignAccess, username: str) -> None:
    user = _user_named(username)
    with campaign_lock(visit, even_if_archived=True):
        if visit.campaign.organisers.filter(pk=user.pk).exists():
            raise RefusedError(f"{user.get_username()} is already an organiser.")
        visit.campaign.organisers.add(user.pk)
        record(visit, f"made {user.get_username()} an organiser")


def remove_organiser(visit: CampaignAccess, username: str) -> None:
    """Remove an organiser. Rosters that they kept for others pass to those players, or to an organiser who stays."""
    user = _user_named(username)
    organisers = visit.campaign.organisers
    with campaign_lock(visit, even_if_archived=True):
        if not organisers.filter(pk=user.pk).exists():
            raise RefusedError(f"{user.get_username()} is not an organiser.")
        staying = organisers.exclude(pk=user.pk).filter(is_active=True).order_by("pk")
        successor = staying.filter(pk=visit.user_id).first() or staying.first()
        if successor is None:
            raise RefusedError("A campaign needs an organiser. Add another one first.")
        organisers.remove(user.pk)
        record(visit, f"removed {user.get_username()} as an organiser")
        if passed := keeping.relieve(visit.campaign, user.pk, successor.pk):
            kept = f"{counted(passed, 'roster')} that {user.get_username()} kept"
            record(visit, f"passed {kept} to the player or, where they have no account, to {successor.get_username()}")
        replace_claim_links(visit)


def replace_claim_links(visit: CampaignAccess) -> None:
    """Make new claim links, since an organiser who has left could take a seat and its roster with an old one.

    The caller holds the campaign's lock.
    """
    seats = list(visit.campaign.seats.exclude(claim=None).order_by("name"))
    for seat in seats:
        seat.claim = new_secret()
        seat.save(update_fields=["claim"])
    if seats:
        record(visit, f"ended the claim links of {listed(seat.name for seat in seats)}. Each has a new one")


def _user_named(username: str) -> AbstractBaseUser:
    try:
        return get_user_model().objects.get_by_natural_key(username)
    except ObjectDoesNotExist:
        raise RefusedError(f"Nobody here has the username “{username}”. They need an account first.") from None


# Released names, kept for programs that use them.
found = create_campaign
