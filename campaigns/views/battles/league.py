from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import standings
from campaigns.access import CampaignAccess, is_member, requires

BATTLES_A_PAGE = 30


@requires(is_member)
@require_safe
def log(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    page = Paginator(standings.battle_log(visit.campaign), BATTLES_A_PAGE).get_page(request.GET.get("page"))
    table = standings.standings(visit.campaign)
    context = {"visit": visit, "page": page, "battles": standings.with_headlines(page), "standings": table}
    return render(request, "campaigns/battles/log.html", context)


@requires(is_member)
@require_safe
def story(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    seat = visit.seat
    sees_list = visit.sees_list_of(seat)
    context = {
        "visit": visit,
        "seat": seat,
        "chapters": standings.story(visit, seat),
        "sees_list": sees_list,
        "warband": sees_list and seat.sides.values_list("warband", flat=True).last(),
        "has_pool": seat.has_fought and visit.speaks_for(seat),
    }
    return render(request, "campaigns/battles/story.html", context)
