"""Bringing rosters in: a paste or a file, then a preview, and only then a save."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods

from rosters import allowances, owners
from rosters.allowances import OverAllowanceError
from rosters.uploads import Preview, Upload
from rosters.views.forms import ImportForm
from rules.engine.army import ArmyList
from rules.engine.judge import judge
from rules.engine.roster import Roster
from rules.engine.roster_file import UnreadableError
from rules.engine.sheet import Sheet
from rules.engine.wording import counted
from rules.store import current_catalogue

_BYTES_AN_IMPORT = 100_000  # A larger file counts as several.


class Importer:
    """Imports into the visitor's own rosters. A subclass may judge and save them in its own way."""

    # The errors that are shown on the page, with the paste or the answers kept.
    refusals: tuple[type[Exception], ...] = (UnreadableError, OverAllowanceError)

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.catalogue = current_catalogue()
        self.unreadable: list[tuple[str, str]] = []  # of the upload that was last previewed

    def context(self) -> dict[str, Any]:
        return {"frame": "rosters/import_frame.html"}

    def armies(self) -> list[ArmyList]:
        """Return the lists that the player may choose before pasting."""
        return self.catalogue.armies

    def previews(self, upload: Upload) -> list[Preview]:
        contents = upload.contents(self.catalogue)
        self.unreadable = contents.unreadable
        previews = []
        for reading in contents.readings:
            sheet = self.sheet(reading.roster) if reading.roster else None
            previews.append(Preview(reading, sheet, is_one_of_several=len(contents.readings) > 1))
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
            armies = self.armies()
            list_key = armies[0].key if len(armies) == 1 else self.request.GET.get("list", "")
            return self._page("import", list_key=list_key)
        form = ImportForm(self.request.POST, self.request.FILES)
        paste = form.cleaned_data["text"]
        list_key = form.cleaned_data["list"]
        sealed = form.cleaned_data["upload"]
        try:
            if sealed is None:
                upload = form.new_upload()
                self._count(upload)
                return self._preview(upload)
            upload = Upload.unsealed(sealed)
            paste, list_key = upload.paste, upload.list_key
            self._count(upload)
            return self._take_answers(upload, form)
        except self.refusals as error:
            return self._page("import", str(error), paste=paste, list_key=list_key)

    def _count(self, upload: Upload) -> None:
        """Count reading the upload against the visitor's network."""
        allowances.IMPORTS.spend(self.request, 1 + len(upload.data) // _BYTES_AN_IMPORT)

    def _take_answers(self, before: Upload, form: ImportForm) -> HttpResponse:
        """Preview the upload with the form's answers. Save it only if that was asked and the player has seen it so."""
        upload = replace(before, answers=before.answers | form.answers())
        try:
            previews = self.previews(upload)
        except self.refusals as error:  # A new answer may be the cause, so go back to the last that were read.
            return self._preview(before, refusal=str(error))
        unanswered = sum(preview.unanswered for preview in previews)
        if unanswered and form.cleaned_data["save"]:
            refusal = f"Nothing is saved yet: {counted(unanswered, 'question')} to answer."
            return self._preview(upload, previews, refusal)
        is_updated = upload.answers != before.answers
        if is_updated or not form.cleaned_data["save"]:
            return self._preview(upload, previews, is_updated=is_updated)
        rosters = [preview.reading.roster for preview in previews if preview.reading.roster]
        if not rosters:
            return self._preview(upload, previews, "Every file is left out, so there is nothing to save.")
        response = self.save(upload, rosters)
        left_out = len(self.unreadable) + len(previews) - len(rosters)
        if left_out:
            messages.warning(self.request, f"Left out {counted(left_out, 'file')} of the archive.")
        return response

    def _preview(
        self, upload: Upload, previews: list[Preview] | None = None, refusal: str = "", is_updated: bool = False
    ) -> HttpResponse:
        previews = previews or self.previews(upload)
        to_save = [preview for preview in previews if not preview.is_left_out]
        return self._page(
            "preview",
            refusal,
            upload=upload,
            list_key=upload.list_key,
            previews=previews,
            unreadable=self.unreadable,
            is_updated=is_updated,
            asks=any(preview.questions for preview in previews),
            unanswered=any(preview.unanswered for preview in previews),
            judged=bool(to_save) and all(preview.sheet for preview in to_save),
            to_save=len(to_save),
        )

    def _page(self, name: str, refusal: str = "", **context: Any) -> HttpResponse:
        context |= {"refusal": refusal, "list_groups": _by_game_and_faction(self.armies())}
        page = render_to_string(f"rosters/{name}.html", self.context() | context, self.request)
        # The page quotes the file, and JSON can spell half of a character.
        return HttpResponse(page.encode(errors="replace"), status=422 if refusal else 200)


def _by_game_and_faction(armies: list[ArmyList]) -> list[tuple[str, list[ArmyList]]]:
    """Group the lists under headings such as "Kill Team: Chaos", since a menu has only one level of them."""
    groups: dict[str, list[ArmyList]] = {}
    for army in armies:
        heading = f"{army.game.name}: {army.entry.group}" if army.entry.group else army.game.name
        groups.setdefault(heading, []).append(army)
    return list(groups.items())


@require_http_methods(["GET", "HEAD", "POST"])
def import_roster(request: HttpRequest) -> HttpResponse:
    return Importer(request).respond()
