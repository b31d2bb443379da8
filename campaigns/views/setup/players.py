from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from campaigns import merging, organising, seating, terms
from campaigns.access import CampaignAccess, is_organiser, requires
from campaigns.log import campaign_lock
from campaigns.views.setup.player_forms import (
    InvitationForm,
    LimitForm,
    MergeForm,
    PlayerForm,
    RenameForm,
    ReopenForm,
    SeveralPlayersForm,
)
from campaigns.views.steps import SeenForm, must_be_as_seen, unless_archived
from rosters.links import absolute
from rules.engine.wording import counted, listed
from rules.web.forms import posted, pressed
from rules.web.refusals import showing_refusal
from rules.web.stale import StaleFormError


@requires(is_organiser)
def show(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    campaign = visit.campaign
    adds_several = pressed(request) == "several"
    several = SeveralPlayersForm(request.POST if adds_several else None)
    if several.is_valid():
        with showing_refusal(request, several, "names"):
            seats = seating.add_several(visit, several.cleaned_data["names"])
            messages.success(request, f"Added {counted(len(seats), 'player')}.")
            return redirect("campaigns:players", campaign.id)
    form = PlayerForm(None if adds_several else posted(request))
    if not _has_points(visit):
        del form.fields["limit"]
    if form.is_valid():
        with showing_refusal(request, form, "name"):
            seat = seating.add(visit, **form.cleaned_data)
            messages.success(request, f"Added {seat.name}.")
            return redirect("campaigns:players", campaign.id)
    context = {
        "visit": visit,
        "campaign": campaign,
        "form": form,
        "several": several,
        "seats": campaign.seats.select_related("player"),
        "invitation": _link(request, "campaigns:join", campaign.invitation),
    }
    return render(request, "campaigns/setup/players.html", context)


@requires(is_organiser)
@require_POST
def invitation(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    revoke = InvitationForm.read(request)["revoke"]
    organising.set_invitation(visit, is_open=not revoke)
    messages.success(request, "The invitation is revoked." if revoke else "Here is a new link. No earlier one works.")
    return redirect("campaigns:players", visit.campaign.id)


@requires(is_organiser)
def manage(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    seat = visit.seat
    step = pressed(request)
    form = None
    if _has_points(visit):
        form = LimitForm(request.POST if step == "limit" else None, initial={"limit": seat.limit})
    rename_form = RenameForm(request.POST if step == "rename" else None, initial={"name": seat.name})
    here = redirect("campaigns:player", visit.campaign.id, seat.id)
    with showing_refusal(request, rename_form if rename_form.is_bound else None, "name"):
        if step in ("retire", "reinstate"):
            seating.set_retired(visit, step == "retire")
            messages.success(request, f"{seat.name} is {step}d.")
            return here
        if step == "renew":
            seating.renew_claim(visit)
            messages.success(request, "Here is a new link. No earlier one works.")
            return here
        if step == "delete":
            with campaign_lock(visit):
                claimed = (
                    f"Nothing was deleted, because {seat.name}'s place has changed hands since you opened this page."
                )
                must_be_as_seen(request, seat.player_id or 0, claimed)
                seating.delete(visit)
            messages.success(request, f"{seat.name}'s place is deleted.")
            return redirect("campaigns:players", visit.campaign.id)
        if rename_form.is_valid():
            seating.rename(visit, rename_form.cleaned_data["name"])
            messages.success(request, f"They are now called {seat.name}.")
            return here
        if form and form.is_valid():
            seating.set_limit(visit, form.cleaned_data["limit"])
            messages.success(request, f"{seat.name}'s limit is saved.")
            return here
    context = {
        "visit": visit,
        "seat": seat,
        "form": form,
        "rename_form": rename_form,
        "merge_form": MergeForm(seat),
        "uses": listed(seating.uses_of(seat)),
        "claim": _link(request, "campaigns:claim", seat.claim),
    }
    return render(request, "campaigns/setup/player.html", context)


@requires(is_organiser)
@unless_archived
def merge(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    """Show what merging another seat into this one would do. A post does it."""
    seat = visit.seat
    manage_page = redirect("campaigns:player", visit.campaign.id, seat.id)
    form = MergeForm(seat, request.POST if request.method == "POST" else request.GET)
    if not form.is_valid():
        messages.error(request, form.errors["other"].as_data()[0].messages[0])
        return manage_page
    other = form.cleaned_data["other"]
    with showing_refusal(request):
        if request.method == "POST":
            try:
                merging.merge(visit, other, SeenForm.read(request)["seen"] or None)
            except StaleFormError as refusal:
                messages.error(request, str(refusal))
            else:
                messages.success(request, f"{other.name} is merged into {seat.name}.")
                return manage_page
        lines = merging.describe(merging.plan(seat, other))
        context = {"visit": visit, "seat": seat, "other": other, "lines": lines, "seen": merging.mark_of(lines)}
        return render(request, "campaigns/setup/merge.html", context)
    return manage_page


@requires(is_organiser)
@require_POST
def reopen(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    """Let a player submit after the deadline or, with `close`, take that back."""
    with showing_refusal(request):
        typed = ReopenForm.read(request)
        seating.set_reopened(visit, not typed["close"])
        may = "may not" if typed["close"] else "may"
        messages.success(request, f"{visit.seat.name} {may} submit after the deadline.")
        if url_has_allowed_host_and_scheme(typed["next"], {request.get_host()}, request.is_secure()):
            return HttpResponseRedirect(typed["next"])
    return redirect(visit.seat)


def _has_points(visit: CampaignAccess) -> bool:
    return terms.catalogue_of(visit.campaign).entries.books[visit.campaign.book_id].has_points


def _link(request: HttpRequest, route: str, secret: str | None) -> str:
    return absolute(request, reverse(route, args=[secret])) if secret else ""
