"""Saving a variant of a roster, and comparing two rosters."""

import re

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from rosters import comparing, judging, looks, owners, variants
from rosters.models import SavedRoster
from rosters.views.library import to_the_bin
from rules.engine.roster import LONGEST_NAME
from rules.store import current_catalogue
from rules.web.forms import OneLineField, PlainForm, posted

_SECRET = re.compile(r"\b[0-9a-f]{32}\b")


class _VariantForm(PlainForm):
    name = OneLineField(
        label="Name of the variant", max_length=LONGEST_NAME, error_messages={"required": "Give the variant a name."}
    )


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, roster_id: str) -> HttpResponse:
    saved = owners.own_or_binned_or_404(request, roster_id)
    if saved.deleted_at:
        return to_the_bin(request, saved)
    catalogue = current_catalogue()
    form = _VariantForm(posted(request))
    if form.is_valid():
        name = form.cleaned_data["name"]
        variant, has_photos = variants.save_variant(catalogue, saved, name, **owners.ownership(request))
        messages.success(request, f"This is a variant of {saved.name}. Changing it leaves the original alone.")
        if not has_photos:
            messages.info(request, "You have no room for more photos, so it has none.")
        return owners.remember_guest(request, redirect(variant), variant)
    others = owners.rosters_of(request).filter(deleted_at=None).exclude(id=saved.id)
    family = others.filter(family=saved.family) if saved.family else others.none()
    context = {
        "saved": saved,
        "form": form,
        "family": judging.with_sheets(catalogue, family),
        "others": others.values("id", "name", "updated_at"),
    }
    return render(request, "rosters/variants.html", context)


@require_safe
def compare(request: HttpRequest, roster_id: str) -> HttpResponse:
    """Show the roster beside another of the visitor's, or beside one that a share link opens."""
    saved = owners.own_or_binned_or_404(request, roster_id)
    if saved.deleted_at:
        return to_the_bin(request, saved)
    link = request.GET.get("link", "").strip()
    other = _shared_at(link) if link else _own(request, request.GET.get("with", ""))
    if other is None:
        reason = "That is not a working share link of this site." if link else "Choose a roster to compare with."
        messages.error(request, reason)
        return redirect("rosters:variants", saved.id)
    catalogue = current_catalogue()
    left = judging.sheet_of(catalogue, saved)
    right = judging.sheet_of(catalogue, other)
    context = {
        "saved": saved,
        "other_id": "" if link else other.id,
        "left": left,
        "right": right,
        "sides": [(left, looks.of_roster(saved)), (right, looks.of_roster(other, by_link=bool(link)))],
        "comparison": comparing.compare(left, right),
    }
    return render(request, "rosters/compare.html", context)


def _shared_at(link: str) -> SavedRoster | None:
    secret = _SECRET.search(link)
    return owners.shared_roster(secret[0]) if secret else None


def _own(request: HttpRequest, roster_id: str) -> SavedRoster | None:
    return owners.rosters_of(request).filter(id=roster_id, deleted_at=None).first() if roster_id.isalnum() else None
