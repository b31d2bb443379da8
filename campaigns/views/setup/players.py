from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from campaigns import organising, seating
from campaigns.access import CampaignAccess, is_organiser, requires
from campaigns.views.setup.forms import LimitForm, PlayerForm, counts_points
from campaigns.views.setup.replies import posted, telling
from rosters.links import absolute
from rules.engine.errors import RefusedError
from rules.store import current_catalogue


@requires(is_organiser)
def show(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    campaign, form = visit.campaign, PlayerForm(posted(request))
    if not counts_points(current_catalogue(), campaign.book_id):
        del form.fields["limit"]
    if form.is_valid():
        try:
            seat = seating.add(visit, **form.cleaned_data)
        except RefusedError as refusal:
            form.add_error("name", str(refusal))
        else:
            messages.success(request, f"Added {seat.name}.")
            return redirect("campaigns:players", campaign.id)
    context = {
        "visit": visit,
        "campaign": campaign,
        "form": form,
        "seats": campaign.seats.select_related("player"),
        "invitation": _link(request, "campaigns:join", campaign.invitation),
    }
    return render(request, "campaigns/setup/players.html", context)


@requires(is_organiser)
@require_POST
def invitation(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    revoke = "revoke" in request.POST
    with telling(request, "The invitation is revoked." if revoke else "Here is a new link. No earlier one works."):
        organising.set_invitation(visit, is_open=not revoke)
    return redirect("campaigns:players", visit.campaign.id)


@requires(is_organiser)
def manage(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    seat, step, form = visit.seat, request.POST.get("do"), None
    if counts_points(current_catalogue(), visit.campaign.book_id):
        form = LimitForm(request.POST if step == "limit" else None, initial={"limit": seat.limit})
    if step in ("retire", "reinstate"):
        with telling(request, f"{seat.name} is {step}d."):
            seating.set_retired(visit, step == "retire")
    elif step == "renew":
        with telling(request, "Here is a new link. No earlier one works."):
            seating.renew_claim(visit)
    elif form and form.is_valid():
        with telling(request, f"{seat.name}'s limit is saved."):
            seating.set_limit(visit, form.cleaned_data["limit"])
    else:
        context = {"visit": visit, "seat": seat, "form": form, "claim": _link(request, "campaigns:claim", seat.claim)}
        return render(request, "campaigns/setup/player.html", context)
    return redirect("campaigns:player", visit.campaign.id, seat.id)


@requires(is_organiser)
@require_POST
def reopen(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    """Or, with `close`, takes that back."""
    reopened = "close" not in request.POST
    with telling(request, f"{visit.seat.name} {'may' if reopened else 'may not'} submit after the deadline."):
        seating.set_reopened(visit, reopened)
    onward = request.POST.get("next", "")
    if url_has_allowed_host_and_scheme(onward, {request.get_host()}, request.is_secure()):
        return HttpResponseRedirect(onward)
    return redirect(visit.seat)


def _link(request: HttpRequest, route: str, secret: str | None) -> str:
    return absolute(request, reverse(route, args=[secret])) if secret else ""
