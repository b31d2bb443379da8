"""Writing a battle report, reading it and answering it."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns import battles, stakes
from campaigns.access import CampaignAccess, is_member, requires
from campaigns.models import Battle
from campaigns.views.battles.forms import PairForm, ReportForm, as_reported
from campaigns.views.review.steps import numbers, text
from campaigns.views.setup.replies import posted
from rules.engine.errors import RefusedError


@requires(is_member)
def report(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    """The address says who fought, so that the form can name them and know their ratings."""
    seats = sorted(battles.ready(visit.campaign), key=lambda seat: seat.name.casefold())
    firsts = [seat for seat in seats if visit.speaks_for(seat)]
    who = PairForm(firsts, seats, request.GET or None, initial={"a": visit.own_seat and visit.own_seat.id})
    if not who.is_valid():
        context = {"visit": visit, "form": who, "may_fight": bool(firsts), "has_rivals": len(seats) > 1}
        return render(request, "campaigns/battles/pair.html", context)
    form = ReportForm(visit.campaign, who.pair(), posted(request))
    if form.is_valid():
        try:
            token, settle = form.cleaned_data["token"], "settle" in request.POST
            return redirect(battles.report(visit, who.pair(), form.report(), token, settle))
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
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
        try:
            battles.amend(visit, battle, form.report(), form.cleaned_data["edition"], "settle" in request.POST)
            return redirect(battle)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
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
    try:
        messages.success(request, _answer(request, visit, battle))
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        battle.refresh_from_db()
        return _page(request, visit, battle, status=422)
    return redirect(battle)


def _answer(request: HttpRequest, visit: CampaignAccess, battle: Battle) -> str:
    match request.POST.get("do"):
        case "confirm":
            battles.confirm(visit, battle, numbers(request, "edition")[0])
            return "The battle is confirmed."
        case "dispute":
            battles.dispute(visit, battle, numbers(request, "edition")[0], text(request, "reason"))
            return "The report is disputed. Its writer can amend it, or an organiser can settle it."
        case "void":
            battles.void(visit, battle, text(request, "why"))
            return "The battle is void."
    raise RefusedError("That form was incomplete, so nothing has changed. Try again.")


def _page(request: HttpRequest, visit: CampaignAccess, battle: Battle, status: int = 200) -> HttpResponse:
    sides, game = battles.sides_of(battle), stakes.game_of(visit.campaign)
    is_open, confirmed = battle.state in battles.OPEN, battle.state == Battle.State.CONFIRMED
    stake = game.stake_in(battle.scenario)
    defender = next((side for side in sides if side.defends), None)
    bonuses = stakes.bonuses(stake, defender) if stake and defender else (0, 0)
    context = {
        "visit": visit,
        "battle": battle,
        "headline": battles.headline(sides),
        "grows": game.grows,
        "stake": stake,
        "sides": [
            {
                "side": side,
                "bonus": bonuses[side.defends],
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
