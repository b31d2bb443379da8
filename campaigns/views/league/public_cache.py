"""Serving a public address to a whole hall: one query, and no drawing, while the campaign is unchanged."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps

from django.core.cache import caches
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotFound
from django.template.loader import render_to_string
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from campaigns.access import View
from campaigns.league.publicity import public_path
from campaigns.models import Campaign
from rosters.links import absolute

_LARGEST_KEPT = 1_000_000  # bytes
# A username, and so a player's name, can be an e-mail address.
_MAIL_DOMAIN = re.compile(r"(?<=\w)@[\w-]+(?:\.[\w-]+)+")


@dataclass(frozen=True)
class _Drawn:
    edition: int
    body: bytes
    etag: str


def public_view(content_type: str = "text/html; charset=utf-8") -> Callable[[Callable[..., str]], View]:
    """Make a view of a function that draws text from a campaign, its public page's full address and any ids.

    The function never sees the request, so what it draws is fit for every visitor.
    It runs again only when the campaign's edition moves.
    """

    def decorate(draw: Callable[..., str]) -> View:
        @require_safe
        @wraps(draw)
        def view(request: HttpRequest, secret: str, **ids: int) -> HttpResponse:
            try:
                drawn = _drawn(request, secret, draw, ids)
            except Http404:
                return HttpResponseNotFound(render_to_string("campaigns/league/public/gone.html"))
            headers = {"ETag": drawn.etag, "Cache-Control": "private, no-cache", "X-Robots-Tag": "noindex"}
            response = HttpResponse(drawn.body, content_type, headers=headers)
            return get_conditional_response(request, etag=drawn.etag, response=response) or response

        return view

    return decorate


def _drawn(request: HttpRequest, secret: str, draw: Callable[..., str], ids: dict[str, int]) -> _Drawn:
    campaign = Campaign.objects.filter(public=secret).first()
    if campaign is None:
        raise Http404
    cache = caches["public_pages"]
    key = _digest(absolute(request, request.path).encode())
    kept: _Drawn | None = cache.get(key)
    if kept and kept.edition == campaign.edition:
        return kept
    text = draw(campaign, absolute(request, public_path(campaign)), **ids)
    body = _MAIL_DOMAIN.sub("@…", text).encode()
    # The tag is of the content, so a change that the page does not show sends nobody the page again.
    drawn = _Drawn(campaign.edition, body, f'"{_digest(body)}"')
    if len(body) <= _LARGEST_KEPT:
        cache.set(key, drawn)
    return drawn


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
