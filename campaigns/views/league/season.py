"""Announcing, finishing and reopening a campaign, and copying it for next season."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.access import CampaignAccess, is_organiser, requires
from campaigns.league import season
from campaigns.standings import standings
from campaigns.views.setup import overview
from campaigns.views.steps import step_on, unless_archived
from rules.engine.roster import LONGEST_NAME
from rules.web.forms import NoteField, NumberField, OneLineField, PlainForm, PressedField, StepForm, posted
from rules.web.refusals import showing_refusal

step = step_on(overview.page, lambda visit: visit.campaign.get_absolute_url())


class AnnouncementForm(StepForm):
    announcement = NoteField(if_blank="Write the announcement first.")


class RemoveAnnouncementForm(StepForm):
    remove = NumberField()


class FinishForm(StepForm):
    reopen = PressedField()


class CopyForm(PlainForm):
    name = OneLineField(max_length=LONGEST_NAME, label="Name of the new campaign")
    players = forms.BooleanField(
        required=False,
        label="Bring the players too",
        help_text="All but the retired get a seat, and submit a roster again.",
    )


@requires(is_organiser)
@step
def announce(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    season.announce(visit, AnnouncementForm.read(request)["announcement"])
    messages.success(request, "The announcement is posted.")
    return redirect(visit.campaign)


@requires(is_organiser)
@step
def remove_announcement(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    season.remove_announcement(visit, RemoveAnnouncementForm.read(request)["remove"])
    messages.success(request, "The announcement is removed. The log keeps its text.")
    return redirect(visit.campaign)


@requires(is_organiser)
@unless_archived
def finish(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    """Show who would win and what would not count, and on a post finish the campaign or reopen it."""
    campaign = visit.campaign
    if request.method == "POST":
        with showing_refusal(request):
            if FinishForm.read(request)["reopen"]:
                season.reopen(visit)
                messages.success(request, "The campaign is open again.")
            else:
                season.finish(visit)
            return redirect(campaign)
    context = {"visit": visit, "standings": standings(campaign), "loose_ends": season.loose_ends(campaign)}
    return render(request, "campaigns/league/finish.html", context, status=422 if request.method == "POST" else 200)


@requires(is_organiser, even_if_archived=True)
def copy(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    form = CopyForm(posted(request), initial={"name": f"{visit.campaign.name}, next season"[:LONGEST_NAME]})
    if not form.is_valid():
        return render(request, "campaigns/league/copy.html", {"visit": visit, "form": form})
    new = season.copy_campaign(visit, form.cleaned_data["name"], form.cleaned_data["players"])
    messages.success(request, "Your new campaign is ready. It has an invitation of its own, and no deadline yet.")
    return redirect("campaigns:players", new.id)
