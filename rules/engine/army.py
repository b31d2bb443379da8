"""One army list, with all that it inherits gathered in."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from rules.engine.datasheet import Datasheet
from rules.engine.entries import (
    ArmouryEntry,
    ListEntry,
    ModelEntry,
    PowerEntry,
    PricedEntry,
    RuleTextEntry,
    current,
)
from rules.engine.kinds.base import BaseRule, Limit
from rules.engine.roster import LONGEST_NAME, TEAM, Roster
from rules.engine.sheet import Game

if TYPE_CHECKING:
    from rules.engine.catalogue import Catalogue
    from rules.engine.fields import Role

R = TypeVar("R", bound=BaseRule)


class ArmyList:
    def __init__(self, catalogue: Catalogue, entry: ListEntry) -> None:
        self.catalogue = catalogue
        self.entry = entry
        self.key = entry.key
        self.name = entry.name
        self.book = book = catalogue.entries.books[entry.book]
        self.game = Game(
            book.game,
            book.total,
            book.words.roster,
            book.words.model,
            book.words.member,
            book.weapon_stats,
            book.features,
        )
        self.lineage = [entry]  # the eldest first
        while parent := self.lineage[0].extends:
            self.lineage.insert(0, catalogue.entries.lists[parent])
        self._datasheets: dict[tuple[str, bool], Datasheet] = {}
        self._in_play: dict[str, bool] = {}

    def name_for(self, roster: Roster) -> str:
        return roster.name or f"{self.name} {self.game.roster}"[:LONGEST_NAME]

    def _inherited(self, field: str) -> set[str]:
        return {value for entry in self.lineage for value in getattr(entry, field)}

    @cached_property
    def models(self) -> dict[str, ModelEntry]:
        """The model types on offer: Leaders, the troopers it inherits, its own, then those that add no size."""
        every = current(self.catalogue.entries.models)
        offered = [model for entry in self.lineage for model in every if model.key in entry.models]
        return {model.key: model for model in sorted(offered, key=lambda m: (m.role != "leader", not m.size))}

    @cached_property
    def rules(self) -> list[RuleTextEntry]:
        keys = self._inherited("rules")
        return [rule for rule in current(self.catalogue.entries.rules) if rule.key in keys]

    @cached_property
    def rules_by_heading(self) -> dict[str, list[RuleTextEntry]]:
        headings = dict.fromkeys(rule.heading for rule in self.rules)
        return {heading: [rule for rule in self.rules if rule.heading == heading] for heading in headings}

    @cached_property
    def powers(self) -> dict[str, PowerEntry]:
        disciplines = self._inherited("disciplines")
        powers = current(self.catalogue.entries.powers, self.book.key)
        return {power.key: power for power in powers if power.discipline in disciplines}

    @cached_property
    def armouries(self) -> list[ArmouryEntry]:
        keys = {entry.key for entry in self.lineage}
        armouries = current(self.catalogue.entries.armouries, self.book.key)
        return [armoury for armoury in armouries if not armoury.lists or keys.intersection(armoury.lists)]

    @cached_property
    def limits(self) -> dict[str, Limit]:
        """The book's limits, then each list's in the lineage, each replacing by key what it inherits."""
        limits: dict[str, Limit] = {}
        lifted: dict[str, bool] = {}
        entries = current(self.catalogue.entries.limits, self.book.key)
        for owner in (None, *(entry.key for entry in self.lineage)):
            for entry in (entry for entry in entries if entry.army_list == owner):
                old = limits.get(entry.slug)
                if rule := entry.rule or (old and old.rule):
                    least = old.min if old and entry.min is None else entry.min
                    most = old.max if old and entry.max is None else entry.max
                    limits[entry.slug] = Limit(entry.slug, rule, least, most, entry.origin)
                    lifted[entry.slug] = entry.lifted
        return {key: limit for key, limit in limits.items() if not lifted[key]}

    @cached_property
    def roster_limits(self) -> list[Limit]:
        return [limit for limit in self.limits.values() if limit.rule.acts_at("check_roster")]

    def of_kind(self, kind: type[R]) -> list[tuple[Limit, R]]:
        return [(limit, limit.rule) for limit in self.limits.values() if isinstance(limit.rule, kind)]

    def maximum(self, limit: Limit) -> int | None:
        """A limit's maximum, multiplied by that of the limit which it is `times`. None is no maximum."""
        times = getattr(limit.rule, "times", "")
        if not times or limit.max is None:
            return limit.max
        factor = self.limits[times].max if times in self.limits else None
        return None if factor is None else limit.max * factor

    def price_of(self, model: ModelEntry) -> PricedEntry:
        prices = {p.army_list: p for p in current(self.catalogue.entries.list_prices) if p.model == model.key}
        return next((prices[entry.key] for entry in reversed(self.lineage) if entry.key in prices), model)

    def datasheet(self, model_key: str, upgraded: bool = False) -> Datasheet:
        found = self._datasheets.get((model_key, upgraded))
        if found is None:
            found = self._datasheets[model_key, upgraded] = Datasheet(self, *self._casting(model_key, upgraded))
        return found

    def _casting(self, model_key: str, upgraded: bool) -> tuple[ModelEntry, Role]:
        if model_key == TEAM:
            return ModelEntry(key=TEAM, book=self.book.key, name=f"This {self.game.roster}", profile={}), "team"
        model = self.catalogue.entries.models[model_key]
        if model.role == "trooper":
            return model, "upgraded" if upgraded and model.upgradable else "pack"
        return model, model.role

    @cached_property
    def datasheets(self) -> list[Datasheet]:
        """One for each way that a model can be fielded here, and the team's own."""
        plain = [self.datasheet(key) for key in (*self.models, TEAM)]
        return plain + [self.datasheet(key, upgraded=True) for key, model in self.models.items() if model.upgradable]

    def in_play(self, limit: Limit) -> bool:
        """Whether anything that this list offers comes under the limit."""
        if limit.key not in self._in_play:
            rule = limit.rule
            equipment = self.datasheet(TEAM).within_reach
            self._in_play[limit.key] = any(
                rule.covers(sheet.labels, sheet.role)
                and (not rule.having or not (sheet.within_reach | equipment).isdisjoint(rule.having))
                for sheet in self.datasheets
            )
        return self._in_play[limit.key]
