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
from rules.engine.judge import judge
from rules.engine.roster import LONGEST_NAME, Roster
from rules.engine.roster_file import UnreadableError
from rules.engine.sheet import Sheet
from rules.engine.wording import counted
from rules.store import current_catalogue

ANSWER = "answer-"


class Importer:
    """Into the visitor's own rosters. A subclass may judge and keep them otherwise."""

    refusals: tuple[type[Exception], ...] = (UnreadableError, OverAllowanceError)

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.catalogue = current_catalogue()

    def context(self) -> dict[str, Any]:
        return {"frame": "rosters/import_frame.html"}

    def previews(self, upload: Upload) -> list[Preview]:
        readings = upload.read(self.catalogue)
        return [Preview(reading, self.sheet(reading.roster) if reading.roster else None) for reading in readings]

    def sheet(self, roster: Roster) -> Sheet:
        return judge(self.catalogue, roster)

    def save(self, upload: Upload, rosters: list[Roster]) -> HttpResponse:
        request, ownership = self.request, owners.ownership(self.request, len(rosters))
        if "guest" in ownership and owners.GUEST_COOKIE not in request.COOKIES:
            # A newcomer's two clicks must make one guest, or the second cookie would lock out the first.
            ownership["guest"] = upload.token(request.META.get("CSRF_COOKIE"))[:32]
        first, *others = upload.save(self.catalogue, rosters, ownership)
        messages.success(request, f"Imported {counted(len(rosters), 'roster') if others else first.name}.")
        return owners.remember_guest(request, redirect("rosters:mine" if others else first), first)

    def respond(self) -> HttpResponse:
        if self.request.method != "POST":
            return self._page("import")
        paste = self.request.POST.get("text", "")
        try:
            if "upload" not in self.request.POST:
                return self._preview(self._received(paste))
            upload = Upload.unsealed(self.request.POST["upload"])
            paste = upload.paste
            return self._answered(upload)
        except self.refusals as error:
            return self._page("import", str(error), paste=paste)

    def _received(self, paste: str) -> Upload:
        file = self.request.FILES.get("file")
        if file and paste.strip():
            raise UnreadableError("That was both a paste and a file. Send the paste, or empty it and choose the file.")
        if file:
            return Upload(file.read(), str(file.name)[:LONGEST_NAME])
        if not paste.strip():
            raise UnreadableError("Paste a roster, or choose a file.")
        return Upload(paste.encode())

    def _answered(self, before: Upload) -> HttpResponse:
        fields = self.request.POST
        answers = {name.removeprefix(ANSWER): str(fields[name]) for name in fields if name.startswith(ANSWER)}
        upload = replace(before, answers=before.answers | answers)
        try:
            previews = self.previews(upload)
        except self.refusals as error:  # A new answer may be the cause, so go back to the last that were read.
            return self._preview(before, refusal=str(error))
        if "save" not in fields:
            return self._preview(upload, previews)
        if unanswered := sum(preview.unanswered for preview in previews):
            return self._preview(
                upload, previews, f"Nothing is saved yet: {counted(unanswered, 'question')} to answer."
            )
        return self.save(upload, [preview.reading.roster for preview in previews if preview.reading.roster])

    def _preview(self, upload: Upload, previews: list[Preview] | None = None, refusal: str = "") -> HttpResponse:
        previews = previews or self.previews(upload)
        asks, judged = any(each.questions for each in previews), all(each.sheet for each in previews)
        return self._page("preview", refusal, upload=upload, previews=previews, asks=asks, judged=judged)

    def _page(self, name: str, refusal: str = "", **context: Any) -> HttpResponse:
        page = render_to_string(f"rosters/{name}.html", self.context() | context | {"refusal": refusal}, self.request)
        # The page quotes the file, and JSON can spell half of a character.
        return HttpResponse(page.encode(errors="replace"), status=422 if refusal else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def import_roster(request: HttpRequest) -> HttpResponse:
    return Importer(request).respond()
