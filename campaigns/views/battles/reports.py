"""Writing a battle report, reading it and answering it."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns import battles, questions, stakes
from campaigns.access import CampaignAccess, is_member, requires
from campaigns.league import paired
from campaigns.log import campaign_lock
from campaigns.models import Battle, Pairing, Side
from campaigns.questions import Question
from campaigns.views.battles.asking import must_be_answered, with_ticks
from campaigns.views.battles.forms import ConfirmForm, DisputeForm, PairForm, ReportForm, VoidForm, as_reported
from campaigns.views.steps import must_be_as_seen, unless_archived
from rules.engine.errors import RefusedError
from rules.web.forms import INCOMPLETE, posted, pressed
from rules.web.refusals import showing_refusal


@requires(is_member)
@unless_archived
def report(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    """Ask who fought, and then take their report. The pair is in the address, so that the form can name them."""
    may_fight = {*battles.ready(visit.campaign), *paired.yet_to_report(visit.campaign)}
    seats = sorted(may_fight, key=lambda seat: (seat.name.casefold(), seat.id))
    firsts = [seat for seat in seats if visit.speaks_for(seat)]
    who = PairForm(firsts, seats, _own_seat_first(request, visit), initial={"a": visit.own_seat and visit.own_seat.id})
    if not who.is_valid():
        context = {"visit": visit, "form": who, "may_fight": bool(firsts), "has_rivals": len(seats) > 1}
        return render(request, "campaigns/battles/pair.html", context)
    pair = who.pair()
    pairing = paired.game_to_report(pair)
    form = ReportForm(visit, pair, posted(request), initial={"scenario": pairing.round.mission if pairing else ""})
    if not form.is_valid():
        return _form_page(request, visit, form, questions.before_reporting(visit, pair))
    typed = form.cleaned_data
    told = form.report()
    asked: list[Question] = []
    with showing_refusal(request, form), campaign_lock(visit):
        asked = questions.before_reporting(visit, pair) + questions.about_report(visit, pair, told)
        if not Battle.objects.filter(token=typed["token"]).exists():  # A form sent again is not its own twin.
            must_be_answered(request, asked)
        return redirect(battles.report(visit, pair, told, typed["token"], typed["settle"]))
    return _form_page(request, visit, form, asked)


def _own_seat_first(request: HttpRequest, visit: CampaignAccess) -> dict[str, str] | None:
    """Return the pair that the address names. A round's page gives both players the same link."""
    pair = request.GET.dict()
    if not visit.organises and visit.own_seat and pair.get("b") == str(visit.own_seat.id):
        return {"a": pair["b"], "b": pair.get("a", "")}
    return pair or None


@requires(is_member)
@unless_archived
def amend(request: HttpRequest, visit: CampaignAccess, battle_id: int) -> HttpResponse:
    battle = get_object_or_404(visit.campaign.battles, id=battle_id)
    sides = battles.sides_of(battle)
    if not battles.wrote(visit, sides):
        if battle.reported_by == visit.actor:
            messages.error(request, "An organiser has amended your report, so you can only confirm or dispute it.")
            return redirect(battle)
        raise PermissionDenied
    if battle.state not in battles.OPEN:
        messages.error(request, f"This battle is {battle.state}, so its report can no longer be amended.")
        return redirect(battle)
    seats = (sides[0].seat, sides[1].seat)
    form = ReportForm(visit, seats, posted(request), initial=as_reported(battle, sides))
    if not form.is_valid():
        return _form_page(request, visit, form, [], battle)
    typed = form.cleaned_data
    told = form.report()
    asked: list[Question] = []
    with showing_refusal(request, form), campaign_lock(visit):
        asked = questions.about_report(visit, seats, told)
        if typed["settle"]:
            asked += questions.about_counted_twins(visit, battle)
        must_be_answered(request, asked)
        battles.amend(visit, battle, told, typed["edition"], typed["settle"])
        return redirect(battle)
    return _form_page(request, visit, form, asked, battle)


def _form_page(
    request: HttpRequest, visit: CampaignAccess, form: ReportForm, asked: list[Question], battle: Battle | None = None
) -> HttpResponse:
    context = {"visit": visit, "form": form, "battle": battle, "questions": with_ticks(request, asked)}
    if battle is None:
        context["pairing"] = paired.game_to_report(list(form.seats.values()))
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
            return _confirm(request, visit, battle, settle=False)
        case "settle":
            return _confirm(request, visit, battle, settle=True)
        case "dispute":
            battles.dispute(visit, battle, **DisputeForm.read(request))
            return "The report is disputed. Its writer can amend it, or an organiser can settle it."
        case "void":
            _void(request, visit, battle)
            return "The battle is void."
    raise RefusedError(INCOMPLETE)


