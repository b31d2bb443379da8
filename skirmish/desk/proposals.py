"""A change to the catalogue that is previewed first, and then published at once or added to the draft."""

from dataclasses import dataclass

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rules.changing import InconsistentError, must_be_consistent
from rules.engine.catalogue import Catalogue
from rules.engine.entries import Entries
from rules.engine.errors import RefusedError
from rules.engine.fingerprints import fingerprint
from rules.engine.related_limits import new_warnings
from rules.pricing.draft import stage_entries
from rules.pricing.versions import publish_entries
from rules.store import current_catalogue, lock_catalogue
from rules.versioning.differences import differences
from rules.web.forms import pressed
from rules.web.refusals import showing_refusal
from rules.web.stale import refuse_if_stale
from skirmish.desk.preview import outcome_of_change

STALE = "The catalogue changed while you were looking, so nothing was done. Check this preview again."


@dataclass(frozen=True)
class Proposal:
    today: Catalogue
    changes: Entries
    note: str  # for the What changed page
    fields: list[tuple[str, str]]  # that the preview posts back, to make the same proposal again
    template: str  # extends desk/proposal.html

    @property
    def mark(self) -> str:
        return fingerprint(self.today.version)


def respond_to(request: HttpRequest, proposal: Proposal, **context: object) -> HttpResponse:
    """Carry the proposal out if one of its preview's buttons was pressed, or else show that preview.

    Raise `RefusedError` if it would leave the catalogue inconsistent.
    """
    today = proposal.today
    changed = Catalogue(today.entries.overlaid(proposal.changes), today.version, today.price_version + 1)
    try:
        must_be_consistent(changed.entries, proposal.changes)
    except InconsistentError as error:
        raise RefusedError(str(error)) from None
    if pressed(request) in ("publish", "draft") and proposal.changes != Entries():
        with showing_refusal(request):
            return _carry_out(request, proposal)
    context |= {
        "proposal": proposal,
        "changes": differences(changed, today.entries, changed.entries),
        "warnings": new_warnings(today, changed),
        "outcome": outcome_of_change(today, changed),
        "number": changed.price_version,
    }
    return render(request, proposal.template, context)


@transaction.atomic
def _carry_out(request: HttpRequest, proposal: Proposal) -> HttpResponse:
    lock_catalogue()
    refuse_if_stale(pressed(request, "seen"), fingerprint(current_catalogue().version), STALE)
    author = request.user.get_username()
    if pressed(request) == "draft":
        stage_entries(proposal.today.entries, proposal.changes, author)
        messages.success(request, "That is in the draft.")
        return redirect("prices:preview")
    version = publish_entries(proposal.changes, proposal.note, author)
    messages.success(request, f"{proposal.note} Version {version.number} is published.")
    return redirect("prices:books")


def posted_fields(request: HttpRequest, names: list[str]) -> list[tuple[str, str]]:
    """Return each value that was posted under these names."""
    fields = []
    for name in names:
        fields += [(name, value) for value in request.POST.getlist(name)]
    return fields
