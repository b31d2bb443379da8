"""What a form's first sending left in the browser, and leaving the same there after a repeat."""

import json
from dataclasses import dataclass
from typing import Self

from django.conf import settings
from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.contrib.messages.storage.cookie import MessageDecoder, MessageEncoder
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.views.csrf import csrf_failure


@dataclass(frozen=True)
class Outcome:
    """A redirect. Signing in changes both cookies that identify a browser, and a repeat may bring either pair."""

    status: int
    headers: dict[str, str]
    cookies: list[str]
    notices: list[Message]
    csrf_before: str
    csrf_after: str
    session_before: str
    session_after: str

    @classmethod
    def of(cls, request: HttpRequest, response: HttpResponseBase, notices: list[Message]) -> Self:
        """Return the request's outcome. Its session is saved now, as a repeat may use it before this reply leaves."""
        if request.session.keys() and request.session.modified:
            request.session.save()
        return cls(
            status=response.status_code,
            headers=dict(response.headers),
            cookies=[cookie.OutputString() for cookie in response.cookies.values()],
            notices=notices,
            csrf_before=request.COOKIES.get(settings.CSRF_COOKIE_NAME, ""),
            csrf_after=request.META.get("CSRF_COOKIE", ""),
            session_before=_session_cookie(request),
            session_after=request.session.session_key or "",
        )

    @classmethod
    def from_json(cls, text: str) -> Self:
        return cls(**json.loads(text, cls=MessageDecoder))

    def as_json(self) -> str:
        return json.dumps(vars(self), cls=MessageEncoder)

    def replay(self, request: HttpRequest) -> HttpResponseBase:
        """Return the first sending's reply, or refuse another browser, or one that has signed out since."""
        # A repeat that overlapped the first has run the view, and its messages and session must not outlive that.
        list(messages.get_messages(request))
        request.session = SessionStore(_session_cookie(request))
        if not self._belongs_to(request):
            return csrf_failure(request)

        request.session = SessionStore(self.session_after)
        request.session.modified = self.session_after != _session_cookie(request)
        if self.csrf_after:
            request.META.update(CSRF_COOKIE=self.csrf_after, CSRF_COOKIE_NEEDS_UPDATE=True)
        flash(request, self.notices)
        response = HttpResponseRedirect(self.headers["Location"], status=self.status, headers=self.headers)
        for cookie in self.cookies:
            response.cookies.load(cookie)
        return response

    def _belongs_to(self, request: HttpRequest) -> bool:
        if request.COOKIES.get(settings.CSRF_COOKIE_NAME, "") not in (self.csrf_before, self.csrf_after):
            return False
        if _session_cookie(request) not in (self.session_before, self.session_after):
            return False
        return not self.session_after or request.session.exists(self.session_after)


def flash(request: HttpRequest, notices: list[Message]) -> None:
    """Show the notices on the next page."""
    for notice in notices:
        messages.add_message(request, notice.level, notice.message, notice.extra_tags or "")


def _session_cookie(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
