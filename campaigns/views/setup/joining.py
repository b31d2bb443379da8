"""The ways into a seat. A secret link stands in for `requires`, since whoever follows it is not a member yet."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import seating
from campaigns.access import CampaignAccess, access_to, is_organiser, requires
from campaigns.models import Campaign, Seat
from rules.engine.errors import RefusedError
from rules.web.refusals import showing_refusal


def join(request: HttpRequest, secret: str) -> HttpResponse:
    if (campaign := Campaign.objects.filter(invitation=secret).first()) is None:
        return _dead_link(request)
    visit = access_to(request, campaign)
    if visit and visit.own_seat:
        return redirect(campaign)
    if request.method != "POST" or not request.user.is_authenticated:
        return render(request, "campaigns/setup/join.html", {"campaign": campaign})
    try:
        seating.join(visit or seating.newcomer_access(campaign, request.user), secret)
    except RefusedError:
        return _dead_link(request)
    messages.success(request, f"You have joined {campaign.name}.")
    return redirect(campaign)


def claim(request: HttpRequest, secret: str) -> HttpResponse:
    if (seat := Seat.objects.filter(claim=secret, player=None).first()) is None:
        return _dead_link(request)
    visit = access_to(request, seat.campaign)
    context = {"campaign": seat.campaign, "seat": seat, "own_seat": visit and visit.own_seat}
    if request.method != "POST" or not request.user.is_authenticated or context["own_seat"]:
        return render(request, "campaigns/setup/join.html", context)
    with showing_refusal(request):
        seating.claim(seating.newcomer_access(seat.campaign, request.user), secret)
        messages.success(request, f"{seat.name}'s seat is now yours.")
        return redirect(seat)
    return redirect("campaigns:mine")


@requires(is_organiser)
@require_POST
def play(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    return redirect(seating.join(visit))


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/setup/dead_link.html", status=HTTPStatus.NOT_FOUND)
