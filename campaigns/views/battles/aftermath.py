"""The one screen for a warband's advances, deaths and injuries."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns.access import CampaignAccess, requires, speaks_for_seat
from campaigns.aftermath import casualties, recording, reopening, rolling
from campaigns.aftermath.recording import SideAfterBattle
from campaigns.aftermath.telling import Fate, FateError
from campaigns.games.reporting import marks_behind
from campaigns.models import Battle
from campaigns.questions import Question
from campaigns.views.battles.aftermath_forms import (
    DieForm,
    DigestForm,
    FateForm,
    PromotionForm,
    ReopenForm,
    SetAsideForm,
    fate_forms,
    keep_as_typed,
)
from campaigns.views.battles.asking import must_be_answered, with_ticks
from rules.engine.errors import RefusedError
from rules.engine.wording import listed
from rules.web.forms import pressed
from rules.web.refusals import showing_refusal


@requires(speaks_for_seat)
def aftermath(request: HttpRequest, visit: CampaignAccess, battle_id: int) -> HttpResponse:
    side = get_object_or_404(visit.seat.sides, battle_id=battle_id)
    with showing_refusal(request):
        return _respond(request, visit, SideAfterBattle.of(visit, side.id))
    return redirect(side.battle)


def _respond(request: HttpRequest, visit: CampaignAccess, survey: SideAfterBattle) -> HttpResponse:
    step = pressed(request)
    status = 422 if step in ("type", "roll", "save", "reopen") else 200
    table_fault = ""
    if _is_about_tables(request):
        step, status = "", 200
        try:
            _use_the_tables(request, visit, survey)
        except RefusedError as refusal:  # It is shown beside the table too, since the page opens scrolled to that.
            table_fault, status = str(refusal), 422
            messages.error(request, table_fault)
        survey = SideAfterBattle.of(visit, survey.side.id)
    typed = request.POST if step == "save" else None
    is_open = survey.side.die and not survey.side.aftermath_at and not visit.campaign.archived
    fates = fate_forms(typed, survey) if is_open else []
    promotion = PromotionForm(typed, survey)
    is_touched = "digest" in request.POST
    if is_touched and typed is None:
        keep_as_typed([*fates, promotion], request.POST)
    asked = _questions(survey, fates)
    with showing_refusal(request):
        if step in ("type", "roll"):
            recording.roll(visit, survey.side.id, DieForm.read(request)["die"] if step == "type" else None)
            return redirect(request.path)
        if step == "save":
            _save(request, visit, survey, fates, promotion, asked)
            messages.success(request, "The advances and casualties are recorded.")
            return redirect(request.path)
        if step == "reopen":
            sent = ReopenForm.read(request)
            reopening.reopen(visit, survey.side.id, sent["recorded"], sent["why"])
            messages.success(request, "The aftermath is undone, and can be recorded again. The die roll is kept.")
            return redirect(request.path)
    context = _context(visit, survey) | {
        "fates": fates,
        "promotion": promotion,
        "table_fault": table_fault,
        "table_pressed": pressed(request, "use_dice") or pressed(request, "roll_for"),
        "is_touched": is_touched,
        "questions": with_ticks(request, asked),
        "filled_in": any(form.reported != casualties.Casualties() for form in fates),
    }
    return render(request, "campaigns/battles/aftermath.html", context, status=status)


def _typed_dice(request: HttpRequest) -> dict[str, str | None]:
    """Return what was typed into each box for a table's dice, by the name of its slot."""
    boxes = {name: text for name, text in request.POST.dict().items() if name.startswith("dice-")}
    return {name.removeprefix("dice-"): str(text) for name, text in boxes.items() if str(text).strip()}


def _is_about_tables(request: HttpRequest) -> bool:
    """Tell whether the post rolls on a table or sets a roll aside. Dice that are typed are used before any save."""
    return bool(_typed_dice(request) or request.POST.keys() & {"use_dice", "roll_for", "set_aside"})


def _use_the_tables(request: HttpRequest, visit: CampaignAccess, survey: SideAfterBattle) -> None:
    seen = DigestForm.read(request)
    if "set_aside" in request.POST:
        roll_id = SetAsideForm.read(request)["set_aside"]
        rolling.set_aside(visit, survey.side.id, seen["digest"], seen["rolls"], roll_id)
        return
    dice = _typed_dice(request)
    if slot := pressed(request, "roll_for"):
        dice[slot] = None
    if not dice:
        raise RefusedError("Type what your dice showed, or choose Roll for me.")
    rolling.roll_on_tables(visit, survey.side.id, seen["digest"], seen["rolls"], dice)


def _context(visit: CampaignAccess, survey: SideAfterBattle) -> dict[str, object]:
    """Return what the page shows besides its forms."""
    side = survey.side
    army = survey.hearing.army
    states = army.book.play.states if army.book.play else ()
    later = visit.seat.sides.filter(battle__state=Battle.State.CONFIRMED, battle_id__gt=side.battle_id)
    why_final = reopening.why_final(side) if side.aftermath_at else ""
    return {
        "visit": visit,
        "survey": survey,
        "side": side,
        "reckoning": survey.reckoning if visit.sees_list_of(survey.enemy.seat) else survey.discreet_reckoning,
        "skills": army.catalogue.in_book(army.catalogue.entries.skills, army.book.key),
        "by_hand": listed(_recorded_by_hand(survey)),
        "tallied_as": {state.name: state.tally for state in states},
        "shared_marks": marks_behind(side.battle_id, side.seat_id),
        "has_casualties": side.killed or side.out_of_action,
        "has_fought_since": later.exists(),
        "why_final": why_final,
        "may_reopen": not why_final and not visit.campaign.archived,
        "recorded_mark": reopening.mark_of(side),
    }


def _recorded_by_hand(survey: SideAfterBattle) -> list[str]:
    """Return the kinds of table that the player must have a copy of."""
    slots = survey.slots
    kinds = []
    if any(resolved.figures and resolved.member.id not in slots.injuries for resolved in survey.hearing.members):
        kinds.append("injury")
    if len(slots.advances) < len(survey.line):
        kinds.append("advance")
    return kinds


def _told(fates: list[FateForm]) -> dict[str, Fate]:
    return {form.fielded.member.id: form.fate for form in fates}


def _questions(survey: SideAfterBattle, fates: list[FateForm]) -> list[Question]:
    """Ask about any difference between the casualties that were posted and those of the report."""
    if not fates or not all(form.is_valid() for form in fates):
        return []
    difference = casualties.difference(survey.side, survey.hearing.members, _told(fates))
    if not difference:
        return []
    text = f"{difference} That may be right, if a model that was out of action recovered or died."
    return [Question(text, "Record it as it is")]


def _save(
    request: HttpRequest,
    visit: CampaignAccess,
    survey: SideAfterBattle,
    fates: list[FateForm],
    promotion: PromotionForm,
    asked: list[Question],
) -> None:
    seen = DigestForm.read(request)
    recording.must_be_open(survey, seen["digest"], seen["rolls"])
    if not all(form.is_valid() for form in (*fates, promotion)):
        raise RefusedError("Nothing is saved yet. Check what is marked below.")
    must_be_answered(request, asked)
    try:
        promoted = promotion.cleaned_data["promotion"]
        recording.save(visit, survey.side.id, seen["digest"], _told(fates), promoted, seen["rolls"])
    except FateError as refusal:
        forms = {form.fielded.member.id: form for form in fates}
        forms[refusal.member].add_error(None, str(refusal))
        raise
