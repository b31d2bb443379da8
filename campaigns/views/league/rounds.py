"""Reading the rounds, and an organiser's steps from pairing one to publishing it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns.access import CampaignAccess, is_member, is_organiser, requires
from campaigns.league import rounds, showing
from campaigns.log import campaign_lock
from campaigns.models import Round, Seat
from campaigns.views.league.round_forms import (
    ApartForm,
    DetailsForm,
    PairNextForm,
    PlayerStepForm,
    SwapForm,
    mark_of_details,
)
from campaigns.views.league.round_page import apart_key, round_page
from campaigns.views.steps import must_be_as_seen
from rules.engine.errors import RefusedError
from rules.web.forms import INCOMPLETE, pressed
from rules.web.refusals import showing_refusal
from rules.web.stale import StaleFormError


@requires(is_member)
@require_safe
def latest(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    visible = visit.campaign.rounds.all() if visit.organises else visit.campaign.rounds.filter(published=True)
    return round_page(request, visit, visible.last())


@requires(is_member)
@require_safe
def show(request: HttpRequest, visit: CampaignAccess, number: int) -> HttpResponse:
    round_ = visit.campaign.rounds.filter(number=number).first()
    if round_ is None or not (round_.published or visit.organises):  # It may have been discarded or unpublished.
        return redirect("campaigns:rounds", visit.campaign.id)
    return round_page(request, visit, round_)


@requires(is_organiser)
def pair(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    campaign = visit.campaign
    if request.method == "POST":
        with showing_refusal(request):
            apart = _kept_apart(request, visit)
            with campaign_lock(visit):
                changed = "Nothing was paired, because the rounds have changed since you opened the page."
                must_be_as_seen(request, campaign.rounds.count() + 1, changed)
                round_ = rounds.pair_next(visit, apart, PairNextForm.read(request)["anyway"])
            return redirect("campaigns:round", campaign.id, round_.number)
    return redirect("campaigns:rounds", campaign.id)


def _kept_apart(request: HttpRequest, visit: CampaignAccess) -> list[list[int]]:
    form = ApartForm(visit.campaign, request.POST)
    if not form.is_valid():
        raise RefusedError("Use a short word for each group of players to keep apart.")
    if form.groups():
        request.session[apart_key(visit.campaign)] = form.cleaned_data
    else:
        request.session.pop(apart_key(visit.campaign), None)
    return form.groups()


@requires(is_organiser)
def change(request: HttpRequest, visit: CampaignAccess, number: int) -> HttpResponse:
    """Take the step that was pressed on a round's page. Publishing saves the details too."""
    back = redirect("campaigns:round", visit.campaign.id, number)
    found = visit.campaign.rounds.filter(number=number)
    if request.method != "POST":
        return back
    details = None
    with showing_refusal(request):
        with campaign_lock(visit):
            round_ = found.first()
            if round_ is None:
                raise RefusedError(f"Nothing was changed, because round {number} has been discarded.")
            if "mission" in request.POST:
                details = DetailsForm(round_, request.POST.copy())
                _describe(visit, round_, details)
            news = _take_step(request, visit, round_)
        messages.success(request, news)
        return back
    if details is None:
        return back
    return round_page(request, visit, found.first(), details, status=422)


def _describe(visit: CampaignAccess, round_: Round, form: DetailsForm) -> None:
    if not form.is_valid():
        raise RefusedError("Nothing was changed. Check the round's details.")
    typed = form.cleaned_data
    if typed["described"] not in ("", mark_of_details(round_)):
        form.data = {**dict(form.data.items()), "described": mark_of_details(round_)}
        raise StaleFormError("This round's details have changed since you opened it. Press again to overrule that.")
    rounds.describe(visit, round_, typed["mission"], typed["date"], typed["deadline"])


def _take_step(request: HttpRequest, visit: CampaignAccess, round_: Round) -> str:
    """Take the step that was pressed, and return the message for its success."""
    step = pressed(request)
    if step == "describe":
        return f"The details of round {round_.number} are saved."
    changed = "Nothing was changed, because the pairings have changed since you opened the page. Check them first."
    must_be_as_seen(request, showing.mark_of(showing.games_of(round_)), changed)
    match step:
        case "publish":
            rounds.publish(visit, round_)
            return f"{round_} is published."
        case "unpublish":
            rounds.unpublish(visit, round_)
            return f"{round_} is a draft again."
        case "again":
            rounds.pair_again(visit, round_, _kept_apart(request, visit))
            return f"{round_} is paired afresh."
        case "discard":
            rounds.discard(visit, round_)
            return "The draft is discarded."
        case "swap":
            typed = SwapForm.read(request)
            one, other = _seat(visit, typed["player"]), _seat(visit, typed["other"])
            rounds.swap(visit, round_, one, other)
            return f"{one.name} and {other.name} have changed places."
        case "add":
            seat = _seat(visit, PlayerStepForm.read(request)["player"])
            pairing = rounds.add_player(visit, round_, seat)
            return f"{seat.name} plays {pairing.first.name}." if pairing.second else f"{seat.name} has a bye."
    raise RefusedError(INCOMPLETE)


def _seat(visit: CampaignAccess, seat_id: int) -> Seat:
    seat = visit.campaign.seats.filter(id=seat_id).first()
    if seat is None:
        raise RefusedError("That player no longer has a seat in this campaign.")
    return seat
