"""Isolating right-to-left text in every page, so that a name cannot reorder the sentence or the score around it.

Names reach pages inside stored and computed sentences too, so this works on the finished page, not on each name.
"""

import re

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from rules.engine.directions import isolated, needs_isolating
from skirmish.middleware import Handler

_ASCII = bytes(range(128))
# What a form would send back, or a script would read, is left exactly as it is.
_MARKUP = re.compile(r"(<textarea\b.*?</textarea>|<script\b.*?</script>|<[^>]*>)", re.DOTALL)


def isolate_directions(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if isinstance(response, HttpResponse) and response.get("Content-Type", "").startswith("text/html"):
            beyond_ascii = response.content.translate(None, _ASCII).decode(errors="replace")  # quick to search
            if needs_isolating(beyond_ascii):
                response.content = _with_text_isolated(response.text)
        return response

    return middleware


def _with_text_isolated(page: str) -> str:
    parts = _MARKUP.split(page)
    parts[::2] = [isolated(text) for text in parts[::2]]
    return "".join(parts)
