"""What one model type, in one role and one list, starts with and may buy. Worked out once, and shared."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from rules.engine import profiles
from rules.engine.entries import ItemEntry, ModelEntry, OfferEntry, SkillRowEntry, current
from rules.engine.fielded import Holding, ResolvedMember
from rules.engine.kinds.counts import CountRule
from rules.engine.names import slug
from rules.engine.sheet import CardLine, Weapon

if TYPE_CHECKING:
    from rules.engine.army import ArmyList
    from rules.engine.fields import Role, Source

SKILL_TAG = "skill"
POWER_TAG = "power"


class Datasheet:
    def __init__(self, army: ArmyList, model: ModelEntry, role: Role) -> None:
        self.army = army
        self.entries = army.catalogue.entries
        self.list_name = army.name
        self.model = model
        self.role = role
        self.book = self.entries.books[model.book]
        self.offered = role == "team" or model.key in army.models
        self.labels = frozenset((model.key, *model.tags))
        self.price = army.price_of(model)
        self.becomes = self.entries.models[model.becomes] if role == "upgraded" and model.becomes else None
        self.profile = profiles.starting(self.book, model, self.becomes)
        self.own_profile = profiles.starting(self.book, model)
        self.stats = {stat.name: stat for stat in self.book.stats}
        self.figures = profiles.plain_figures(self)
        self.kit = [self.holding(item.key, "kit") for item in self._in_order(model.kit)]
        self.kit_labels = self.labels.union(*(holding.labels for holding in self.kit))
        self._granted: dict[str, Holding] = {}
        limits = [limit for limit in army.limits.values() if limit.rule.covers(self.labels, role)]
        self.equippers = [(limit, limit.about) for limit in limits if limit.rule.acts_at("equip")]
        self.checks = [(limit, limit.about) for limit in limits if limit.rule.acts_at("check_member")]

    def _in_order(self, keys: Iterable[str]) -> list[ItemEntry]:
        classes = [item_class.name for item_class in self.book.classes]
        items = (self.entries.items[key] for key in keys)
        return sorted(items, key=lambda item: (classes.index(item.item_class), item.position, item.key))

    @cached_property
    def stacks(self) -> bool:
        """Whether several identical models make sense as one member."""
        counts = [(limit, rule) for limit, rule in self.army.of_kind(CountRule) if rule.covers(self.labels, self.role)]
        return self.role == "pack" and not any(rule.allows_only_one(limit) for limit, rule in counts)

    @property
    def kit_lines(self) -> list[CardLine]:
        return [held.line for held in self.kit]

    @cached_property
    def offers(self) -> dict[str, Holding]:
        """What it may buy or choose, by item."""
        offers = {key: self.holding(key, "bought") for loadout in self.model.loadouts for key in loadout}
        for key, found in self.offers_by_item.items():
            cheapest = min(found, key=lambda offer: offer.points or 0)
            terms = next((o for o in found if self.entries.armouries[o.armoury].access == "armoury"), cheapest)
            offers[key] = self.holding(key, "bought", terms).but(points=cheapest.points, origin=cheapest.origin)
        return offers

    @cached_property
    def offers_by_item(self) -> dict[str, list[OfferEntry]]:
        access = {"team": ("team",), "pack": ("options",)}.get(self.role, ("options", "armoury"))
        found: dict[str, list[OfferEntry]] = {}
        for armoury in self.army.armouries:
            if armoury.access in access and (self.role == "team" or self.model.key in armoury.buyers):
                for offer in self.army.catalogue.offers_of.get(armoury.key, ()):
                    if not self.entries.items[offer.item].retired and self.model.key in (
                        offer.buyers or [self.model.key]
                    ):
                        found.setdefault(offer.item, []).append(offer)
        return found

    @cached_property
    def powers(self) -> dict[str, Holding]:
        return {key: self.power(key) for key in self.army.powers}

    @cached_property
    def within_reach(self) -> frozenset[str]:
        """The labels of all that it has or can choose."""
        return self.kit_labels.union(*(held.labels for held in (*self.offers.values(), *self.powers.values())))

    @cached_property
    def skill_row(self) -> SkillRowEntry | None:
        rows = current(self.entries.skill_rows) if self.role != "pack" else []
        return next((row for row in rows if self.model.key in row.models), None)

    @cached_property
    def skill_caps(self) -> dict[str, int | None]:
        """The most skills that it may have in each category; None is no cap."""
        caps = self.skill_row.caps if self.skill_row else [0] * len(self.book.skill_categories)
        return {name: None if cap == "A" else cap for name, cap in zip(self.book.skill_categories, caps, strict=True)}

    def holding(self, key: str, source: Source, offer: OfferEntry | None = None) -> Holding:
        item = self.entries.items[key]
        name = (offer and offer.item_class) or item.item_class
        order, item_class = next(c for c in enumerate(self.entries.books[item.book].classes) if c[1].name == name)
        labels = frozenset((key, name, *item_class.tags, *item.tags, *(offer.tags if offer else ())))
        line = CardLine(
            key, item.name, "item", source, item_class.title, item.text, weapons=self._weapons(item), order=order
        )
        return Holding(line, labels, item)

    def _weapons(self, item: ItemEntry) -> tuple[Weapon, ...]:
        catalogue = self.army.catalogue
        every = catalogue.weapons_of.get(item.key, [])
        borne = [w for w in every if w.bearer == self.model.key] or [w for w in every if w.bearer is None]
        return tuple(
            Weapon(
                f"{item.name} ({weapon.mode})" if weapon.mode else item.name,
                tuple(str(weapon.stats[stat]) for stat in self.entries.books[item.book].weapon_stats),
                tuple(catalogue.term(item.book, phrase) for phrase in weapon.rules),
                weapon.origin,
            )
            for weapon in borne
        )

    def power(self, key: str) -> Holding:
        power = self.entries.powers[key]
        detail = f"Difficulty {power.difficulty}, {power.phase} phase"
        line = CardLine(key, power.name, "power", "recorded", f"{power.discipline} powers", power.text, detail=detail)
        return Holding(line, frozenset((key, POWER_TAG, f"{slug(power.discipline)}-power", *power.tags)))

    def skill(self, key: str, source: Source) -> Holding:
        skill = self.entries.skills[key]
        return Holding(
            CardLine(key, skill.name, "skill", source, skill.category, skill.text), frozenset((key, SKILL_TAG))
        )

    def granted(self, key: str) -> Holding:
        if key not in self._granted:
            self._granted[key] = (self.holding if key in self.entries.items else self.skill)(key, "granted")
        return self._granted[key]

    def grant(self, member: ResolvedMember, keys: Iterable[str]) -> None:
        for key in keys:
            granted = self.granted(key)
            if not any(held.line.key == key and held.line.source in ("kit", "granted") for held in member.holdings):
                member.hold(granted)
                self.grant(member, granted.item.grants if granted.item else ())
