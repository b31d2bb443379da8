"""Entering a list from a paste or a file: the player's own, or one that they sent to an organiser."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaigns import access, submitting, terms
from campaigns.access import CampaignAccess, requires
from campaigns.views.steps import unless_archived
from rosters.uploads import Preview, Upload
from rosters.views.importing import Importer
from rules.engine.army import ArmyList
from rules.engine.errors import RefusedError
from rules.engine.roster import Roster
from rules.engine.sheet import Sheet
from rules.store import current_catalogue


class SeatImporter(Importer):
    refusals = (*Importer.refusals, RefusedError)

    def __init__(self, request: HttpRequest, visit: CampaignAccess) -> None:
        super().__init__(request)
        self.visit = visit
        self.catalogue = terms.catalogue_of(visit.campaign)

    def context(self) -> dict[str, Any]:
        return {"frame": "campaigns/review/import_frame.html", "visit": self.visit, "save_label": "Enter this roster"}

    def armies(self) -> list[ArmyList]:
        return submitting.allowed_armies(current_catalogue(), self.visit.campaign)

    def previews(self, upload: Upload) -> list[Preview]:
        previews = super().previews(upload)
        if len(previews) > 1:
            raise RefusedError(f"This archive holds {len(previews)} rosters, and a player enters one. Unzip it.")
        return previews

    def sheet(self, roster: Roster) -> Sheet:
        submitting.must_be_enterable(self.visit, roster)
        return submitting.working_sheet(self.visit, roster)

    def save(self, upload: Upload, rosters: list[Roster]) -> HttpResponse:
        seat, saved = self.visit.seat, submitting.enter_imported(self.visit, rosters[0])
        then = "Submit it when it is ready." if self.visit.keeps(seat) else f"{seat.name} can now edit and submit it."
        messages.success(self.request, f"{saved.name} is entered. {then}")
        return redirect(seat)


@requires(access.speaks_for_seat)
@require_http_methods(["GET", "HEAD", "POST"])
@unless_archived
def import_roster(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    return SeatImporter(request, visit).respond()
