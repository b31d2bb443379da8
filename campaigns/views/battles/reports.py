"""Writing a battle report, reading it and answering it."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns import battles, stakes
from campaigns.access import CampaignAccess, is_member, requires
from campaigns.models import Battle
from campaigns.views.battles.forms import ConfirmForm, DisputeForm, PairForm, ReportForm, VoidForm, as_reported
from rules.engine.errors import RefusedError
from rules.web.forms import INCOMPLETE, posted, pressed
from rules.web.refusals import showing_refusal


@requires(is_member)
def report(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    """Ask who fought, and then take their report. The pair is in the address, so that the form can name them."""
    seats = sorted(battles.ready(visit.campaign), key=lambda seat: seat.name.casefold())
    firsts = [seat for seat in seats if visit.speaks_for(seat)]
    who = PairForm(firsts, seats, request.GET or None, initial={"a": visit.own_seat and visit.own_seat.id})
    if not who.is_valid():
        context = {"visit": visit, "form": who, "may_fight": bool(firsts), "has_rivals": len(seats) > 1}
        return render(request, "campaigns/battles/pair.html", context)
    form = ReportForm(visit.campaign, who.pair(), posted(request))
    if form.is_valid():
        with showing_refusal(request, form):
            typed = form.cleaned_data
            return redirect(battles.report(visit, who.pair(), form.report(), typed["token"], typed["settle"]))
    return _form_page(request, visit, form)


@requires(is_member)
def amend(request: HttpRequest, visit: CampaignAccess, battle_id: int) -> HttpResponse:
    battle = get_object_or_404(visit.campaign.battles, id=battle_id)
    sides = battles.sides_of(battle)
    if not battles.wrote(visit, sides):
        raise PermissionDenied
    if battle.state not in battles.OPEN:
        messages.error(request, f"This battle is {battle.state}, so its report can no longer be amended.")
        return redirect(battle)
    seats = (sides[0].seat, sides[1].seat)
    form = ReportForm(visit.campaign, seats, posted(request), initial=as_reported(battle, sides))
    if form.is_valid():
        with showing_refusal(request, form):
            battles.amend(visit, battle, form.report(), form.cleaned_data["edition"], form.cleaned_data["settle"])
            return redirect(battle)
    return _form_page(request, visit, form, battle)


def _form_page(
    request: HttpRequest, visit: CampaignAccess, form: ReportForm, battle: Battle | None = None
) -> HttpResponse:
    context = {"visit": visit, "form": form, "battle": battle}
    return render(request, "campaigns/battles/report.html", context, status=422 if form.errors else 200)


@requires(is_member)
def show(request: HttpRequest, visit: CampaignAccess, battle_id: int) -> HttpResponse:
    battle = get_object_or_404(visit.campaign.battles, id=battle_id)
    if request.method != "POST":
        return _page(request, visit, battle)
    with showing_refusal(request):
        messages.success(request, _answer(request, visit, battle))
        return redirect(battle)
    battle.refresh_from_db()
    return _page(request, visit, battle, status=422)


def _answer(request: HttpRequest, visit: CampaignAccess, battle: Battle) -> str:
    """Take the step that was pressed, and return the message for its success."""
    match pressed(request):
        case "confirm":
            battles.confirm(visit, battle, **ConfirmForm.read(request))
            return "The battle is confirmed."
        case "dispute":
            battles.dispute(visit, battle, **DisputeForm.read(request))
            return "The report is disputed. Its writer can amend it, or an organiser can settle it."
        case "void":
            battles.void(visit, battle, VoidForm.read(request)["why"])
            return "The battle is void."
    raise RefusedError(INCOMPLETE)


def _page(request: HttpRequest, visit: CampaignAccess, battle: Battle, status: int = 200) -> HttpResponse:
    sides = battles.sides_of(battle)
    game = stakes.game_of(visit.campaign)
    is_open = battle.state in battles.OPEN
    confirmed = battle.state == Battle.State.CONFIRMED
    stake = game.stake_in(battle.scenario)
    defenders = [side for side in sides if side.defends]
    attacker_bonus, defender_bonus = stakes.bonuses(stake, defenders[0]) if stake and defenders else (0, 0)
    context = {
        "visit": visit,
        "battle": battle,
        "headline": battles.headline(sides),
        "grows": game.grows,
        "stake": stake,
        "sides": [
            {
                "side": side,
                "bonus": defender_bonus if side.defends else attacker_bonus,
                "sees_list": visit.sees_list_of(side.seat),
                "speaks": visit.speaks_for(side.seat),
                "advances": confirmed and side.seat.has_fought,
            }
            for side in sides
        ],
        "takes_part": any(visit.speaks_for(side.seat) for side in sides),
        "is_open": is_open,
        "amends": is_open and battles.wrote(visit, sides),
        "answers": is_open and battles.answers(visit, sides),
        "voids": confirmed and visit.organises and not any(side.aftermath_at for side in sides),
    }
    return render(request, "campaigns/battles/battle.html", context, status=status)
