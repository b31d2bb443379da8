"""The ways into a seat. A secret link stands in for `requires`, since whoever follows it is not a member yet."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import names, seating
from campaigns.access import CampaignAccess, access_to, is_organiser, requires
from campaigns.models import Campaign, Seat
from campaigns.views.setup.player_forms import JoinForm
from rules.web.forms import posted
from rules.web.refusals import showing_refusal


def join(request: HttpRequest, secret: str) -> HttpResponse:
    if (campaign := Campaign.objects.filter(invitation=secret).first()) is None:
        return _dead_link(request)
    visit = access_to(request, campaign)
    if visit and visit.own_seat:
        return redirect(campaign)
    if campaign.archived:
        return _dead_link(request, archived=True)
    if not request.user.is_authenticated:
        return render(request, "campaigns/setup/join.html", {"campaign": campaign})
    return _take_a_seat(request, visit or seating.newcomer_access(campaign, request.user), secret)


@requires(is_organiser)
@require_POST
def play(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    if visit.own_seat:
        return redirect(visit.own_seat)
    return _take_a_seat(request, visit)


def _take_a_seat(request: HttpRequest, visit: CampaignAccess, invitation: str | None = None) -> HttpResponse:
    """Seat the visitor. If a seat has their name, first ask whether it is theirs, or what else to call them."""
    campaign = visit.campaign
    namesakes = names.seats_called(campaign, visit.actor)
    form = JoinForm(posted(request))
    if form.is_valid() and (not namesakes or form.answers_namesake()):
        with showing_refusal(request, form, "name"):
            if kept_seat_id := form.cleaned_data["kept_seat"]:
                seat = seating.take_kept_seat(visit, kept_seat_id, invitation)
                messages.success(request, f"{seat.name}'s place is now yours.")
                return redirect(seat)
            seat = seating.join(visit, invitation, form.cleaned_data["name"])
            messages.success(request, f"You have joined {campaign.name}.")
            return redirect(campaign if invitation else seat)
    context = {
        "campaign": campaign,
        "form": form,
        "namesake": namesakes[0] if namesakes else None,
        "kept_seat": seating.kept_seat_for(visit),
    }
    return render(request, "campaigns/setup/join.html", context)


def claim(request: HttpRequest, secret: str) -> HttpResponse:
    if (seat := Seat.objects.filter(claim=secret, player=None).first()) is None:
        return _dead_link(request)
    if seat.campaign.archived:
        return _dead_link(request, archived=True)
    visit = access_to(request, seat.campaign)
    own_seat = visit.own_seat if visit else None
    in_use = own_seat is not None and bool(seating.uses_of(own_seat))
    if request.method != "POST" or not request.user.is_authenticated or in_use:
        context = {"campaign": seat.campaign, "seat": seat, "own_seat": own_seat, "in_use": in_use}
        return render(request, "campaigns/setup/join.html", context)
    with showing_refusal(request):
        seating.claim(seating.newcomer_access(seat.campaign, request.user), secret)
        messages.success(request, f"{seat.name}'s place is now yours.")
        return redirect(seat)
    return redirect("campaigns:mine")


def _dead_link(request: HttpRequest, archived: bool = False) -> HttpResponse:
    return render(request, "campaigns/setup/dead_link.html", {"archived": archived}, status=HTTPStatus.NOT_FOUND)
