from urllib.parse import parse_qsl, urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import organising, seating
from campaigns.access import CampaignAccess, access_to, is_organiser, requires
from campaigns.views.setup.forms import NewCampaignForm, OrganiserForm, SettingsForm
from campaigns.views.setup.replies import posted, telling
from rules.engine.errors import RefusedError
from rules.store import current_catalogue


@login_required
def create(request: HttpRequest) -> HttpResponse:
    assert request.user.is_authenticated
    catalogue = current_catalogue()
    book = catalogue.entries.books.get(request.GET.get("game", ""), catalogue.books[0])
    form = NewCampaignForm(catalogue, book.key, posted(request))
    if not form.is_valid():
        return render(request, "campaigns/setup/create.html", {"form": form, "book": book, "books": catalogue.books})
    with transaction.atomic():
        visit = organising.create_campaign(request.user, book.key, **form.settings())
        if form.cleaned_data["plays"]:
            seating.join(visit)
    messages.success(request, "Your campaign is ready. Pass the invitation to your players.")
    return redirect("campaigns:players", visit.campaign.id)


@requires(is_organiser)
def show(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    form, seen = _settings_form(visit, posted(request)), dict(parse_qsl(request.POST.get("seen", "")))
    if form.is_valid():
        try:
            organising.revise(visit, form.settings(), seen)
        except organising.OvertakenError as refusal:
            messages.error(request, str(refusal))
            seen |= refusal.marks
        else:
            messages.success(request, "The settings are saved.")
            return redirect("campaigns:settings", visit.campaign.id)
    return _page(request, visit, form, OrganiserForm(), seen)


@requires(is_organiser)
@require_POST
def reveal(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    hidden = "hide" in request.POST
    with telling(request, "The lists are hidden." if hidden else "The lists are revealed."):
        organising.change(visit, lists_hidden=hidden)
    return redirect("campaigns:settings", visit.campaign.id)


@requires(is_organiser)
@require_POST
def organisers(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    form = OrganiserForm(request.POST)
    step = organising.remove_organiser if "remove" in request.POST else organising.add_organiser
    if form.is_valid():
        try:
            step(visit, form.cleaned_data["username"])
        except RefusedError as refusal:
            form.add_error("username", str(refusal))
    if form.errors:
        return _page(request, visit, _settings_form(visit), form)
    messages.success(request, "The organisers have changed.")
    now = access_to(request, visit.campaign)
    return redirect("campaigns:settings", visit.campaign.id) if now and now.organises else redirect("campaigns:mine")


def _settings_form(visit: CampaignAccess, data: object = None) -> SettingsForm:
    campaign = visit.campaign
    initial = {field: getattr(campaign, field) for field in SettingsForm.base_fields if field != "zone"}
    return SettingsForm(current_catalogue(), campaign.book_id, data, initial=initial)


def _page(
    request: HttpRequest,
    visit: CampaignAccess,
    form: SettingsForm,
    organiser_form: OrganiserForm,
    seen: dict[str, str] | None = None,
) -> HttpResponse:
    """A form that comes back keeps the marks of what it was typed over."""
    context = {
        "visit": visit,
        "campaign": visit.campaign,
        "form": form,
        "organiser_form": organiser_form,
        "seen": urlencode(seen or organising.marks_of(form.initial)),
    }
    return render(request, "campaigns/setup/settings.html", context)
