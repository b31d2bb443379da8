"""Who may reach a roster: its owner, or whoever has its link. Views look rosters up here, so others get 404."""

import secrets
from datetime import timedelta
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from rosters import allowances, writer
from rosters.models import GameSide, SavedRoster

GUEST_COOKIE = "skirmish_guest"
GUEST_COOKIE_AGE = timedelta(days=400)  # the longest that browsers allow


def _guest(request: HttpRequest) -> str:
    return request.get_signed_cookie(GUEST_COOKIE, default="") or ""


def rosters_of(request: HttpRequest) -> QuerySet[SavedRoster]:
    """Return the visitor's rosters, including those in the bin."""
    if request.user.is_authenticated:
        return SavedRoster.objects.filter(owner_id=request.user.pk)
    return _held_by_browser(request)


def own_or_404(request: HttpRequest, roster_id: str) -> SavedRoster:
    """Return the visitor's own roster, unless it is in the bin."""
    return get_object_or_404(rosters_of(request), id=roster_id, deleted_at=None)


def own_or_binned_or_404(request: HttpRequest, roster_id: str) -> SavedRoster:
    """Return the visitor's own roster, even if it is in the bin."""
    return get_object_or_404(rosters_of(request), id=roster_id)


def shared_roster(secret: str) -> SavedRoster | None:
    """Return the roster that a read-only link opens, unless it is in the bin."""
    return SavedRoster.objects.filter(share=secret, deleted_at=None).first()


def game_sides_of(request: HttpRequest) -> QuerySet[GameSide]:
    """Return the visitor's sides of shared games. A guest who signs in during a game keeps theirs."""
    held = Q(pk__in=[])
    if request.user.is_authenticated:
        held |= Q(owner_id=request.user.pk)
    if guest := _guest(request):
        held |= Q(guest=guest)
    return GameSide.objects.filter(held)


def _held_by_browser(request: HttpRequest) -> QuerySet[SavedRoster]:
    guest = _guest(request)
    return SavedRoster.objects.filter(guest=guest) if guest else SavedRoster.objects.none()


def guest_rosters(request: HttpRequest) -> QuerySet[SavedRoster]:
    """Return the rosters that this browser made with nobody signed in, except those in the bin."""
    return _held_by_browser(request).filter(deleted_at=None)


def adopt_guest_rosters(request: HttpRequest, user: AbstractBaseUser) -> int:
    """Give this browser's rosters to the user, and return how many of them are outside the bin."""
    allowances.must_have_room(owner_id=user.pk)
    count = guest_rosters(request).count()
    writer.change_owner(_held_by_browser(request), user.pk)
    game_sides_of(request).filter(owner=None).update(owner_id=user.pk, guest="")
    return count


def ownership(request: HttpRequest, rosters: int = 1) -> dict[str, Any]:
    """Return the fields that make that many new rosters the visitor's. Follow with `remember_guest`."""
    if request.user.is_authenticated:
        allowances.OWN_ROSTERS.spend(request, rosters)
        return {"owner_id": request.user.pk}
    allowances.GUEST_ROSTERS.spend(request, rosters)
    return {"guest": _guest(request) or secrets.token_hex(16)}


def remember_guest(request: HttpRequest, response: HttpResponse, saved: SavedRoster | GameSide) -> HttpResponse:
    """Set or renew the guest's cookie on the response, if a guest owns the roster or the side."""
    if saved.guest:
        response.set_signed_cookie(
            GUEST_COOKIE,
            saved.guest,
            max_age=GUEST_COOKIE_AGE,
            secure=request.is_secure(),
            httponly=True,
            samesite="Lax",
        )
    return response
