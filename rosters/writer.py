"""The one place where a saved roster changes."""

from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from rosters import allowances
from rosters.edits import Edit, StaleEditError
from rosters.edits.travel import HistoryEdit, Redo, Restore, Undo
from rosters.models import Revision, SavedRoster, new_id
from rules.engine.catalogue import Catalogue
from rules.engine.roster import Roster
from rules.engine.terms import Terms


@dataclass(frozen=True)
class Written:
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


def create(
    catalogue: Catalogue, roster: Roster, roster_id: str = "", price_version: int = 0, **ownership: Any
) -> SavedRoster:
    saved = SavedRoster(id=roster_id or new_id(), army_list=roster.army_list, **ownership)
    saved.price_version = price_version or catalogue.price_version
    with transaction.atomic():
        allowances.must_have_room(**ownership)
        _append(catalogue, saved, _Step(roster))
    return saved


def apply(catalogue: Catalogue, rosters: QuerySet[SavedRoster], roster_id: str, edit: Edit, token: str = "") -> Written:
    """Applies the edit to the latest revision, whichever the player was looking at. A repeated token does nothing."""
    with transaction.atomic():
        saved = get_object_or_404(rosters.select_for_update(), id=roster_id)
        if saved.deleted_at:
            raise StaleEditError("This roster is in the bin. Restore it from My rosters to go on editing.")
        before, number = saved.roster, saved.number
        if token and saved.revisions.filter(token=token).exists():
            return Written(saved, before, number, before)
        if isinstance(edit, HistoryEdit):
            step = _travel(saved, edit)
        else:
            step = _Step(edit.applied_to(before, catalogue.army(before.army_list)), undo_to=number)
        if step.roster != before or isinstance(edit, Undo | Redo):
            _append(catalogue, saved, step, token)
    return Written(saved, before, number, step.roster)


def overwrite(catalogue: Catalogue, saved: SavedRoster, roster: Roster, cause: str) -> None:
    """For whoever imposes its terms, holding its row locked. Undo stops at this revision."""
    _append(catalogue, saved, _Step(roster, cause=cause))


def impose(roster_id: str, terms: Terms | None) -> None:
    imposed = terms and terms.model_dump(mode="json", exclude_defaults=True)
    SavedRoster.objects.filter(id=roster_id).update(imposed=imposed)


def _travel(saved: SavedRoster, edit: HistoryEdit) -> _Step:
    def revision(number: int | None, refusal: str) -> Revision:
        if found := number and saved.revisions.filter(number=number).first():
            return found
        raise StaleEditError(refusal)

    if isinstance(edit, Restore):
        target = revision(edit.number, "This roster has no such revision.")
        return _Step(target.roster, saved.number, cause=f"Restored revision {target.number}")
    if isinstance(edit, Undo):
        target = revision(saved.undo_to, "There is nothing to undo.")
        return _Step(target.roster, target.undo_to, saved.number, cause="Undo")
    target = revision(saved.redo_to, "There is nothing to redo.")
    return _Step(target.roster, saved.number, target.redo_to, cause="Redo")


def _append(catalogue: Catalogue, saved: SavedRoster, step: _Step, token: str = "") -> None:
    roster = step.roster
    saved.number += 1
    saved.undo_to, saved.redo_to = step.undo_to, step.redo_to
    saved.document = roster.as_document()
    saved.name = catalogue.army(roster.army_list).name_for(roster)
    saved.updated_at = timezone.now()
    saved.save(force_insert=saved.number == 1)
    repeated = {name: getattr(saved, name) for name in ("number", "document", "undo_to", "redo_to")}
    Revision.objects.create(saved=saved, token=token, cause=step.cause, created_at=saved.updated_at, **repeated)
