"""The one place where a saved roster changes."""

import secrets
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from rosters import allowances
from rosters.edits import Edit, EditError, StaleEditError
from rosters.edits.joining import Merge
from rosters.edits.series import Series
from rosters.edits.travel import HistoryEdit, Redo, Restore, Undo, UnseenChangeError
from rosters.models import Revision, SavedRoster, new_id
from rules.engine.army import ArmyList
from rules.engine.catalogue import Catalogue
from rules.engine.roster import Roster
from rules.engine.terms import Terms
from rules.pricing.versions import catalogue_at

SECRET_BYTES = 16
_SET_BY_AN_EDIT = ("number", "undo_to", "redo_to", "document", "name", "updated_at", "photo_ids")


@dataclass(frozen=True)
class Written:
    """A saved roster, with what it held before and after an edit."""

    saved: SavedRoster
    before: Roster
    before_number: int
    after: Roster


@dataclass(frozen=True)
class _Step:
    """The next revision. Undo and redo append too, so each revision says where they lead from it."""

    roster: Roster
    undo_to: int | None = None
    redo_to: int | None = None
    cause: str = field(default="", kw_only=True)

    @cached_property
    def document(self) -> dict[str, Any]:
        return self.roster.as_document()


def create(
    catalogue: Catalogue, roster: Roster, roster_id: str = "", price_version: int = 0, **ownership: Any
) -> SavedRoster:
    """Save a new roster as its first revision, or refuse if it is too large or its owner has no room."""
    step = _Step(roster)
    if allowances.is_too_large(step.document):
        raise allowances.OverAllowanceError(allowances.TOO_LARGE)
    saved = SavedRoster(id=roster_id or new_id(), army_list=roster.army_list, **ownership)
    saved.price_version = price_version or catalogue.price_version
    with transaction.atomic():
        allowances.must_have_room(**ownership)
        _append(catalogue, saved, step)
    return saved


def give(catalogue: Catalogue, roster: Roster, owner_id: int) -> SavedRoster:
    """Save a roster that would otherwise be lost to its owner, even if they have no room for another."""
    saved = SavedRoster(army_list=roster.army_list, owner_id=owner_id, price_version=catalogue.price_version)
    with transaction.atomic():
        _append(catalogue, saved, _Step(roster))
    return saved


def apply(
    catalogue: Catalogue,
    rosters: QuerySet[SavedRoster],
    roster_id: str,
    edit: Edit,
    token: str = "",
    request: HttpRequest | None = None,
) -> Written:
    """Apply the edit to the latest revision, whichever the player was looking at. A repeated token does nothing.

    With a `request`, what is stored counts against its network's allowance.
    """
    with transaction.atomic():
        saved = get_object_or_404(rosters.select_for_update(), id=roster_id)
        if saved.deleted_at:
            raise StaleEditError("This roster is in the bin. Restore it from My rosters to go on editing.")
        before = saved.roster
        number = saved.number
        if token and saved.revisions.filter(token=token).exists():
            return Written(saved, before, number, before)
        if isinstance(edit, HistoryEdit):
            step = _history_step(saved, edit)
        else:
            step = _Step(edit.applied_to(before, _army_of(catalogue, saved, before)), undo_to=number)
            _hand_on_photos(saved, edit)
        if step.roster != before or isinstance(edit, Undo | Redo):
            _must_have_room(saved, step, request)
            _append(catalogue, saved, step, token)
    return Written(saved, before, number, step.roster)


def _must_have_room(saved: SavedRoster, step: _Step, request: HttpRequest | None) -> None:
    """Refuse a revision past any limit. A roster that an earlier release let grow too large may not grow more."""
    if saved.number >= allowances.MOST_REVISIONS:
        most = f"{allowances.MOST_REVISIONS:,}"
        raise EditError(f"A roster may have {most} revisions. Copy it, under My rosters, and go on in the copy.")
    size = allowances.size_of(step.document)
    if size > allowances.LARGEST_ROSTER and size > allowances.size_of(saved.roster.as_document()):
        raise EditError(allowances.TOO_LARGE)
    if request:
        allowances.spend_on_revision(request, saved.number + 1, size)


def overwrite(catalogue: Catalogue, saved: SavedRoster, roster: Roster, cause: str) -> None:
    """Replace the roster with a revision that cannot be undone. The caller must hold the roster's row locked."""
    _append(catalogue, saved, _Step(roster, cause=cause))


def impose(roster_id: str, terms: Terms | None) -> None:
    """Set the terms that the roster is judged under, or with None remove them."""
    imposed = terms and terms.model_dump(mode="json", exclude_defaults=True)
    SavedRoster.objects.filter(id=roster_id).update(imposed=imposed)


