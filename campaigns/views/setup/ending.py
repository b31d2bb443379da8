"""Archiving and deleting a campaign."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import ending
from campaigns.access import CampaignAccess, is_organiser, requires
from campaigns.views.setup.forms import ArchiveForm, DeleteCampaignForm
from rules.web.forms import posted


@requires(is_organiser, even_if_archived=True)
@require_POST
def archive(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    bring_back = ArchiveForm.read(request)["bring_back"]
    ending.set_archived(visit, not bring_back)
    if bring_back:
        messages.success(request, "The campaign is open again.")
    return redirect(visit.campaign)


@requires(is_organiser, even_if_archived=True)
def delete(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    campaign = visit.campaign
    form = DeleteCampaignForm(campaign, posted(request))
    if form.is_valid():
        ending.delete_campaign(visit)
        messages.success(request, f"{campaign.name} is deleted. Its players still have their rosters.")
        return redirect("campaigns:mine")
    context = {
        "visit": visit,
        "campaign": campaign,
        "form": form,
        "what_goes": ending.what_goes(campaign),
        "left_with_nothing": ending.left_with_nothing(campaign),
    }
    return render(request, "campaigns/setup/delete.html", context)
