"""The warband that takes the field, once it has fought."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns import drafts
from campaigns.access import CampaignAccess, requires


@requires(lambda visit: visit.sees_list_of(visit.seat))
@require_safe
def show(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    if not visit.seat.has_fought:
        return redirect(visit.seat if visit.speaks_for(visit.seat) else visit.campaign)
    context = {"visit": visit, "seat": visit.seat, "sheet": drafts.playing_sheet(visit.campaign, visit.seat)}
    return render(request, "campaigns/pool/warband.html", context)
