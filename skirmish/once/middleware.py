"""Running a posted form's view once, however often the form arrives."""

from http import HTTPStatus

from django.contrib import messages
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponseBase

from rules.web.transactions import roll_back_view, view_transaction
from skirmish.failures import database_failure
from skirmish.middleware import Handler
from skirmish.once.outcomes import Outcome, flash
from skirmish.once.receipts import SentForm
from skirmish.once.tokens import FIELD

_REDIRECTS = (HTTPStatus.FOUND, HTTPStatus.SEE_OTHER)


class ActOnce:
    """Commits a view's work together with a receipt for its form, and answers a repeat from that receipt.

    Two sendings that overlap both run the view. The later one waits for the earlier one's locks, finds its
    receipt, and is rolled back.
    """

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        # The API has no forms, and reads its own bodies.
        if request.method != "POST" or request.path_info.startswith("/api/") or not request.POST.get(FIELD):
            return self.get_response(request)
        form = SentForm(request)
        try:
            stored = form.stored_outcome()
            if stored is None:
                return self._act(request, form)
            return Outcome.from_json(stored).replay(request)
        except (OperationalError, InterfaceError) as error:
            return database_failure(request, error)

    def process_exception(self, request: HttpRequest, error: Exception) -> None:
        """Undo a failed view now: Django is about to turn its exception into an ordinary response."""
        roll_back_view()

    def _act(self, request: HttpRequest, form: SentForm) -> HttpResponseBase:
        """Run the view and return its response, unless another sending of the form finishes first."""
        with view_transaction() as work:
            response = self.get_response(request)
            outcome = _outcome_to_keep(request, response) if work.has_written else None
            if outcome and form.store_outcome(outcome.as_json()):
                return response
            stored = form.stored_outcome()
            if stored is None:
                return response
            work.roll_back()
        return Outcome.from_json(stored).replay(request)


def _outcome_to_keep(request: HttpRequest, response: HttpResponseBase) -> Outcome | None:
    """Return the outcome of a form that was accepted. One that was refused has none, and so can be sent again."""
    if response.status_code not in _REDIRECTS:
        return None
    notices = list(messages.get_messages(request))
    flash(request, notices)  # Reading them dropped them.
    return Outcome.of(request, response, notices)
