"""How django-axes counts failed sign-ins, and what it shows after too many."""

from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rosters.allowances import network_of
from skirmish.accounts.models import fold


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Return the folded username, so that "Abaddon" and "ABADDON" count as guesses at one account."""
    return fold((credentials or request.POST).get("username", "").strip())


def network_address(request: HttpRequest) -> str | None:
    """Return the address to count guesses against. For IPv6 it is the first of the visitor's /64."""
    network = network_of(request)
    return None if network == "unknown" else network.partition("/")[0]


def locked_out(request: HttpRequest, *details: object) -> HttpResponse:
    minutes = int(settings.AXES_COOLOFF_TIME.total_seconds() // 60)
    return render(request, "accounts/locked_out.html", {"minutes": minutes}, status=HTTPStatus.TOO_MANY_REQUESTS)
