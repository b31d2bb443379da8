"""The organiser's page for the public page: its link, its QR code and its switch."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.access import CampaignAccess, is_organiser, requires
from campaigns.league import publicity
from rosters.links import absolute
from rules.web.forms import pressed
from rules.web.refusals import showing_refusal

_STEPS = {
    "on": (publicity.turn_on, "The public page is on."),
    "renew": (publicity.renew_link, "Here is a new link. No earlier one works."),
    "off": (publicity.turn_off, "The public page is off, and its link no longer works."),
}


@requires(is_organiser, even_if_archived=True)
def show(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    campaign = visit.campaign
    if pressed(request) in _STEPS:
        step, success = _STEPS[pressed(request)]
        with showing_refusal(request):
            step(visit)
            messages.success(request, success)
        return redirect("campaigns:public", campaign.id)
    path = publicity.public_path(campaign)
    context = {
        "visit": visit,
        "campaign": campaign,
        "link": absolute(request, path) if path else "",
        "latest": campaign.rounds.filter(published=True).last(),
    }
    return render(request, "campaigns/league/public/switch.html", context)
