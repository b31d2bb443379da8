from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import house_rules
from campaigns.access import CampaignAccess, is_organiser, requires
from campaigns.views.setup.forms import BanForm, CapForm, PriceForm
from campaigns.views.setup.replies import telling
from rules.models import PriceVersion
from rules.store import current_catalogue


@requires(is_organiser)
def show(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    rulebook, kind = house_rules.Rulebook(current_catalogue(), visit.campaign), request.POST.get("kind")
    forms = [form(rulebook, request.POST if form.kind == kind else None) for form in (PriceForm, BanForm, CapForm)]
    if form := next((form for form in forms if form.is_valid()), None):
        with telling(request, "The house rule is in force."):
            house_rules.make(visit, form.kind, **form.cleaned_data)
        return redirect("campaigns:house_rules", visit.campaign.id)
    context = {
        "visit": visit,
        "campaign": visit.campaign,
        "house_rules": rulebook.in_force(),
        "forms": [form for form in forms if form.choices],
        "versions": PriceVersion.objects.defer("figures") if rulebook.prices else (),
    }
    return render(request, "campaigns/setup/house_rules.html", context)


@requires(is_organiser)
@require_POST
def lift(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    with telling(request, "The house rule is lifted."):
        house_rules.lift(visit, request.POST.get("kind", ""), request.POST.get("key", ""))
    return redirect("campaigns:house_rules", visit.campaign.id)


@requires(is_organiser)
def price_version(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    """Shows what another version would do, the latest unless one is named. Posting pins it."""
    catalogue = current_catalogue()
    asked = request.POST.get("version", "") if request.method == "POST" else request.GET.get("version")
    versions = PriceVersion.objects.defer("figures")
    version = next((version for version in versions if asked in (None, str(version.number))), None)
    if version is None:
        messages.error(request, "There is no such price version. Choose one from the list.")
    elif request.method == "POST":
        with telling(request, f"The campaign now uses price version {version.number}."):
            house_rules.pin(visit, version.number)
    else:
        move = house_rules.preview(catalogue, visit.campaign, version.number)
        return render(request, "campaigns/setup/price_version.html", {"visit": visit, "version": version, "move": move})
    return redirect("campaigns:house_rules", visit.campaign.id)
