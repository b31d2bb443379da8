"""Variants: named copies of a roster, which stay listed beside it."""

from typing import Any

from django.db import transaction

from rosters import writer
from rosters.looks import photos
from rosters.models import SavedRoster
from rules.engine.catalogue import Catalogue


def save_variant(catalogue: Catalogue, source: SavedRoster, name: str, **ownership: Any) -> tuple[SavedRoster, bool]:
    """Save a variant with its source's look. Return it, and whether there was room for the photos too."""
    with transaction.atomic():
        roster = source.roster.but(name=name)
        variant = writer.create(catalogue, roster, price_version=source.terms.price_version or 0, **ownership)
        writer.set_look(variant.id, source.colour, source.emblem)
        writer.join_family([source.id, variant.id], source.family or source.id)
        return variant, photos.copy(source, variant)
