"""The page for a roster's colour, emblem and photos, and the photos themselves."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rosters import allowances, judging, looks, owners, writer
from rosters.looks import encoding, photos
from rosters.models import SavedRoster
from rosters.views.library import to_the_bin
from rules.engine.errors import RefusedError
from rules.engine.roster import TEAM
from rules.store import current_catalogue
from rules.web.forms import PressedField, StepForm
from rules.web.refusals import showing_refusal


def _one_of(names: tuple[str, ...], what: str) -> forms.ChoiceField:
    error = f"Choose one of the {what} shown."
    return forms.ChoiceField(
        choices=[(name, name) for name in names], error_messages={"required": error, "invalid_choice": error}
    )


class _LookForm(StepForm):
    colour = _one_of(looks.COLOURS, "colours")
    emblem = _one_of(looks.EMBLEMS, "emblems")
    reset = PressedField()


class _PhotoForm(StepForm):
    subject = forms.CharField(widget=forms.HiddenInput)
    remove = forms.CharField(required=False, widget=forms.HiddenInput)  # a photo's id


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, roster_id: str) -> HttpResponse:
    saved = owners.own_or_binned_or_404(request, roster_id)
    if saved.deleted_at:
        return to_the_bin(request, saved)
    if request.method == "POST":
        with showing_refusal(request):
            chosen = _LookForm.read(request)
            if chosen["reset"]:
                writer.set_look(saved.id, "", "")
            else:
                writer.set_look(saved.id, chosen["colour"], chosen["emblem"])
            return redirect(saved)
        return redirect(request.path)
    look = looks.of_roster(saved)
    context = {
        "saved": saved,
        "look": look,
        "colours": looks.COLOURS,
        "emblems": looks.EMBLEMS,
        "subjects": _subjects(saved, look),
        "most_photos": photos.MOST_IN_A_ROSTER,
        "largest_upload": encoding.LARGEST_UPLOAD_MB,
    }
    return render(request, "rosters/look.html", context)


def _subjects(saved: SavedRoster, look: looks.Look) -> list[dict[str, str]]:
    """Return a row for the roster and each member, then one with no name for each removed member's photo."""
    sheet = judging.sheet_of(current_catalogue(), saved)
    names = {TEAM: f"The whole {sheet.game.roster}"}
    for card in (*sheet.cards, *sheet.reserves):
        names[card.id] = f"{card.count} × {card.name}" if card.count > 1 else card.name
    rows = []
    for subject in names | look.photos:
        photo = {"photo_id": saved.photo_ids.get(subject, ""), "photo": look.photos.get(subject, "")}
        rows.append({"id": subject, "name": names.get(subject, ""), **photo})
    return rows


@require_POST
def change_photo(request: HttpRequest, roster_id: str) -> HttpResponse:
    """Add, replace or remove one photo."""
    saved = owners.own_or_binned_or_404(request, roster_id)
    if saved.deleted_at:
        return to_the_bin(request, saved)
    address = reverse("rosters:look", args=[saved.id])
    with showing_refusal(request):
        sent = _PhotoForm.read(request)
        if sent["remove"]:
            photos.remove(saved.id, sent["remove"])
            messages.success(request, "The photo is deleted.")
            return redirect(f"{address}#photos")
        upload = request.FILES.get("photo")
        if upload is None:
            raise RefusedError("Choose a photo first.")
        allowances.PHOTOS.spend(request)
        photos.add(saved.id, sent["subject"], upload.read())
        return redirect(f"{address}#photo-{sent['subject']}")
    return redirect(address)


@require_safe
def photo(request: HttpRequest, roster_id: str, photo_id: str) -> HttpResponse:
    return _jpeg(request, owners.own_or_binned_or_404(request, roster_id), photo_id)


@require_safe
def shared_photo(request: HttpRequest, secret: str, photo_id: str) -> HttpResponse:
    """Serve a photo through a live share link, if its subject is still on the roster."""
    saved = owners.shared_roster(secret)
    if saved is None or photo_id not in [saved.photo_ids.get(subject) for subject in photos.subjects_of(saved)]:
        raise Http404
    return _jpeg(request, saved, photo_id)


def _jpeg(request: HttpRequest, saved: SavedRoster, photo_id: str) -> HttpResponse:
    size = "small" if "small" in request.GET else "large"
    data = getattr(get_object_or_404(saved.photos.only(size, "saved"), id=photo_id), size)
    return HttpResponse(bytes(data), content_type="image/jpeg", headers={"X-Robots-Tag": "noindex"})
