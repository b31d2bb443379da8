from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import organising, seating
from campaigns.access import CampaignAccess, access_to, is_organiser, requires
from campaigns.views.setup.forms import (
    NOT_SETTINGS,
    NewCampaignForm,
    OrganiserForm,
    RemoveOrganiserForm,
    RevealForm,
    SeenSettingsForm,
    SettingsForm,
)
from rules.pricing.versions import catalogue_at
from rules.store import current_catalogue
from rules.web.forms import posted
from rules.web.refusals import showing_refusal


@login_required
def create(request: HttpRequest) -> HttpResponse:
    assert request.user.is_authenticated
    catalogue = current_catalogue()
    games = {game.key: game for game in catalogue.games}
    book = games.get(request.GET.get("game", ""), catalogue.games[0])
    form = NewCampaignForm(catalogue, book.key, posted(request))
    if not form.is_valid():
        return render(request, "campaigns/setup/create.html", {"form": form, "book": book, "books": catalogue.games})
    with transaction.atomic():
        visit = organising.create_campaign(request.user, book.key, **form.settings())
        if form.cleaned_data["plays"]:
            seating.join(visit)
    messages.success(request, "Your campaign is ready. Pass the invitation to your players.")
    return redirect("campaigns:players", visit.campaign.id)


@requires(is_organiser)
def show(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    form = _settings_form(visit, posted(request))
    seen = {}
    with showing_refusal(request):
        seen = SeenSettingsForm.read(request)["seen"]
        form.seen = seen
        if form.is_valid():
            _save(visit, form, seen)
            messages.success(request, "The settings are saved.")
            return redirect("campaigns:settings", visit.campaign.id)
    return _page(request, visit, form, OrganiserForm(), seen)


@requires(is_organiser)
@require_POST
def reveal(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    hidden = RevealForm.read(request)["hide"]
    organising.change(visit, lists_hidden=hidden)
    messages.success(request, "The lists are hidden." if hidden else "The lists are revealed.")
    return redirect("campaigns:settings", visit.campaign.id)


@requires(is_organiser, even_if_archived=True)
@require_POST
def organisers(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    form = OrganiserForm(request.POST)
    step = organising.remove_organiser if RemoveOrganiserForm.read(request)["remove"] else organising.add_organiser
    if form.is_valid():
        with showing_refusal(request, form, "username"):
            step(visit, form.cleaned_data["username"])
    if form.errors:
        return _page(request, visit, _settings_form(visit), form)
    messages.success(request, "The organisers have changed.")
    now = access_to(request, visit.campaign)
    return redirect("campaigns:settings", visit.campaign.id) if now and now.organises else redirect("campaigns:mine")


def _save(visit: CampaignAccess, form: SettingsForm, seen: dict[str, str]) -> None:
    """Save the edited settings. If another organiser got there first, update `seen` so that a second save wins."""
    try:
        organising.revise(visit, form.settings(), seen)
    except organising.OvertakenError as refusal:
        seen.update(refusal.marks)
        raise


def _settings_form(visit: CampaignAccess, data: object = None) -> SettingsForm:
    campaign = visit.campaign
    initial = {field: getattr(campaign, field) for field in SettingsForm.base_fields if field not in NOT_SETTINGS}
    every_supplement = catalogue_at(current_catalogue(), campaign.price_version)
    return SettingsForm(every_supplement, campaign.book_id, data, initial=initial)


def _page(
    request: HttpRequest,
    visit: CampaignAccess,
    form: SettingsForm,
    organiser_form: OrganiserForm,
    seen: dict[str, str] | None = None,
) -> HttpResponse:
    """Draw the settings page. A form that comes back keeps the marks that it had `seen`."""
    context = {
        "visit": visit,
        "campaign": visit.campaign,
        "form": form,
        "organiser_form": organiser_form,
        "seen": urlencode(seen or organising.marks_of(form.initial)),
    }
    return render(request, "campaigns/setup/settings.html", context)
