"""A seat's ledger, and an organiser's adjustments to it."""

from itertools import accumulate

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns import access, pool
from campaigns.access import CampaignAccess, requires
from campaigns.views.steps import step_on
from rules.engine.fields import MOST_POINTS
from rules.web.forms import NoteField, NumberField, StepForm


class AdjustmentForm(StepForm):
    points = forms.IntegerField(
        min_value=-MOST_POINTS,
        max_value=MOST_POINTS,
        error_messages={"required": "Check the points. This field is required."},
    )
    reason = NoteField(if_blank="Say why you are adjusting the pool.")
    seen = NumberField()

    def clean_points(self) -> int:
        points: int = self.cleaned_data["points"]
        if points == 0:
            raise ValidationError(
                "An adjustment of 0 points changes nothing. Put a minus sign in front to take points away."
            )
        return points


def page(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    lines = list(visit.seat.ledger.all())
    balances = list(accumulate(line.points for line in lines))
    context = {
        "visit": visit,
        "seat": visit.seat,
        "rows": list(zip(lines, balances, strict=True)),
        "balance": balances[-1] if lines else 0,
        "seen": lines[-1].id if lines else 0,
        "typed": request.POST,
    }
    return render(request, "campaigns/pool/ledger.html", context)


def address(visit: CampaignAccess) -> str:
    return reverse("campaigns:pool", args=[visit.campaign.id, visit.seat.id])


show = requires(access.speaks_for_seat)(require_safe(page))


@requires(access.is_organiser)
@step_on(page, address)
def adjust(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    typed = AdjustmentForm.read(request)
    pool.adjust(visit, typed["points"], typed["reason"], typed["seen"])
    messages.success(request, f"{visit.seat.name}'s pool now holds {visit.seat.balance}.")
    return redirect(address(visit))
