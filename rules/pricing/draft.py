"""The draft: figures that admins have changed, and that players cannot see yet."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from rules import store
from rules.engine.fields import Origin
from rules.engine.fingerprints import fingerprint  # Programs also import it from here.
from rules.engine.prices import SourcedValue, figures_of
from rules.models import DraftFigure, PriceVersion
from rules.pricing import versions
from rules.web.stale import StaleFormError, changed_since


class OvertakenError(StaleFormError):
    """Somebody else has changed the figures in `keys` since this editor saw them. Nothing has been done."""

    def __init__(self, keys: list[str]) -> None:
        super().__init__(", ".join(keys))
        self.keys = keys


@dataclass(frozen=True)
class Draft:
    """The published figures and the drafted rows, both by key, as they were when read."""

    published: dict[str, SourcedValue]
    rows: dict[str, DraftFigure]

    @classmethod
    def read(cls) -> "Draft":
        return cls(figures_of(store.current_catalogue().entries), DraftFigure.objects.in_bulk())

    def figure(self, key: str) -> SourcedValue:
        """Return the figure as it will be once the draft is published."""
        return SourcedValue(*self.rows[key].figure) if key in self.rows else self.published[key]

    def revised(self, key: str, value: Any, origin: Origin | None = None) -> SourcedValue:
        """Return `value` with an origin: the one given, or else the one that this value has had, or else "house"."""
        if origin:
            return SourcedValue(value, origin)
        for known in (self.figure(key), self.published[key]):
            if known.value == value:
                return SourcedValue(value, known.origin)
        return SourcedValue(value, "house")

    @property
    def changes(self) -> dict[str, SourcedValue]:
        """Return the drafted figures that differ from the published ones."""
        changes = {}
        for key in self.rows:
            if key in self.published and self.figure(key) != self.published[key]:
                changes[key] = self.figure(key)
        return changes

    @property
    def overtaken(self) -> set[str]:
        """Return the keys of the changes whose published figure has moved since they were drafted."""
        return {key for key in self.changes if SourcedValue(*self.rows[key].was) != self.published[key]}

    def seen(self, key: str) -> str:
        """Return the fingerprint of one figure, which a form sends back with a change to it."""
        return fingerprint(self.figure(key))

    @property
    def seen_whole(self) -> str:
        """Return the fingerprint of all the changes, which the preview sends back with Publish or Discard."""
        return fingerprint({key: (self.published[key], figure) for key, figure in self.changes.items()})

    def has_changed_since(self, seen_whole: str) -> bool:
        """Return whether a preview that carries this fingerprint is out of date."""
        return bool(changed_since({"draft": seen_whole}, {"draft": self.seen_whole}))


def imported(
    published: dict[str, SourcedValue], prices: Mapping[str, tuple[int, Origin | None]]
) -> dict[str, SourcedValue]:
    """Return the prices of a spreadsheet that differ from the published ones, from which it was exported."""
    empty_draft = Draft(published, rows={})
    changes = {}
    for key, (points, origin) in prices.items():
        figure = empty_draft.revised(key, points, origin)
        if figure != published[key]:
            changes[key] = figure
    return changes


def _locked_draft() -> Draft:
    store.lock_catalogue()
    return Draft.read()


@transaction.atomic
def stage(figures: Mapping[str, SourcedValue], seen: Mapping[str, str], author: str) -> None:
    """Put all of the figures into the draft, or none if one has changed since it was `seen`.

    A figure that matches the published one is taken out of the draft.
    """
    draft = _locked_draft()
    changed = {key: figure for key, figure in figures.items() if figure != draft.figure(key)}
    stale = changed_since(seen, {key: draft.seen(key) for key in changed})
    if stale:
        raise OvertakenError(stale)
    rows = []
    for key, figure in changed.items():
        if figure != draft.published[key]:
            rows.append(DraftFigure(key=key, figure=figure, was=draft.published[key], author=author))
    DraftFigure.objects.filter(key__in=changed).delete()
    DraftFigure.objects.bulk_create(rows)


@transaction.atomic
def discard(seen_whole: str) -> dict[str, SourcedValue]:
    """Empty the draft and return its changes. Refuse if it has changed since it was previewed."""
    draft = _locked_draft()
    if draft.has_changed_since(seen_whole):
        raise OvertakenError(list(draft.changes))
    DraftFigure.objects.all().delete()
    return draft.changes


@transaction.atomic
def publish(seen_whole: str, note: str, author: str) -> PriceVersion:
    """Publish the draft and empty it. Refuse if it has changed since it was previewed."""
    return versions.publish(discard(seen_whole), note, author)
