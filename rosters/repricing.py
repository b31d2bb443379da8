"""What a change to the books does to saved rosters."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from rosters import writer
from rosters.judging import judge_under, sheet_of
from rosters.models import SavedRoster
from rosters.news import changes_reaching
from rules.engine.catalogue import Catalogue
from rules.engine.prices import PROFILE, SourcedValue, figures_of, reach, with_figures
from rules.engine.roster import TEAM
from rules.engine.sheet import Sheet
from rules.engine.wording import counted
from rules.store import current_catalogue

_MOST_TOLD = 6  # changes in one notice
_BATCH = 500  # rosters fetched in one query
_ORDER = ("army_list", "name", "id")  # that edits do not upset, so that it can be paged


@dataclass
class Effect:
    """One roster's sheet before and after a change to the books."""

    saved: SavedRoster
    before: Sheet
    after: Sheet
    other_changes: Sequence[str] = ()  # besides its prices

    @property
    def moved_prices(self) -> list[tuple[str, int, int]]:
        """The name, old price and new price of each thing in the roster whose price has changed."""
        after = _prices(self.after)
        moved = []
        for place, (name, old) in _prices(self.before).items():
            _, new = after.get(place, (name, None))
            if old is not None and new is not None and old != new:
                moved.append((name, old, new))
        return list(dict.fromkeys(moved))

    @property
    def notice(self) -> str:
        """The message that tells the roster's player what changed, and what that did."""
        sentences = []
        if self.moved_prices:
            prices = ", ".join(f"{name} {old} → {new}" for name, old, new in self.moved_prices)
            sentences.append(f"Prices changed: {prices}.")
        if self.other_changes:
            told = list(self.other_changes[:_MOST_TOLD])
            if len(self.other_changes) > _MOST_TOLD:
                told.append(f"and {len(self.other_changes) - _MOST_TOLD} more")
            sentences.append(f"The rules changed: {'; '.join(told)}.")
        if not sentences:
            sentences.append("The rules changed.")
        sentences.append(f"Your roster {self._total_in_words()}.")
        return " ".join(sentences + self._verdict_in_words())

    def _total_in_words(self) -> str:
        before, after = self.before, self.after
        if before.points == after.points:
            total = f"is still {after.points}"
        else:
            total = f"went from {before.points} to {after.points}"
        if not after.game.has_points:
            total += f" {after.game.total}"
        was_over = before.spare is not None and before.spare < 0
        if after.spare is not None and after.spare < 0:
            when = "still" if was_over else "now"
            total += f", and is {when} {-after.spare} over"
        elif was_over:
            total += ", and is now within its limit"
        return total

    def _verdict_in_words(self) -> list[str]:
        """Return sentences about the problems that came or went. The total has told those about points."""
        had = {problem.id for problem in self.before.problems if problem.code != "points"}
        has = {problem.id for problem in self.after.problems if problem.code != "points"}
        if has - had:
            return [f"It has {counted(len(has - had), 'new problem')}."]
        if had - has:
            return ["It is now legal." if self.after.legal else f"That fixes {counted(len(had - has), 'problem')}."]
        return []


def _prices(sheet: Sheet) -> dict[tuple[str, str], tuple[str, int | None]]:
    """Return the name and price of every model and purchase on the sheet, by its member's id and its key."""
    prices = {}
    for card in sheet.cards:
        prices[card.id, "model"] = (card.model_name, card.model_points)
        for line in card.bought:
            prices[card.id, line.key] = (line.name, line.points)
    for line in sheet.equipment:
        prices[TEAM, line.key] = (line.name, line.points)
    return prices


def news_for(saved: SavedRoster, sheet: Sheet, price_version: int) -> str:
    """Return a notice of what has changed for the roster since its player last saw it, and mark that as seen."""
    if saved.price_version == price_version:
        return ""
    today = current_catalogue()
    before = judge_under(today, saved.roster, saved.terms.model_copy(update={"price_version": saved.price_version}))
    after = judge_under(today, saved.roster, saved.terms.model_copy(update={"price_version": price_version}))
    others = [change.brief for change in changes_reaching(today, before, after)]
    effect = Effect(saved, before.sheet(), sheet, list(dict.fromkeys(others)))
    writer.mark_prices_seen(saved.id, price_version)
    verdict_moved = effect.before.excesses != sheet.excesses or effect.before.points != sheet.points
    return effect.notice if effect.moved_prices or others or verdict_moved else ""


def effects_of(catalogue: Catalogue, figures: Mapping[str, SourcedValue]) -> list[Effect]:
    """Return the rosters whose total or verdict the figures would change. It only reads, so it holds up no edits."""
    return list(each_effect_of(catalogue, figures))


def each_effect_of(catalogue: Catalogue, figures: Mapping[str, SourcedValue]) -> Iterator[Effect]:
    """Yield what `effects_of` returns, one at a time, since each holds two whole sheets."""
    repriced = with_figures(catalogue, figures, catalogue.price_version + 1)
    published = figures_of(catalogue.entries)
    changed_keys = []
    for key, figure in figures.items():
        if key in published and figure.value != published[key].value:
            changed_keys.append(key)
    return _effects(catalogue, repriced, _rosters_affected_by(catalogue, changed_keys))


def effects_in_books(catalogue: Catalogue, changed: Catalogue, books: Collection[str]) -> Iterator[Effect]:
    """Yield the rosters of these books whose total or verdict is different in the changed catalogue."""
    lists = [entry.key for entry in catalogue.entries.lists.values() if set(changed.sources(entry.book)) & set(books)]
    rosters = SavedRoster.objects.filter(deleted_at=None, army_list__in=lists)
    return _effects(catalogue, changed, rosters.order_by(*_ORDER).select_related("owner").iterator(_BATCH))


def _effects(catalogue: Catalogue, changed: Catalogue, rosters: Iterable[SavedRoster]) -> Iterator[Effect]:
    for saved in rosters:
        if saved.terms.price_version:
            continue  # It is pinned, so nothing reaches it.
        roster = saved.roster
        before = sheet_of(catalogue, saved, roster)
        after = sheet_of(changed, saved, roster)
        if before.points != after.points or before.legal != after.legal:
            yield Effect(saved, before, after)


def _rosters_affected_by(catalogue: Catalogue, figure_keys: Iterable[str]) -> Iterator[SavedRoster]:
    """Yield the rosters that hold a repriced thing. Searching their JSON as text saves judging the rest."""
    wanted = _quoted_keys_by_list(catalogue, figure_keys)
    rosters: QuerySet[SavedRoster] = SavedRoster.objects.filter(deleted_at=None, army_list__in=wanted)
    documents = rosters.order_by(*_ORDER).values_list("id", "army_list", Cast("document", TextField()))
    ids = []
    for roster_id, army_list, text in documents.iterator():
        if any(quoted in text for quoted in wanted[army_list]):
            ids.append(roster_id)
    for start in range(0, len(ids), _BATCH):
        yield from rosters.filter(id__in=ids[start : start + _BATCH]).order_by(*_ORDER).select_related("owner")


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
