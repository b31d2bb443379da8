from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest, QueryDict

from rules.engine.errors import RefusedError


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def telling(request: HttpRequest, success: str) -> Iterator[None]:
    """The next page says that the step was taken, or why it was not."""
    try:
        yield
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, success)
