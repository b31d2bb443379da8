"""One army list, with all that it inherits gathered in."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from rules.engine.datasheet import Datasheet
from rules.engine.entries import (
    ArmouryEntry,
    LimitEntry,
    ListEntry,
    ModelEntry,
    PowerEntry,
    PricedEntry,
    RollTableEntry,
    RuleTextEntry,
    current,
)
from rules.engine.kinds.base import BaseRule, Limit
from rules.engine.roster import LONGEST_NAME, TEAM, Roster
from rules.engine.sheet import Game

if TYPE_CHECKING:
    from rules.engine.catalogue import Catalogue
    from rules.engine.fields import Role
    from rules.engine.rolling import Purpose

R = TypeVar("R", bound=BaseRule)
J = TypeVar("J", ModelEntry, RuleTextEntry)


class ArmyList:
    def __init__(self, catalogue: Catalogue, entry: ListEntry) -> None:
        self.catalogue = catalogue
        self.entry = entry
        self.key = entry.key
        self.name = entry.name
        self.book = book = catalogue.book(entry.book)
        self.game = Game(
            book.game,
            book.total,
            book.words.roster,
            book.words.model,
            book.words.member,
            book.weapon_stats,
            book.features,
        )
        self.sources = catalogue.sources(book.key)
        self.lineage = [entry]  # this list and those that it extends, the eldest first
        while self.lineage[0].extends:
            self.lineage.insert(0, catalogue.entries.lists[self.lineage[0].extends])
        self._datasheets: dict[tuple[str, bool], Datasheet] = {}
        self._in_play: dict[str, bool] = {}
        self._of_kind: dict[type, list[tuple[Limit, Any]]] = {}

    def name_for(self, roster: Roster) -> str:
        return roster.name or f"{self.name} {self.game.roster}"[:LONGEST_NAME]

    def _inherited(self, field: str) -> set[str]:
        values: set[str] = set()
        for entry in self.lineage:
            values.update(getattr(entry, field))
        return values

    def _joiners(self, table: Mapping[str, J]) -> list[J]:
        """Return the entries that add themselves to this list, or to one that it extends."""
        keys = {entry.key for entry in self.lineage}
        return [entry for entry in self.catalogue.in_book(table, self.book.key) if keys.intersection(entry.joins)]

    @cached_property
    def models(self) -> dict[str, ModelEntry]:
        """The model types on offer: Leaders, the troopers it inherits, its own, then those that add no size."""
        every = self.catalogue.entries.models
        offered = []
        for entry in self.lineage:
            offered += current({key: every[key] for key in entry.models})
        offered += self._joiners(every)
        offered.sort(key=lambda model: (model.role != "leader", not model.size))
        return {model.key: model for model in offered}

    @cached_property
    def models_in_play_only(self) -> list[ModelEntry]:
        """The model types of a team that cannot be selected, but that its rules bring into play."""
        if not self.book.is_team:
            return []
        lists = self.catalogue.in_book(self.catalogue.entries.lists, self.book.key)
        found = []
        for model in self.catalogue.in_book(self.catalogue.entries.models, self.book.key):
            is_selected = model.joins or any(model.key in entry.models for entry in lists)
            if model.book in self.book.lineage and not is_selected:
                found.append(model)
        return found

    @cached_property
    def rules(self) -> list[RuleTextEntry]:
        every = self.catalogue.entries.rules
        own = current({key: every[key] for key in self._inherited("rules")})
        return own + [rule for rule in self._joiners(every) if rule not in own]

    @cached_property
    def rules_by_heading(self) -> dict[str, list[RuleTextEntry]]:
        groups: dict[str, list[RuleTextEntry]] = {}
        for rule in self.rules:
            groups.setdefault(rule.heading, []).append(rule)
        return groups

    @cached_property
    def powers(self) -> dict[str, PowerEntry]:
        disciplines = self._inherited("disciplines")
        powers = self.catalogue.in_book(self.catalogue.entries.powers, self.book.key)
        return {power.key: power for power in powers if power.discipline in disciplines}

    @cached_property
    def armouries(self) -> list[ArmouryEntry]:
        keys = {entry.key for entry in self.lineage}
        armouries = self.catalogue.in_book(self.catalogue.entries.armouries, self.book.key)
        armouries.sort(key=lambda armoury: armoury.book != self.book.key)
        return [armoury for armoury in armouries if not armoury.lists or keys.intersection(armoury.lists)]

    @cached_property
    def limits(self) -> dict[str, Limit]:
        """The limits in force, by key. Each list in the lineage replaces those that it inherits, or the book's."""
        limits: dict[str, Limit] = {}
        lifted: dict[str, bool] = {}
        for entry in self._limit_entries():
            inherited = limits.get(entry.slug)
            if inherited:
                rule = entry.rule or inherited.rule
                least = inherited.min if entry.min is None else entry.min
                most = inherited.max if entry.max is None else entry.max
                limits[entry.slug] = Limit(entry.slug, rule, least, most, entry.origin, entry.book)
            elif entry.rule:
                limits[entry.slug] = Limit(entry.slug, entry.rule, entry.min, entry.max, entry.origin, entry.book)
            lifted[entry.slug] = entry.lifted
        # The book's own limits say more of a roster than its game's, so their problems and gauges come first.
        from_game = {entry.slug for entry in self._limit_entries() if entry.book == self.book.parent}
        return {key: limits[key] for key in sorted(limits, key=from_game.__contains__) if not lifted[key]}

    def _limit_entries(self) -> list[LimitEntry]:
        """Return the game's limits, the book's, then each list's in the lineage."""
        every = self.catalogue.in_book(self.catalogue.entries.limits, self.book.key)
        # A supplement reaches another book's list only by naming it.
        entries = [entry for entry in every if entry.army_list is None and entry.book in self.book.lineage]
        for owner in self.lineage:
            entries += [entry for entry in every if entry.army_list == owner.key]
        return entries

    @cached_property
    def roster_limits(self) -> list[Limit]:
        return [limit for limit in self.limits.values() if limit.rule.acts_at("check_roster")]

    @cached_property
    def gear_in_view(self) -> dict[str, frozenset[str] | None]:
        """The labels of the holdings that each roster limit looks at, by its key. None is all of them."""
        return {limit.key: limit.rule.gear_in_view() for limit in self.roster_limits}

    def of_kind(self, kind: type[R]) -> list[tuple[Limit, R]]:
        if kind not in self._of_kind:
            self._of_kind[kind] = [(each, each.rule) for each in self.limits.values() if isinstance(each.rule, kind)]
        return self._of_kind[kind]

    def maximum(self, limit: Limit) -> int | None:
        """Return the limit's maximum, multiplied by that of the limit named in `times`. None is no maximum."""
        times = getattr(limit.rule, "times", "")
        if not times or limit.max is None:
            return limit.max
        factor = self.limits[times].max if times in self.limits else None
        return None if factor is None else limit.max * factor

    def price_of(self, model: ModelEntry) -> PricedEntry:
        """Return the entry that prices the model here: the nearest list's own price, or else the model type."""
        every = self.catalogue.in_book(self.catalogue.entries.list_prices, self.book.key)
        prices = {price.army_list: price for price in every if price.model == model.key}
        for entry in reversed(self.lineage):
            if entry.key in prices:
                return prices[entry.key]
        return model

    def roll_table(self, purpose: Purpose, role: Role, result: str) -> RollTableEntry | None:
        """Return the table for a member in this role after a battle with this result. A supplement's comes first."""
        tables = self.catalogue.in_book(self.catalogue.entries.roll_tables, self.book.key)
        for table in reversed(tables):
            if table.is_for(purpose, role, result):
                return table
        return None

    def datasheet(self, model_key: str, upgraded: bool = False) -> Datasheet:
        found = self._datasheets.get((model_key, upgraded))
        if found is None:
            model, role = self._model_and_role(model_key, upgraded)
            found = Datasheet(self, model, role)
            self._datasheets[model_key, upgraded] = found
        return found

    def _model_and_role(self, model_key: str, upgraded: bool) -> tuple[ModelEntry, Role]:
        if model_key == TEAM:
            return ModelEntry(key=TEAM, book=self.book.key, name=f"This {self.game.roster}", profile={}), "team"
        model = self.catalogue.entries.models[model_key]
        if model.role == "trooper":
            return model, "upgraded" if upgraded and model.upgradable else "pack"
        return model, model.role

    @cached_property
    def datasheets(self) -> list[Datasheet]:
        """A datasheet for each way that a model can be fielded here, and one for the team itself."""
        plain = [self.datasheet(key) for key in (*self.models, TEAM)]
        return plain + [self.datasheet(key, upgraded=True) for key, model in self.models.items() if model.upgradable]

    def in_play(self, limit: Limit) -> bool:
        """Tell whether anything that this list offers comes under the limit."""
        if limit.key not in self._in_play:
            self._in_play[limit.key] = self._can_select(limit.rule)
        return self._in_play[limit.key]

    def _can_select(self, rule: BaseRule) -> bool:
        equipment = self.datasheet(TEAM).within_reach
        for datasheet in self.datasheets:
            if not rule.covers(datasheet.labels, datasheet.role):
                continue
            if not rule.having or (datasheet.within_reach | equipment).intersection(rule.having):
                return True
        return False