def mark_prices_seen(roster_id: str, price_version: int) -> None:
    SavedRoster.objects.filter(id=roster_id).update(price_version=price_version)


def set_look(roster_id: str, colour: str, emblem: str) -> None:
    """Set the roster's colour and emblem. A blank one is its list's."""
    SavedRoster.objects.filter(id=roster_id).update(colour=colour, emblem=emblem)


def join_family(roster_ids: list[str], family: str) -> None:
    """Mark the rosters as variants of each other, and of any others in that family."""
    SavedRoster.objects.filter(id__in=roster_ids).update(family=family)


def change_owner(rosters: QuerySet[SavedRoster], owner_id: int | None) -> None:
    rosters.update(owner_id=owner_id, guest="")


def start_sharing(roster_id: str) -> None:
    """Give the roster a link's secret. One that it already has is kept, since it may have been sent."""
    SavedRoster.objects.filter(id=roster_id, share=None, deleted_at=None).update(share=secrets.token_hex(SECRET_BYTES))


def stop_sharing(roster_id: str) -> None:
    SavedRoster.objects.filter(id=roster_id).update(share=None)


def move_to_bin(roster_id: str) -> None:
    """Put the roster in the bin, and end its share link for good."""
    SavedRoster.objects.filter(id=roster_id).update(deleted_at=timezone.now(), share=None)


def restore_from_bin(roster_id: str) -> None:
    """Take the roster out of the bin, unshared: one that an earlier release binned still has its link's secret."""
    SavedRoster.objects.filter(id=roster_id).exclude(deleted_at=None).update(deleted_at=None, share=None)


def delete_for_good(rosters: QuerySet[SavedRoster]) -> int:
    """Delete the rosters with their revisions, and return how many rosters there were."""
    _, deleted = rosters.delete()
    return deleted.get("rosters.SavedRoster", 0)


def _army_of(catalogue: Catalogue, saved: SavedRoster, roster: Roster) -> ArmyList:
    """Return the roster's list, in the version that its terms pin if they pin one."""
    pinned = saved.imposed and saved.imposed.get("price_version")
    return (catalogue_at(catalogue, pinned) if pinned else catalogue).army(roster.army_list)


def _hand_on_photos(saved: SavedRoster, edit: Edit) -> None:
    """Give a Pack that has no photo that of one which the edit merges into it."""
    for step in edit.edits() if isinstance(edit, Series) else [edit]:
        if not isinstance(step, Merge):
            continue
        for other in step.others.split():
            if other in saved.photo_ids and step.member not in saved.photo_ids:
                saved.photo_ids[step.member] = saved.photo_ids.pop(other)


def _revision(saved: SavedRoster, number: int | None, if_missing: str) -> Revision:
    found = saved.revisions.filter(number=number).first() if number else None
    if found is None:
        raise StaleEditError(if_missing)
    return found


def _history_step(saved: SavedRoster, edit: HistoryEdit) -> _Step:
    """Return the next revision for a restore, an undo or a redo."""
    if isinstance(edit, Restore):
        target = _revision(saved, edit.number, "This roster has no such revision.")
        return _Step(target.roster, undo_to=saved.number, cause=f"Restored revision {target.number}")
    if isinstance(edit, Undo):
        target = _revision(saved, saved.undo_to, "There is nothing to undo.")
        if edit.latest not in (None, saved.number):
            raise UnseenChangeError("The roster has changed in another tab, so nothing was undone.", target.roster)
        return _Step(target.roster, undo_to=target.undo_to, redo_to=saved.number, cause="Undo")
    target = _revision(saved, saved.redo_to, "There is nothing to redo.")
    if isinstance(edit, Redo) and edit.latest not in (None, saved.number):
        raise UnseenChangeError("The roster has changed in another tab, so nothing was redone.", target.roster)
    return _Step(target.roster, undo_to=saved.number, redo_to=target.redo_to, cause="Redo")


def _append(catalogue: Catalogue, saved: SavedRoster, step: _Step, token: str = "") -> None:
    """Save the step as the roster's latest revision."""
    roster = step.roster
    saved.number += 1
    saved.undo_to = step.undo_to
    saved.redo_to = step.redo_to
    saved.document = step.document
    saved.name = _army_of(catalogue, saved, roster).name_for(roster)
    saved.updated_at = timezone.now()
    if saved.number == 1:
        saved.save(force_insert=True)
    else:
        saved.save(update_fields=_SET_BY_AN_EDIT)
    Revision.objects.create(
        saved=saved,
        number=saved.number,
        document=saved.document,
        undo_to=saved.undo_to,
        redo_to=saved.redo_to,
        token=token,
        cause=step.cause,
        created_at=saved.updated_at,
    )
