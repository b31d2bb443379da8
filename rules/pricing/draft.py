"""The draft: figures that admins have changed, and that players cannot see yet."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from rules import store
from rules.engine.fields import Origin
from rules.engine.prices import SourcedValue, figures_of
from rules.models import DraftFigure, PriceVersion
from rules.pricing import versions


class OvertakenError(Exception):
    """Somebody else changed what this editor was looking at. Nothing has been done."""

    def __init__(self, keys: list[str]) -> None:
        super().__init__(", ".join(keys))
        self.keys = keys


def fingerprint(*seen: object) -> str:
    return hashlib.sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Draft:
    published: dict[str, SourcedValue]
    rows: dict[str, DraftFigure]

    @classmethod
    def read(cls) -> "Draft":
        return cls(figures_of(store.current_catalogue().entries), DraftFigure.objects.in_bulk())

    def figure(self, key: str) -> SourcedValue:
        """As it will be once the draft is published."""
        return SourcedValue(*self.rows[key].figure) if key in self.rows else self.published[key]

    def revised(self, key: str, value: Any, origin: Origin | None = None) -> SourcedValue:
        """With no origin given, a value keeps the origin that it has had, and a new one is the house's."""
        known = (figure.origin for figure in (self.figure(key), self.published[key]) if figure.value == value)
        return SourcedValue(value, origin or next(known, "house"))

    @property
    def changes(self) -> dict[str, SourcedValue]:
        return {
            key: self.figure(key)
            for key in self.rows
            if key in self.published and self.figure(key) != self.published[key]
        }

    @property
    def overtaken(self) -> set[str]:
        """The changes whose published figure has moved since they were drafted."""
        return {key for key in self.changes if SourcedValue(*self.rows[key].was) != self.published[key]}

    def seen(self, key: str) -> str:
        """What an editor sends back with a change to this figure, to show what they were looking at."""
        return fingerprint(self.figure(key))

    @property
    def seen_whole(self) -> str:
        """What a preview sends back with Publish or Discard."""
        return fingerprint({key: (self.published[key], figure) for key, figure in self.changes.items()})


def imported(
    published: dict[str, SourcedValue], prices: Mapping[str, tuple[int, Origin | None]]
) -> dict[str, SourcedValue]:
    """A spreadsheet's changes. It was exported from the published prices, so the draft has no part in them."""
    undrafted = Draft(published, rows={})
    figures = {key: undrafted.revised(key, *price) for key, price in prices.items()}
    return {key: figure for key, figure in figures.items() if figure != published[key]}


def _locked_draft() -> Draft:
    store.lock_catalogue()
    return Draft.read()


@transaction.atomic
def stage(figures: Mapping[str, SourcedValue], seen: Mapping[str, str], author: str) -> None:
    """Drafts all of the figures or none. One that matches what is published leaves the draft."""
    draft = _locked_draft()
    if lost := [
        key for key, figure in figures.items() if seen.get(key) != draft.seen(key) and figure != draft.figure(key)
    ]:
        raise OvertakenError(lost)
    moved = {key: figure for key, figure in figures.items() if figure != draft.figure(key)}
    DraftFigure.objects.filter(key__in=moved).delete()
    DraftFigure.objects.bulk_create(
        DraftFigure(key=key, figure=figure, was=draft.published[key], author=author)
        for key, figure in moved.items()
        if figure != draft.published[key]
    )


@transaction.atomic
def discard(seen_whole: str) -> dict[str, SourcedValue]:
    """Empties the draft if it is still as it was previewed, and gives what it held."""
    draft = _locked_draft()
    if seen_whole != draft.seen_whole:
        raise OvertakenError(list(draft.changes))
    DraftFigure.objects.all().delete()
    return draft.changes


@transaction.atomic
def publish(seen_whole: str, note: str, author: str) -> PriceVersion:
    return versions.publish(discard(seen_whole), note, author)
