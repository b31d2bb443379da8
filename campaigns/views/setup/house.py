from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import bans, house_caps, house_rules
from campaigns.access import CampaignAccess, is_organiser, requires
from campaigns.views.setup.house_forms import BanForm, CapForm, HouseRuleChoiceForm, PriceForm, TeamForm, VersionForm
from campaigns.views.steps import unless_archived
from rules.engine.fingerprints import fingerprint
from rules.store import current_catalogue
from rules.web.cap_form import NewCapForm
from rules.web.forms import posted, pressed
from rules.web.refusals import showing_refusal


@requires(is_organiser)
def show(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    rulebook = house_rules.Rulebook(current_catalogue(), visit.campaign)
    team_form = TeamForm(rulebook, request.GET)
    forms = []
    for form_class in (PriceForm, BanForm, CapForm):
        data = request.POST if pressed(request, "kind") == form_class.kind else None
        form = form_class(rulebook, data, team_form.books())
        if form.is_valid():
            house_rules.make(visit, form.kind, **form.cleaned_data)
            messages.success(request, "The house rule is in force.")
            return redirect(request.get_full_path())
        forms.append(form)
    context = {
        "visit": visit,
        "campaign": visit.campaign,
        "house_rules": rulebook.in_force(),
        "warnings": bans.warnings(rulebook),
        "cautions": house_caps.warnings(rulebook),
        "team_form": team_form,
        "forms": [form for form in forms if form.choices],
        "versions": house_rules.versions_for(visit.campaign),
        "newer_version": house_rules.newer_version(visit.campaign),
    }
    return render(request, "campaigns/setup/house_rules.html", context)


@requires(is_organiser)
@unless_archived
def add_cap(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    """Show the form for a new cap, then whose rosters it would break, and then add it."""
    rulebook = house_rules.Rulebook(current_catalogue(), visit.campaign)
    team_form = TeamForm(rulebook, request.GET)
    books = team_form.books() or rulebook.catalogue.entries.books.keys()
    team = team_form.cleaned_data.get("team") if team_form.is_needed else ""
    armies = [army for army in rulebook.armies if not team or army.book.key == team]
    form = NewCapForm(armies, books, posted(request))
    context: dict[str, object] = {"visit": visit, "campaign": visit.campaign, "form": form, "team_form": team_form}
    if form.is_valid():
        cap = form.cap()
        if team and not cap.lists:
            cap = cap.model_copy(update={"lists": tuple(army.key for army in armies)})
        if pressed(request) == "add" and pressed(request, "seen") == fingerprint(cap):
            with showing_refusal(request, form):
                house_caps.add(visit, cap)
                messages.success(request, "The house rule is in force.")
                return redirect("campaigns:house_rules", visit.campaign.id)
        context |= {
            "cap": cap,
            "words": rulebook.cap_words(cap),
            "seen": fingerprint(cap),
            "broken": house_caps.rosters_broken_by(visit.campaign, cap),
            "cautions": house_caps.warnings(rulebook, cap),
        }
    return render(request, "campaigns/setup/add_cap.html", context, status=422 if form.errors else 200)


@requires(is_organiser)
@require_POST
def lift(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    with showing_refusal(request):
        house_rules.lift(visit, **HouseRuleChoiceForm.read(request))
        messages.success(request, "The house rule is lifted.")
    return redirect("campaigns:house_rules", visit.campaign.id)


@requires(is_organiser)
@unless_archived
def price_version(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    """Show what another version would do, the latest unless one is named. A post moves the campaign to it."""
    catalogue = current_catalogue()
    latest = {"version": catalogue.price_version}
    form = VersionForm(visit.campaign, request.POST if request.method == "POST" else latest | request.GET.dict())
    if not form.is_valid():
        messages.error(request, "There is no such version. Choose one from the list.")
        return redirect("campaigns:house_rules", visit.campaign.id)
    version = form.cleaned_data["version"]
    if request.method == "POST":
        house_rules.pin(visit, version.number)
        messages.success(request, f"The campaign now uses version {version.number} of the books.")
        return redirect("campaigns:house_rules", visit.campaign.id)
    move = house_rules.preview(catalogue, visit.campaign, version.number)
    return render(request, "campaigns/setup/price_version.html", {"visit": visit, "version": version, "move": move})
