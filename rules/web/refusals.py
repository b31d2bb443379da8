"""Telling the user why a step was refused."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest

from rules.engine.errors import RefusedError


@contextmanager
def showing_refusal(request: HttpRequest, form: BaseForm | None = None, field: str | None = None) -> Iterator[None]:
    """Run a step. If it is refused, skip the rest of the block, and show the reason on `form` or else flash it.

    End the block with what follows success, such as a redirect. The code after the block draws the page again.
    """
    try:
        yield
    except RefusedError as refusal:
        if form is None:
            messages.error(request, str(refusal))
        else:
            form.add_error(field, str(refusal))
