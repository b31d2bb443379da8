"""What a change of prices does to saved rosters."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from rosters.judging import judge_under, sheet_of
from rosters.models import SavedRoster
from rules.engine.catalogue import Catalogue
from rules.engine.prices import PROFILE, SourcedValue, figures_of, reach, with_figures
from rules.engine.roster import Roster
from rules.engine.sheet import Sheet
from rules.store import current_catalogue


@dataclass
class Effect:
    """One roster, before and after."""

    saved: SavedRoster
    before: Sheet
    after: Sheet

    @property
    def moved_prices(self) -> list[tuple[str, int, int]]:
        moved = (
            (name, old, new)
            for (name, old), (_, new) in zip(_prices(self.before), _prices(self.after), strict=False)
            if old is not None and new is not None and old != new
        )
        return list(dict.fromkeys(moved))

    @property
    def notice(self) -> str:
        before, after = self.before, self.after
        prices = ", ".join(f"{name} {old} → {new}" for name, old, new in self.moved_prices)
        total = (
            f"went from {before.points} to {after.points}"
            if before.points != after.points
            else f"is still {after.points}"
        )
        if after.spare is not None and after.spare < 0:
            total += f", and is {'still' if (before.spare or 0) < 0 else 'now'} {-after.spare} over"
        elif (before.spare or 0) < 0:
            total += ", and is now within its limit"
        return f"Prices changed: {prices}. Your roster {total}."


def _prices(sheet: Sheet) -> Iterator[tuple[str, int | None]]:
    for card in sheet.cards:
        yield card.model_name, card.model_points
        yield from ((line.name, line.points) for line in card.bought)
    yield from ((line.name, line.points) for line in sheet.equipment)


def news_for(saved: SavedRoster, sheet: Sheet, price_version: int) -> str:
    """What prices have done to this roster since its player last saw it. Each change is told once."""
    if saved.price_version == price_version:
        return ""
    last_seen = saved.terms.model_copy(update={"price_version": saved.price_version})
    effect = Effect(saved, judge_under(current_catalogue(), saved.roster, last_seen).sheet(), sheet)
    SavedRoster.objects.filter(id=saved.id).update(price_version=price_version)
    return effect.notice if effect.moved_prices else ""


def effects_of(catalogue: Catalogue, figures: Mapping[str, SourcedValue]) -> list[Effect]:
    """The rosters whose total or verdict the figures would change. It only reads, so it holds up nobody's edits."""
    after, effects = with_figures(catalogue, figures, catalogue.price_version + 1), []
    published = figures_of(catalogue.entries)
    moved = [key for key, figure in figures.items() if key in published and figure.value != published[key].value]
    for saved, roster in _users_of(catalogue, moved):
        effect = Effect(saved, sheet_of(catalogue, saved, roster), sheet_of(after, saved, roster))
        if (effect.before.points, effect.before.legal) != (effect.after.points, effect.after.legal):
            effects.append(effect)
    return effects


def _users_of(catalogue: Catalogue, keys: Iterable[str]) -> Iterator[tuple[SavedRoster, Roster]]:
    """The rosters that hold a repriced thing in a list which that price reaches. The rest are never judged."""
    reached, entries = reach(catalogue), catalogue.entries
    watched: dict[str, set[str]] = {}
    for key in keys:
        if key.startswith(PROFILE) or key in entries.models:
            model = key.removeprefix(PROFILE)  # a list that does not offer a model still pays for it
            things = {model, *(other.key for other in entries.models.values() if other.becomes == model)}
            lists: Iterable[str] = entries.lists
        elif key in entries.offers:
            things, lists = {entries.offers[key].item}, reached.get(key, ())
        else:
            price = entries.list_prices[key]
            things = {price.model}
            lists = [k for k in entries.lists if price.army_list in (e.key for e in catalogue.army(k).lineage)]
        for army_list in lists:
            watched.setdefault(army_list, set()).update(f'"{thing}"' for thing in things)
    rosters: QuerySet[SavedRoster] = SavedRoster.objects.filter(deleted_at=None, army_list__in=watched)
    texts = rosters.order_by().values_list("id", "army_list", Cast("document", TextField()))
    ids = [id_ for id_, army_list, text in texts.iterator() if any(thing in text for thing in watched[army_list])]
    for start in range(0, len(ids), 500):
        for saved in rosters.filter(id__in=ids[start : start + 500]).select_related("owner"):
            yield saved, saved.roster
