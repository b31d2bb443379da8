"""The decorator for a view that takes one step from a page."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import CampaignAccess
from rules.web.refusals import showing_refusal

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
