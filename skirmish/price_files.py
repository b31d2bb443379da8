"""The work of `skirmish prices`: exporting prices, and importing them without going through the draft."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from django.db import transaction

from rules.cells import storable
from rules.changing import InconsistentError
from rules.engine.catalogue import Catalogue
from rules.engine.prices import SourcedValue
from rules.engine.wording import counted, listed
from rules.models import PriceVersion
from rules.pricing import spreadsheets, versions
from rules.pricing.file_changes import changes_in_file
from rules.pricing.profile_cells import is_profile
from rules.store import current_catalogue, lock_catalogue
from rules.web.stale import StaleFormError, refuse_if_stale
from skirmish.commands.files import printable, read_file
from skirmish.desk.preview import changes_of, outcome_of
from skirmish.installation import SetupError

MOST_ROSTERS_SHOWN = 20
PRICES_CHANGED = "Nothing was published, because somebody else has just changed prices. Run this again."


def export(catalogue: Catalogue, path: Path) -> None:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in spreadsheets.CONTENT_TYPES:
        raise SetupError(f"Cannot tell which format you want for {path}. End its name with .csv or .xlsx.")
    try:
        path.write_bytes(spreadsheets.export(catalogue, kind))
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror}.") from error


def changes_in(catalogue: Catalogue, name: str, prefer: str = "") -> dict[str, SourcedValue]:
    """Return the figures that were edited in the named file and differ from the published ones.

    Where the site has changed one too, `prefer` says whose stands: "file" or "site". With neither, it refuses.
    """
    try:
        changes, outdated = changes_in_file(read_file(name, spreadsheets.LARGEST_FILE), catalogue)
    except OSError as error:
        raise SetupError(f"Cannot read {name}: {error.strerror}.") from error
    except spreadsheets.SpreadsheetError as error:
        raise SetupError(printable(f"Nothing was imported from {name}.\n{error}")) from error
    if outdated and not prefer:
        lines = [f"Nothing was imported from {name}. These changed both in the file and here since it was exported:"]
        for change in changes_of(catalogue, {key: changes[key] for key in outdated}):
            here, there = f"{change.old} ({change.old_origin})", f"{change.new} ({change.new_origin})"
            lines.append(f"  {change.name} ({change.where}): {here} here, {there} in the file")
        lines.append("Run this again with --prefer file or --prefer site.")
        raise SetupError(printable("\n".join(lines)))
    if prefer == "site":
        return {key: figure for key, figure in changes.items() if key not in outdated}
    return changes


def preview(catalogue: Catalogue, figures: Mapping[str, SourcedValue]) -> Iterator[str]:
    """Yield the lines of a report on what the figures would change."""
    yield f"{counted(len(figures), 'figure' if any(map(is_profile, figures)) else 'price')} to change:"
    for change in changes_of(catalogue, figures):
        origins = " → ".join(dict.fromkeys([change.old_origin, change.new_origin]))
        what = change.phrase or f"{change.old} → {change.new}"
        yield f"  {change.name} {what} ({'; '.join(filter(None, [change.where, origins]))})"
        yield f"    Lists: {listed(change.lists) or 'none that players can see'}"
    outcome = outcome_of(catalogue, figures, page=1)
    yield f"{counted(outcome.count, 'saved roster')} affected."
    for heading, effects, total in outcome.counted_groups:
        if effects:
            yield f"  {heading}: {total}"
        for effect in effects[:MOST_ROSTERS_SHOWN]:
            saved = effect.saved
            yield f"    {saved.name} ({saved.owner or 'a guest'}): {effect.before.points} → {effect.after.points}"
        if total > MOST_ROSTERS_SHOWN:
            yield f"    And {total - MOST_ROSTERS_SHOWN} more."


@transaction.atomic
def publish(previewed: Catalogue, changes: Mapping[str, SourcedValue], note: str) -> PriceVersion:
    """Publish the changes, unless another version has been published since they were previewed."""
    lock_catalogue()
    try:
        refuse_if_stale(previewed.price_version, current_catalogue().price_version, PRICES_CHANGED)
        return versions.publish(changes, storable(note).strip() or "Prices imported from a spreadsheet.")
    except StaleFormError as error:
        raise SetupError(str(error)) from error
    except InconsistentError as error:
        raise SetupError(printable(f"Nothing was published.\n{error}")) from error
