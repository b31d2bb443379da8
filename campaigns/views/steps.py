"""What the views that take a step share."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import CampaignAccess, View
from rules.web.forms import StepForm
from rules.web.refusals import showing_refusal
from rules.web.stale import refuse_if_stale

Page = Callable[[HttpRequest, CampaignAccess], HttpResponse]


def step_on(page: Page, address: Callable[[CampaignAccess], str]) -> Callable[[Page], Page]:
    """Run the view on a post. If it is refused, draw `page` again with the reason and what was typed."""

    def decorate(view: Page) -> Page:
        @wraps(view)
        def step(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
            if request.method != "POST":  # such as on coming back from signing in
                return redirect(address(visit))
            with showing_refusal(request):
                return view(request, visit)
            response = page(request, visit)
            response.status_code = HTTPStatus.UNPROCESSABLE_ENTITY
            return response

        return step

    return decorate


def unless_archived(view: View) -> View:
    """Send the visitor to the overview of an archived campaign, in place of a page that only offers a step."""

    @wraps(view)
    def offered(request: HttpRequest, visit: CampaignAccess, **address: Any) -> HttpResponse:
        if visit.campaign.archived:
            return redirect(visit.campaign)
        return view(request, visit, **address)

    return offered


def unless_finished(view: View) -> View:
    """Offer no form in a finished campaign. One that was open already is refused on posting, and keeps its text."""

    @wraps(view)
    def offered(request: HttpRequest, visit: CampaignAccess, **address: Any) -> HttpResponse:
        if visit.campaign.finished and request.method != "POST":
            return redirect(visit.campaign)
        return view(request, visit, **address)

    return offered


class SeenForm(StepForm):
    """The mark of what a button's page showed. A post without one acts on whatever is there now."""

    seen = forms.CharField(required=False, widget=forms.HiddenInput)


def must_be_as_seen(request: HttpRequest, now: object, message: str) -> None:
    """Refuse a button whose page showed something other than `now`. Call it under the campaign's lock."""
    if seen := SeenForm.read(request)["seen"]:
        refuse_if_stale(seen, str(now), message)
