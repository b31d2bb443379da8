"""Play mode. The server only sends the page; the game itself stays in the browser."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from rosters import judging, owners, selecting
from rosters.play import team_of
from rosters.views.library import to_the_bin
from rules.engine.judge import JudgedRoster
from rules.store import current_catalogue

View = Callable[..., HttpResponseBase]


def play_context(judged: JudgedRoster) -> dict[str, Any]:
    """Return what the play page needs to draw a roster."""
    sheet = judged.sheet()
    team = team_of(judged, sheet)
    return {
        "sheet": sheet,
        "game": sheet.game,
        "team": team,
        "play": team.play,
        "tracked": team.play.model_dump(mode="json"),
    }


@require_safe
def play(request: HttpRequest, roster_id: str) -> HttpResponse:
    saved = owners.own_or_binned_or_404(request, roster_id)
    if saved.deleted_at:
        return to_the_bin(request, saved)
    judged = judging.judge_saved(current_catalogue(), saved)
    chosen = selecting.as_selected(request, saved.id, judged)
    context = {"saved": saved, "selected": chosen is not judged, **play_context(chosen)}
    if selecting.may_select(judged.army):
        context["select_url"] = reverse("rosters:play_select", args=[saved.id])
    return owners.remember_guest(request, render(request, "rosters/play/page.html", context), saved)


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """Serve the service worker, which can only look after pages below its own address and so not from /static/."""
    script = Path(settings.BASE_DIR, "static", "js", "play-worker.js")
    return HttpResponse(script.read_bytes(), content_type="text/javascript; charset=utf-8")


def clearing_the_browser(sign_out: View) -> View:
    """Wrap a sign-out view, so that it tells the browser to clear its storage."""

    @wraps(sign_out)
    def view(request: HttpRequest) -> HttpResponseBase:
        response = sign_out(request)
        if request.method == "POST":
            # Browsers heed this only over HTTPS or on localhost; static/js/site.js does the same everywhere.
            response["Clear-Site-Data"] = '"storage"'
        return response

    return view
