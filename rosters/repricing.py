"""What a change of prices does to saved rosters."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from rosters import writer
from rosters.judging import judge_under, sheet_of
from rosters.models import SavedRoster
from rules.engine.catalogue import Catalogue
from rules.engine.prices import PROFILE, SourcedValue, figures_of, reach, with_figures
from rules.engine.sheet import Sheet
from rules.store import current_catalogue

_BATCH = 500  # rosters fetched in one query


@dataclass
class Effect:
    """One roster's sheet before and after a change of prices."""

    saved: SavedRoster
    before: Sheet
    after: Sheet

    @property
    def moved_prices(self) -> list[tuple[str, int, int]]:
        """The name, old price and new price of each thing in the roster whose price has changed."""
        moved = []
        for (name, old), (_, new) in zip(_prices(self.before), _prices(self.after), strict=False):
            if old is not None and new is not None and old != new:
                moved.append((name, old, new))
        return list(dict.fromkeys(moved))

    @property
    def notice(self) -> str:
        """The message that tells the roster's player what changed."""
        before, after = self.before, self.after
        prices = ", ".join(f"{name} {old} → {new}" for name, old, new in self.moved_prices)
        if before.points == after.points:
            total = f"is still {after.points}"
        else:
            total = f"went from {before.points} to {after.points}"
        was_over = before.spare is not None and before.spare < 0
        if after.spare is not None and after.spare < 0:
            when = "still" if was_over else "now"
            total += f", and is {when} {-after.spare} over"
        elif was_over:
            total += ", and is now within its limit"
        return f"Prices changed: {prices}. Your roster {total}."


def _prices(sheet: Sheet) -> Iterator[tuple[str, int | None]]:
    """Yield the name and price of every model and purchase on the sheet."""
    for card in sheet.cards:
        yield card.model_name, card.model_points
        for line in card.bought:
            yield line.name, line.points
    for line in sheet.equipment:
        yield line.name, line.points


def news_for(saved: SavedRoster, sheet: Sheet, price_version: int) -> str:
    """Return a notice of the roster's prices that changed since its player last saw it, and mark them as seen."""
    if saved.price_version == price_version:
        return ""
    last_seen = saved.terms.model_copy(update={"price_version": saved.price_version})
    effect = Effect(saved, judge_under(current_catalogue(), saved.roster, last_seen).sheet(), sheet)
    writer.mark_prices_seen(saved.id, price_version)
    return effect.notice if effect.moved_prices else ""


def effects_of(catalogue: Catalogue, figures: Mapping[str, SourcedValue]) -> list[Effect]:
    """Return the rosters whose total or verdict the figures would change. It only reads, so it holds up no edits."""
    repriced = with_figures(catalogue, figures, catalogue.price_version + 1)
    published = figures_of(catalogue.entries)
    changed_keys = []
    for key, figure in figures.items():
        if key in published and figure.value != published[key].value:
            changed_keys.append(key)
    effects = []
    for saved in _rosters_affected_by(catalogue, changed_keys):
        roster = saved.roster
        before = sheet_of(catalogue, saved, roster)
        after = sheet_of(repriced, saved, roster)
        if before.points != after.points or before.legal != after.legal:
            effects.append(Effect(saved, before, after))
    return effects


def _rosters_affected_by(catalogue: Catalogue, figure_keys: Iterable[str]) -> Iterator[SavedRoster]:
    """Yield the rosters that hold a repriced thing. Searching their JSON as text saves judging the rest."""
    wanted = _quoted_keys_by_list(catalogue, figure_keys)
    rosters: QuerySet[SavedRoster] = SavedRoster.objects.filter(deleted_at=None, army_list__in=wanted)
    documents = rosters.order_by().values_list("id", "army_list", Cast("document", TextField()))
    ids = []
    for roster_id, army_list, text in documents.iterator():
        if any(quoted in text for quoted in wanted[army_list]):
            ids.append(roster_id)
    for start in range(0, len(ids), _BATCH):
        yield from rosters.filter(id__in=ids[start : start + _BATCH]).select_related("owner")


def _quoted_keys_by_list(catalogue: Catalogue, figure_keys: Iterable[str]) -> dict[str, set[str]]:
    """Return, for each list, the keys of the models and items that the figures affect there, quoted as in JSON."""
    entries = catalogue.entries
    lists_reached = reach(catalogue)
    found: dict[str, set[str]] = {}
    for key in figure_keys:
        if key.startswith(PROFILE) or key in entries.models:
            model = key.removeprefix(PROFILE)
            things = {other.key for other in entries.models.values() if other.becomes == model}
            things.add(model)
            lists: Iterable[str] = entries.lists  # A list that does not offer a model still pays for it.
        elif key in entries.offers:
            things = {entries.offers[key].item}
            lists = lists_reached.get(key, ())
        else:
            price = entries.list_prices[key]
            things = {price.model}
            lists = _lists_built_on(catalogue, price.army_list)
        for army_list in lists:
            for thing in things:
                found.setdefault(army_list, set()).add(f'"{thing}"')
    return found


def _lists_built_on(catalogue: Catalogue, list_key: str) -> list[str]:
    """Return the keys of this list and of every list that inherits from it."""
    found = []
    for key in catalogue.entries.lists:
        ancestors = [entry.key for entry in catalogue.army(key).lineage]
        if list_key in ancestors:
            found.append(key)
    return found
