"""What the forms of the seat, review and board pages share."""

from collections.abc import Callable
from functools import wraps

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import CampaignAccess
from rules.engine.errors import RefusedError
from rules.engine.roster import LONGEST_NOTE

Page = Callable[[HttpRequest, CampaignAccess], HttpResponse]


def step_on(page: Page, address: Callable[[CampaignAccess], str]) -> Callable[[Page], Page]:
    """A refused step shows its page again, which refills its forms from `request.POST`."""

    def decorate(view: Page) -> Page:
        @wraps(view)
        def step(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
            if request.method != "POST":  # such as on coming back from signing in
                return redirect(address(visit))
            try:
                return view(request, visit)
            except RefusedError as refusal:
                messages.error(request, str(refusal))
                response = page(request, visit)
                response.status_code = 422
                return response

        return step

    return decorate


def text(request: HttpRequest, field: str, longest: int = LONGEST_NOTE, if_blank: str = "") -> str:
    """`if_blank` is the refusal, for a field that must be filled."""
    try:
        # A browser counts a line break as one character, and sends two.
        typed: str = forms.CharField(max_length=longest, required=False).clean(
            request.POST.get(field, "").replace("\r\n", "\n")
        )
    except ValidationError as error:
        raise RefusedError(f"Check the {field}. {' '.join(error.messages)}") from error
    if if_blank and not typed:
        raise RefusedError(if_blank)
    return typed


def numbers(request: HttpRequest, field: str) -> list[int]:
    """From a hidden field, with spaces between."""
    words = request.POST.get(field, "").split()
    if not words or not all(word.isdecimal() and len(word) < 19 for word in words):
        raise RefusedError("That form was incomplete, so nothing has changed. Try again.")
    return [int(word) for word in words]
