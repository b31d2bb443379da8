from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render

from rosters.views import api
from skirmish.failures import error_response

Handler = Callable[[HttpRequest], HttpResponseBase]
_NO_LENGTH = "This server needs a Content-Length header. Send the body whole, not in chunks."


def see_past_proxies(get_response: Handler) -> Handler:
    """Set REMOTE_ADDR to the visitor's own address, which the throttles need."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        forwarded = request.META.get("HTTP_X_FORWARDED_FOR")
        if settings.PROXIES and forwarded:
            # Each of our proxies adds one address. Any before those may be made up.
            trusted = forwarded.split(",")[-settings.PROXIES :]
            with suppress(ValueError):
                request.META["REMOTE_ADDR"] = str(ip_address(trusted[0].strip()))
        return get_response(request)

    return middleware


def never_store_pages(get_response: Handler) -> Handler:
    """Mark pages `no-store`, so that on a shared computer Back cannot show the last player's rosters."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def refuse_large_bodies(get_response: Handler) -> Handler:
    """Refuse, unread, a body that is too large or has no size. Django's limit skips files, and gives no reason."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        length = request.headers.get("Content-Length", "")
        # Waitress gives a chunked body its length. Gunicorn does not, and Django would read it as empty.
        if not length and "Transfer-Encoding" in request.headers:
            return error_response(request, HTTPStatus.LENGTH_REQUIRED, _NO_LENGTH, visitor=request)
        if not length.isdecimal() or float(length) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return get_response(request)
        return api.too_large() if request.path_info.startswith("/api/") else render(request, "413.html", status=413)

    return middleware
