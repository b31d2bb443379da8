"""Isolating right-to-left text in every page, so that a name cannot reorder the sentence or the score around it.

Names reach pages inside stored and computed sentences too, so this works on the finished page, not on each name.
"""

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from rules.engine.directions import isolated_html, needs_isolating
from skirmish.middleware import Handler

_ASCII = bytes(range(128))


def isolate_directions(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if isinstance(response, HttpResponse) and response.get("Content-Type", "").startswith("text/html"):
            beyond_ascii = response.content.translate(None, _ASCII).decode(errors="replace")  # quick to search
            if needs_isolating(beyond_ascii):
                response.content = isolated_html(response.text)
        return response

    return middleware
