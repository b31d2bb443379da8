"""The one screen for a warband's advances, deaths and injuries."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns.access import CampaignAccess, requires, speaks_for_seat
from campaigns.aftermath import recording
from campaigns.aftermath.fates import FateError
from campaigns.aftermath.recording import SideAfterBattle
from campaigns.views.battles.aftermath_forms import DieForm, DigestForm, FateForm, PromotionForm, fate_forms
from rules.engine.entries import current
from rules.engine.errors import RefusedError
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
    typed = request.POST if step == "save" else None
    is_open = survey.side.die and not survey.side.aftermath_at
    fates = fate_forms(typed, survey) if is_open else []
    promotion = PromotionForm(typed, survey)
    with showing_refusal(request):
        if step in ("type", "roll"):
            recording.roll(visit, survey.side.id, DieForm.read(request)["die"] if step == "type" else None)
            return redirect(request.path)
        if step == "save":
            _save(visit, survey, DigestForm.read(request)["digest"], fates, promotion)
            messages.success(request, "The advances and casualties are recorded.")
            return redirect(request.path)
    book = survey.hearing.army.book
    context = {
        "visit": visit,
        "survey": survey,
        "side": survey.side,
        "reckoning": survey.reckoning,
        "fates": fates,
        "promotion": promotion,
        "skills": current(survey.hearing.army.catalogue.entries.skills, book.key),
    }
    status = 422 if step in ("type", "roll", "save") else 200
    return render(request, "campaigns/battles/aftermath.html", context, status=status)


def _save(
    visit: CampaignAccess, survey: SideAfterBattle, digest: str, fates: list[FateForm], promotion: PromotionForm
) -> None:
    recording.must_be_open(survey, digest)
    if not all(form.is_valid() for form in (*fates, promotion)):
        raise RefusedError("Nothing is saved yet. Check what is marked below.")
    forms = {form.fielded.member.id: form for form in fates}
    told = {member: form.fate for member, form in forms.items()}
    try:
        recording.save(visit, survey.side.id, digest, told, promotion.cleaned_data["promotion"])
    except FateError as refusal:
        forms[refusal.member].add_error(None, str(refusal))
        raise
