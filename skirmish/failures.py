"""What a visitor is told when a request cannot be carried out."""

import logging
from http import HTTPStatus

from django.contrib import messages
from django.db import DataError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from rosters.allowances import OverAllowanceError

logger = logging.getLogger(__name__)

FULL = (
    "The site has run out of storage, or its disk is failing, so it cannot save anything. "
    "Tell whoever runs it. Earlier changes are safe."
)
BUSY = "The site's database is busy or unavailable. Earlier changes are safe. Go back, and try again in a moment."
# A full disk or quota gives these others too, where SQLite cannot grow its log or its shared memory.
_SQLITE_OUT_OF_ROOM = (
    "SQLITE_FULL",
    "SQLITE_IOERR_WRITE",
    "SQLITE_IOERR_SHM",
    "SQLITE_IOERR_FSYNC",
    "SQLITE_IOERR_TRUNC",
)


class ExplainFailures(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        list(messages.get_messages(request))  # Reading them drops them: one may have promised success.
        if isinstance(error, OverAllowanceError):
            status = HTTPStatus.TOO_MANY_REQUESTS if error.wait else HTTPStatus.UNPROCESSABLE_ENTITY
            response = error_response(request, status, str(error), visitor=request)
            if error.wait:
                response["Retry-After"] = error.wait
            return response
        if isinstance(error, DataError) and "NUL" in str(error):  # PostgreSQL cannot even look one up.
            return error_response(request, HTTPStatus.BAD_REQUEST, "Text cannot hold a NUL character.", visitor=request)
        if isinstance(error, OperationalError | InterfaceError):
            return database_failure(request, error)
        return None


def database_failure(request: HttpRequest, error: Exception) -> HttpResponse:
    """Log the error, and return the page that says whether the database is full or busy."""
    logger.error("The database failed.", exc_info=error)
    list(messages.get_messages(request))
    if _is_full(error):
        return error_response(request, HTTPStatus.INSUFFICIENT_STORAGE, FULL)
    return error_response(request, HTTPStatus.SERVICE_UNAVAILABLE, BUSY)


def _is_full(error: BaseException | None) -> bool:
    """Look through earlier errors too: a full SQLite drops its savepoints, so rolling back to one also fails."""
    while error:
        if (
            getattr(error, "sqlite_errorname", "").startswith(_SQLITE_OUT_OF_ROOM)
            or getattr(error, "sqlstate", "") == "53100"
        ):
            return True
        error = error.__context__
    return False


def error_response(request: HttpRequest, status: int, reason: str, visitor: HttpRequest | None = None) -> HttpResponse:
    """Return the reason as JSON for the API, or else as a page. With no `visitor`, drawing it makes no query."""
    if request.path_info.startswith("/api/"):
        return JsonResponse({"file": "-", "error": reason}, status=status)
    context = {"reason": reason, "writing": request.method == "POST", "messages": ()}
    return HttpResponse(render_to_string("refused.html", context, visitor), status=status)
