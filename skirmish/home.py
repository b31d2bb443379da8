from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.awaiting import notices_for
from campaigns.league.showing import next_games
from rosters import judging, owners
from rules.reference.browsing import list_choice
from rules.store import current_catalogue

RECENT = 3


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    catalogue = current_catalogue()
    recent = owners.rosters_of(request).filter(deleted_at=None)[:RECENT]
    context = {
        **list_choice(request, catalogue.armies),
        "recent": judging.with_sheets(catalogue, recent),
        "next_games": next_games(request.user.pk) if request.user.is_authenticated else [],
        "notices": notices_for(request.user.pk) if request.user.is_authenticated else [],
    }
    return render(request, "home.html", context)
