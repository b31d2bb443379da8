"""The draft: figures and entries that admins have changed, and that players cannot see yet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.db import transaction

from rules import store
from rules.engine.catalogue import Catalogue
from rules.engine.entries import Entries
from rules.engine.fields import Origin
from rules.engine.fingerprints import fingerprint  # Programs also import it from here.
from rules.engine.prices import SourcedValue, desk_figures, with_figures
from rules.models import DraftEntry, DraftFigure, DraftRestore, PriceVersion
from rules.pricing import versions
from rules.pricing.draft_entries import drafted_entries, save_fields
from rules.versioning import history
from rules.versioning.differences import Difference, differences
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
    restore: DraftRestore | None = None
    entries: Sequence[DraftEntry] = ()  # the changes that are not figures

    @classmethod
    def read(cls) -> "Draft":
        restore = DraftRestore.objects.select_related("version").first()
        published = desk_figures(store.current_catalogue().entries)
        return cls(published, DraftFigure.objects.in_bulk(), restore, list(DraftEntry.objects.all()))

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

    def applied_to(self, catalogue: Catalogue) -> Catalogue:
        """Return the catalogue as it will be once the draft is published."""
        figures = self.changes
        entries = self.base(catalogue)
        if self.restore:
            # The version's figures are rows of the draft, where an admin may have kept or typed others.
            figures = {key: self.figure(key) for key in desk_figures(entries) if key in self.published}
        entries = entries.overlaid(drafted_entries(entries, self.entries))
        return with_figures(Catalogue(entries, catalogue.version), figures, catalogue.price_version + 1)

    def base(self, catalogue: Catalogue) -> Entries:
        """Return the entries that the draft's rows are laid over: today's, or those that it goes back to."""
        if self.restore:
            return history.restored_entries(catalogue.entries, self.restore.version)
        return catalogue.entries

    @cached_property
    def catalogue(self) -> Catalogue:
        """Today's catalogue, as it will be once the draft is published."""
        return self.applied_to(store.current_catalogue())

    @cached_property
    def differences(self) -> list[Difference]:
        """All that publishing the draft would change."""
        catalogue = store.current_catalogue()
        naming_all = self.catalogue if self.entries else catalogue
        return differences(naming_all, catalogue.entries, self.catalogue.entries)

    @property
    def size(self) -> int:
        """How many changes it holds."""
        return len(self.differences) if self.restore else len(self.changes) + len(self.entries)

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
        figures = {key: (self.published[key], figure) for key, figure in self.changes.items()}
        if self.restore or self.entries:  # What these do depends on whatever is published after the preview.
            entries = [(row.table, row.key, row.fields) for row in self.entries]
            going_back = self.restore.pk if self.restore else None
            return fingerprint(figures, entries, going_back, store.current_catalogue().price_version)
        return fingerprint(figures)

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


def edited(
    published: dict[str, SourcedValue],
    prices: Mapping[str, tuple[int, Origin | None]],
    exported: Mapping[str, SourcedValue],
) -> tuple[dict[str, SourcedValue], set[str]]:
    """Return the changes that a spreadsheet's editor made, and the keys of those that the site has changed too.

    `exported` has what each row held when the file was made, if the row still says.
    """
    touched = {}
    for key, (points, origin) in prices.items():
        was = exported.get(key)
        if was is None or points != was.value or origin not in (None, was.origin):
            touched[key] = (points, origin)
    changes = imported(published, touched)
    return changes, {key for key in changes if exported.get(key, published[key]) != published[key]}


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
def stage_entries(before: Entries, changes: Entries, author: str) -> None:
    """Put into the draft each field in which the `changes` differ from the entries `before` them."""
    draft = _locked_draft()
    was, now = desk_figures(before), desk_figures(changes)
    figures = {key: figure for key, figure in now.items() if key in draft.published and figure != was.get(key)}
    stage(figures, {key: draft.seen(key) for key in figures}, author)
    base = draft.base(store.current_catalogue())
    save_fields(base, before, changes, figure_keys=now.keys() & draft.published.keys(), author=author)


@transaction.atomic
def stage_restore(number: int, author: str) -> None:
    """Make the draft go back to this version in all but its prices and profiles, which `stage` takes."""
    store.lock_catalogue()
    DraftRestore.objects.all().delete()
    DraftRestore.objects.create(version_id=number, author=author)
    catalogue = store.current_catalogue()
    draft = Draft.read()
    if draft.applied_to(catalogue).entries == replace(draft, restore=None).applied_to(catalogue).entries:
        DraftRestore.objects.all().delete()  # Nothing else differs, and it would undo edits that are yet to come.


@transaction.atomic
def discard(seen_whole: str) -> dict[str, SourcedValue]:
    """Empty the draft and return its changes. Refuse if it has changed since it was previewed."""
    draft = _locked_draft()
    if draft.has_changed_since(seen_whole):
        raise OvertakenError(list(draft.changes))
    DraftFigure.objects.all().delete()
    DraftRestore.objects.all().delete()
    DraftEntry.objects.all().delete()
    return draft.changes


@transaction.atomic
def publish(seen_whole: str, note: str, author: str, as_of: str = "") -> PriceVersion:
    """Publish the draft and empty it. Refuse if it has changed since it was previewed.

    `as_of`, a year and month, becomes the date of the rules of each book that the draft changes.
    """
    drafted = _locked_draft().catalogue.entries
    discard(seen_whole)
    if as_of:
        changed = store.changed_entries(store.current_catalogue().entries, drafted).books_touched()
        dated = {key: drafted.books[key].model_copy(update={"as_of": as_of}) for key in changed}
        drafted = drafted.overlaid(Entries(books=dated))
    return versions.publish_entries(drafted, note, author)
