"""What one model type, in one role and one list, starts with and may buy. Worked out once, and shared."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from rules.engine import profiles
from rules.engine.entries import ArmouryEntry, ItemClass, ItemEntry, ModelEntry, OfferEntry, SkillRowEntry
from rules.engine.fielded import Holding, ResolvedMember
from rules.engine.kinds.counts import CountRule
from rules.engine.names import slug
from rules.engine.sheet import CardLine, Statistic, Weapon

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
        self.book = army.catalogue.book(model.book)
        self.offered = role == "team" or model.key in army.models
        self.labels = frozenset((model.key, *model.tags))
        self.price = army.price_of(model)
        self.becomes = self.entries.models[model.becomes] if role == "upgraded" and model.becomes else None
        self.profile = profiles.starting(self.book, model, self.becomes)
        self.own_profile = profiles.starting(self.book, model)
        self.stats = {stat.name: stat for stat in self.book.stats}
        self.figures = profiles.plain_figures(self)
        # The picker asks again for each offer, and few offers change the answer.
        self.figures_with = lru_cache(32)(self._figures_with)
        self.kit = [self.holding(item.key, "kit") for item in self._in_order(model.kit)]
        self.kit_labels = self.labels.union(*(holding.labels for holding in self.kit))
        self._granted: dict[str, Holding] = {}
        limits = [limit for limit in army.limits.values() if limit.rule.covers(self.labels, role)]
        # Each limit comes with its `about` labels, so that the judge can skip it at a glance.
        self.equippers = [(limit, limit.about) for limit in limits if limit.rule.acts_at("equip")]
        self.checks = [(limit, limit.about) for limit in limits if limit.rule.acts_at("check_member")]

    def _figures_with(self, raises: tuple[tuple[str, int], ...], item_keys: tuple[str, ...]) -> tuple[Statistic, ...]:
        """Return the statistics of a member with these raises and items, and no write-ins."""
        return profiles.figures(self, dict(raises), [self.entries.items[key] for key in item_keys], ())

    def _in_order(self, keys: Iterable[str]) -> list[ItemEntry]:
        items = (self.entries.items[key] for key in keys)
        return sorted(items, key=lambda item: (self._class_of(item)[0], item.position, item.key))

    def _class_of(self, item: ItemEntry, name: str = "") -> tuple[int, ItemClass]:
        """Return the item's class, or the one named, after its place among the classes of the item's book."""
        classes = self.army.catalogue.book(item.book).classes
        order = [item_class.name for item_class in classes].index(name or item.item_class)
        return order, classes[order]

    @cached_property
    def stacks(self) -> bool:
        """Whether several identical models make sense as one member."""
        if self.role != "pack":
            return False
        for limit, rule in self.army.of_kind(CountRule):
            if rule.covers(self.labels, self.role) and rule.allows_only_one(limit):
                return False
        return True

    @property
    def has_choices(self) -> bool:
        """Whether it has options besides its loadout, in a game where nothing is bought."""
        return bool(self.offers_by_item) and not self.book.has_points

    @property
    def kit_lines(self) -> list[CardLine]:
        return [held.line for held in self.kit]

    @cached_property
    def offers(self) -> dict[str, Holding]:
        """What it may buy or choose, by item. Of several offers, the cheapest sets the price."""
        offers = {}
        for loadout in self.model.loadouts:
            for key in loadout:
                offers[key] = self.holding(key, "bought")
        for key, found in self.offers_by_item.items():
            cheapest = min(found, key=lambda offer: offer.points or 0)
            from_armoury = [offer for offer in found if self.entries.armouries[offer.armoury].access == "armoury"]
            classed_by = from_armoury[0] if from_armoury else cheapest
            offers[key] = self.holding(key, "bought", classed_by).but(points=cheapest.points, origin=cheapest.origin)
        return offers

    @cached_property
    def offers_by_item(self) -> dict[str, list[OfferEntry]]:
        found: dict[str, list[OfferEntry]] = {}
        for armoury in self.army.armouries:
            if not self._may_use(armoury):
                continue
            for offer in self.army.catalogue.offers_of.get(armoury.key, ()):
                is_buyer = not offer.buyers or self.model.key in offer.buyers
                if is_buyer and offer.book in self.army.sources and not self.entries.items[offer.item].retired:
                    found.setdefault(offer.item, []).append(offer)
        return found

    def _may_use(self, armoury: ArmouryEntry) -> bool:
        if self.role == "team":
            return armoury.access == "team"
        access = ("options",) if self.role == "pack" else ("options", "armoury")
        return armoury.access in access and (self.model.key in armoury.buyers or armoury.key in self.model.buys_from)

    @cached_property
    def powers(self) -> dict[str, Holding]:
        return {key: self.power(key) for key in self.army.powers}

    @cached_property
    def within_reach(self) -> frozenset[str]:
        """The labels of all that it has or can choose."""
        labels = set(self.kit_labels)
        for held in (*self.offers.values(), *self.powers.values()):
            labels |= held.labels
        return frozenset(labels)

    @cached_property
    def skill_row(self) -> SkillRowEntry | None:
        if self.role == "pack":
            return None
        for row in self.army.catalogue.in_book(self.entries.skill_rows, self.army.book.key):
            if self.model.key in row.models:
                return row
        return None

    @cached_property
    def skill_caps(self) -> dict[str, int | None]:
        """The most skills that it may have in each category; None is no cap."""
        caps = self.skill_row.caps if self.skill_row else [0] * len(self.book.skill_categories)
        return {name: None if cap == "A" else cap for name, cap in zip(self.book.skill_categories, caps, strict=True)}

    def holding(self, key: str, source: Source, offer: OfferEntry | None = None) -> Holding:
        """Return an item as this model would hold it. An offer may give it another class, and more tags."""
        item = self.entries.items[key]
        order, item_class = self._class_of(item, offer.item_class if offer else "")
        offer_tags = offer.tags if offer else ()
        labels = frozenset((key, item_class.name, *item_class.tags, *item.tags, *offer_tags))
        book = self.entries.books[item.book]
        text = f"{item.text} From the supplement {book.name}.".strip() if book.supplement else item.text
        line = CardLine(
            key, item.name, "item", source, item_class.title, text, weapons=self._weapons(item), order=order
        )
        return Holding(line, labels, item)

    def _weapons(self, item: ItemEntry) -> tuple[Weapon, ...]:
        """Return the item's profiles: this model type's own if it has any, or else the general ones."""
        catalogue = self.army.catalogue
        every = catalogue.weapons_of.get(item.key, [])
        own = [weapon for weapon in every if weapon.bearer == self.model.key]
        general = [weapon for weapon in every if weapon.bearer is None]
        weapons = []
        in_use = own or general
        has_two_uses = len({weapon.item_class or item.item_class for weapon in in_use}) > 1
        for weapon in in_use:
            weapon_class = weapon.item_class or item.item_class
            label = weapon.mode or (weapon_class if has_two_uses else "")
            name = f"{item.name} ({label})" if label else item.name
            stats = tuple(str(weapon.stats[stat]) for stat in catalogue.book(item.book).weapon_stats)
            rules = tuple(catalogue.term(weapon.book, phrase) for phrase in weapon.rules)
            weapons.append(
                Weapon(name, stats, rules, weapon.origin, item.name, weapon.mode, weapon_class, weapon.doubt)
            )
        return tuple(weapons)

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
        """Return an item or a skill as a model holds it for free."""
        if key not in self._granted:
            if key in self.entries.items:
                self._granted[key] = self.holding(key, "granted")
            else:
                self._granted[key] = self.skill(key, "granted")
        return self._granted[key]

    def grant(self, member: ResolvedMember, keys: Iterable[str]) -> None:
        """Give the member these items and skills, and all that they grant in turn, unless it has them free already.

        They are matched by name, since a model's own weapon may be a better version of one that its team is given.
        """
        # Where nothing is paid for, it is no fault to have chosen what would have come anyway.
        enough = ("kit", "granted", "bought") if self.book.kit_may_be_listed else ("kit", "granted")
        for key in keys:
            granted = self.granted(key)
            if any(held.line.source in enough and _is_alike(held.line, granted.line) for held in member.holdings):
                continue
            member.hold(granted)
            if granted.item:
                self.grant(member, granted.item.grants)


def _is_alike(one: CardLine, other: CardLine) -> bool:
    """Tell whether two lines are the same thing. An ability and the weapon that it gives may share a name."""
    return one.name == other.name and bool(one.weapons) == bool(other.weapons)
