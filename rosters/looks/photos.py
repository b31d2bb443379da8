"""Keeping a roster's photos. A photo's subject is a member's id, or TEAM for the roster itself.

A removed member's photo stays, so that Undo brings both back. Only the owner can see it meanwhile.
"""

from django.db import transaction
from django.shortcuts import get_object_or_404

from rosters.looks.encoding import encode
from rosters.models import Photo, SavedRoster
from rules.engine.errors import RefusedError
from rules.engine.roster import TEAM

MOST_IN_A_ROSTER = 30
MOST_FOR_A_PLAYER = 200


def subjects_of(saved: SavedRoster) -> set[str]:
    """Return the subjects that the roster has today."""
    roster = saved.roster
    return {TEAM} | {member.id for member in (*roster.members, *roster.reserves)}


def add(roster_id: str, subject: str, upload: bytes) -> None:
    """Give the subject this photo in place of any other, or refuse it and change nothing."""
    large, small = encode(upload)  # before the lock, so that no edit waits for it
    with transaction.atomic():
        saved = _locked(roster_id)
        if subject not in subjects_of(saved):
            raise RefusedError("That member has been removed, perhaps in another tab, so the photo was not saved.")
        if subject in saved.photo_ids:
            saved.photos.filter(id=saved.photo_ids[subject]).delete()
        elif len(saved.photo_ids) >= MOST_IN_A_ROSTER:
            raise RefusedError(f"A roster may have {MOST_IN_A_ROSTER} photos. Remove one first.")
        elif _room_left(saved) < 1:
            raise RefusedError(f"One player may keep {MOST_FOR_A_PLAYER} photos, counting the bin. Remove some first.")
        saved.photo_ids[subject] = saved.photos.create(large=large, small=small).id
        saved.save(update_fields=["photo_ids"])


def remove(roster_id: str, photo_id: str) -> None:
    """Delete a photo for good, if the roster still has it."""
    with transaction.atomic():
        saved = _locked(roster_id)
        saved.photos.filter(id=photo_id).delete()
        saved.photo_ids = {subject: kept for subject, kept in saved.photo_ids.items() if kept != photo_id}
        saved.save(update_fields=["photo_ids"])


def copy(source: SavedRoster, target: SavedRoster) -> bool:
    """Give a new roster its source's photos, and return True; or none and False, if its owner has no room for all."""
    present = subjects_of(target)
    subjects = {photo_id: subject for subject, photo_id in source.photo_ids.items() if subject in present}
    if not subjects:
        return True
    if len(subjects) > _room_left(target):
        return False
    for photo in source.photos.filter(id__in=subjects):
        target.photo_ids[subjects[photo.id]] = target.photos.create(large=photo.large, small=photo.small).id
    target.save(update_fields=["photo_ids"])
    return True


def _locked(roster_id: str) -> SavedRoster:
    return get_object_or_404(SavedRoster.objects.select_for_update(), id=roster_id)


def _room_left(saved: SavedRoster) -> int:
    return MOST_FOR_A_PLAYER - Photo.objects.filter(saved__owner=saved.owner_id, saved__guest=saved.guest).count()