def _confirm(request: HttpRequest, visit: CampaignAccess, battle: Battle, settle: bool) -> str:
    with campaign_lock(visit):
        battle.refresh_from_db()
        if battle.state in battles.OPEN:
            must_be_answered(request, questions.before_confirming(visit, battle))
        battles.confirm(visit, battle, ConfirmForm.read(request)["edition"], settle)
    if battle.state == Battle.State.CONFIRMED:
        return "The battle is confirmed."
    return f"You have confirmed it. It counts once {battles.names_of(battles.awaited(battles.sides_of(battle)))} does."


def _void(request: HttpRequest, visit: CampaignAccess, battle: Battle) -> None:
    with campaign_lock(visit):
        battle.refresh_from_db()
        if battle.state != Battle.State.VOID:
            changed = "Nothing was changed, because the report has been answered or amended since you opened it."
            must_be_as_seen(request, _mark_of(battle), changed)
        battles.void(visit, battle, VoidForm.read(request)["why"])


def _mark_of(battle: Battle) -> str:
    return f"{battle.state}-{battle.edition}"


def _answering(request: HttpRequest, visit: CampaignAccess, battle: Battle, sides: list[Side]) -> dict[str, object]:
    """Return what the page of an open report needs: the visitor's buttons, and any doubts."""
    awaited = battles.awaited(sides)
    own = battles.confirms_for(visit, sides)
    confirm_label = ""
    if [side.seat for side in own] == [visit.own_seat]:
        confirm_label = "Confirm"
    elif own:
        confirm_label = f"Confirm for {battles.names_of(own)}"
    settles = visit.organises and own != awaited
    asked = questions.before_confirming(visit, battle) if own or settles else []
    twins = questions.twins_of(visit.campaign, [side.seat for side in sides], battle)
    wrote_it = any(side.reports and side.seat == visit.own_seat for side in sides)
    if own or settles:  # The confirmed ones are among the questions.
        twins = [(twin, headline) for twin, headline in twins if twin.state in battles.OPEN]
    return {
        "confirm_label": confirm_label,
        "settles": settles,
        "amends": battles.wrote(visit, sides),
        "answers": battles.answers(visit, sides) and not wrote_it,
        "questions": with_ticks(request, asked),
        "twins": twins,
    }


def _rates_itself(visit: CampaignAccess, side: Side) -> bool:
    """Tell whether a report's writer gave their own side another rating than its points.

    It is never said of the other side, or the writer could find a hidden rating by guessing.
    """
    return side.reports and side.rating != battles.rating_of(visit.campaign, side.seat)


def _page(request: HttpRequest, visit: CampaignAccess, battle: Battle, status: int = 200) -> HttpResponse:
    sides = battles.sides_of(battle)
    game = stakes.game_of(visit.campaign)
    is_open = battle.state in battles.OPEN
    confirmed = battle.state == Battle.State.CONFIRMED
    may_change = visit.organises and not visit.campaign.archived
    recorded = [side for side in sides if side.aftermath_at]
    stake = game.stake_in(battle.scenario)
    defenders = [side for side in sides if side.defends]
    attacker_bonus, defender_bonus = stakes.bonuses(stake, defenders[0]) if stake and defenders else (0, 0)
    context = {
        "visit": visit,
        "battle": battle,
        "pairing": Pairing.objects.filter(battle=battle).select_related("round").first(),
        "has_primary_vp": any(side.primary_vp is not None for side in sides),
        "headline": battles.headline(sides),
        "grows": game.grows,
        "stake": stake,
        "sides": [
            {
                "side": side,
                "bonus": defender_bonus if side.defends else attacker_bonus,
                "sees_list": visit.sees_list_of(side.seat),
                "rates_itself": is_open and game.grows and _rates_itself(visit, side),
                "speaks": visit.speaks_for(side.seat),
                "advances": confirmed and side.seat.has_fought,
            }
            for side in sides
        ],
        "takes_part": any(visit.speaks_for(side.seat) for side in sides),
        "is_open": is_open,
        "awaited": battles.names_of(battles.awaited(sides)),
        "voids": confirmed and may_change and not recorded,
        "void_awaits": battles.names_of(recorded) if may_change else "",
        "seen": _mark_of(battle),
    }
    if is_open and not visit.campaign.archived:
        context |= _answering(request, visit, battle, sides)
    return render(request, "campaigns/battles/battle.html", context, status=status)
