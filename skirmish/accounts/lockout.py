"""How django-axes counts failed sign-ins, and what it shows after too many."""

from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from skirmish.accounts.models import fold


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Return the folded username, so that "Abaddon" and "ABADDON" count as guesses at one account."""
    return fold((credentials or request.POST).get("username", "").strip())


def locked_out(request: HttpRequest, *details: object) -> HttpResponse:
    minutes = int(settings.AXES_COOLOFF_TIME.total_seconds() // 60)
    return render(request, "accounts/locked_out.html", {"minutes": minutes}, status=HTTPStatus.TOO_MANY_REQUESTS)
