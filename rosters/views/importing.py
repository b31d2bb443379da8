"""Bringing rosters in: a paste or a file, then a preview, and only then a save."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods

from rosters import owners
from rosters.allowances import OverAllowanceError
from rosters.uploads import Preview, Upload
from rosters.views.forms import ImportForm
from rules.engine.judge import judge
from rules.engine.roster import Roster
from rules.engine.roster_file import UnreadableError
from rules.engine.sheet import Sheet
from rules.engine.wording import counted
from rules.store import current_catalogue


class Importer:
    """Imports into the visitor's own rosters. A subclass may judge and save them in its own way."""

    # The errors that are shown on the page, with the paste or the answers kept.
    refusals: tuple[type[Exception], ...] = (UnreadableError, OverAllowanceError)

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.catalogue = current_catalogue()

    def context(self) -> dict[str, Any]:
        return {"frame": "rosters/import_frame.html"}

    def previews(self, upload: Upload) -> list[Preview]:
        previews = []
        for reading in upload.read(self.catalogue):
            sheet = self.sheet(reading.roster) if reading.roster else None
            previews.append(Preview(reading, sheet))
        return previews

    def sheet(self, roster: Roster) -> Sheet:
        return judge(self.catalogue, roster)

    def save(self, upload: Upload, rosters: list[Roster]) -> HttpResponse:
        request = self.request
        ownership = owners.ownership(request, len(rosters))
        if "guest" in ownership and owners.GUEST_COOKIE not in request.COOKIES:
            # A newcomer's two clicks must make one guest, or the second cookie would lock out the first.
            ownership["guest"] = upload.token(request.META.get("CSRF_COOKIE"))[:32]
        first, *others = upload.save(self.catalogue, rosters, ownership)
        if others:
            messages.success(request, f"Imported {counted(len(rosters), 'roster')}.")
            response = redirect("rosters:mine")
        else:
            messages.success(request, f"Imported {first.name}.")
            response = redirect(first)
        return owners.remember_guest(request, response, first)

    def respond(self) -> HttpResponse:
        if self.request.method != "POST":
            return self._page("import")
        form = ImportForm(self.request.POST, self.request.FILES)
        paste = form.cleaned_data["text"]
        sealed = form.cleaned_data["upload"]
        try:
            if sealed is None:
                return self._preview(form.new_upload())
            upload = Upload.unsealed(sealed)
            paste = upload.paste
            return self._take_answers(upload, form)
        except self.refusals as error:
            return self._page("import", str(error), paste=paste)

    def _take_answers(self, before: Upload, form: ImportForm) -> HttpResponse:
        """Preview the upload with the form's answers, or save it if that was asked and no question is left."""
        upload = replace(before, answers=before.answers | form.answers())
        try:
            previews = self.previews(upload)
        except self.refusals as error:  # A new answer may be the cause, so go back to the last that were read.
            return self._preview(before, refusal=str(error))
        if not form.cleaned_data["save"]:
            return self._preview(upload, previews)
        unanswered = sum(preview.unanswered for preview in previews)
        if unanswered:
            refusal = f"Nothing is saved yet: {counted(unanswered, 'question')} to answer."
            return self._preview(upload, previews, refusal)
        return self.save(upload, [preview.reading.roster for preview in previews if preview.reading.roster])

    def _preview(self, upload: Upload, previews: list[Preview] | None = None, refusal: str = "") -> HttpResponse:
        previews = previews or self.previews(upload)
        asks = any(preview.questions for preview in previews)
        judged = all(preview.sheet for preview in previews)
        return self._page("preview", refusal, upload=upload, previews=previews, asks=asks, judged=judged)

    def _page(self, name: str, refusal: str = "", **context: Any) -> HttpResponse:
        page = render_to_string(f"rosters/{name}.html", self.context() | context | {"refusal": refusal}, self.request)
        # The page quotes the file, and JSON can spell half of a character.
        return HttpResponse(page.encode(errors="replace"), status=422 if refusal else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def import_roster(request: HttpRequest) -> HttpResponse:
    return Importer(request).respond()
