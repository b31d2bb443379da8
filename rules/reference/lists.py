"""What one list's page shows."""

from dataclasses import dataclass
from typing import Any

from rules.engine.army import ArmyList
from rules.engine.datasheet import Datasheet
from rules.engine.entries import ArmouryEntry, RuleTextEntry, current
from rules.engine.kinds.base import Limit
from rules.engine.roster import TEAM
from rules.engine.sheet import CardLine, Weapon


@dataclass
class Unit:
    """A model type, with its kit and loadouts."""

    datasheet: Datasheet
    lines: list[CardLine]
    loadouts: list[str]

    @property
    def weapons(self) -> list[Weapon]:
        weapons: list[Weapon] = []
        for line in sorted(self.lines, key=lambda line: line.order):
            weapons += line.weapons
        return weapons


@dataclass
class Stock:
    """An armoury, with what it sells in one list and to whom."""

    armoury: ArmouryEntry
    buyers: list[str]
    offers: list[tuple[CardLine, list[str]]]  # each with its buyers, where they are fewer


def page(army: ArmyList) -> dict[str, Any]:
    """Return the template context for a list's page."""
    entries = army.catalogue.entries
    stocks = _stocks(army)
    sold = []
    for stock in stocks:
        sold += [line for line, _ in stock.offers]
    limits = [limit for limit in army.limits.values() if army.in_play(limit)]
    rows = {sheet.skill_row.key: sheet.skill_row for sheet in army.datasheets if sheet.skill_row}
    return {
        "army": army,
        "game": army.game,
        "units": [_unit(army.datasheet(key)) for key in _model_keys(army, sold)],
        "stocks": stocks,
        "granted": _granted(army, limits, sold),
        "terms": _teams_own(army, "glossary"),
        "rulings": _teams_own(army, "ruling"),
        "limits": [(limit, figures_of(limit)) for limit in limits],
        "skill_rows": [(entries.skill_tables[row.table], row) for row in current(rows)],
    }


def _teams_own(army: ArmyList, section: str) -> list[RuleTextEntry]:
    """Return the texts of one section in the list's book, if that book is not a whole game."""
    rules = army.catalogue.in_book(army.catalogue.entries.rules, army.book.key) if army.book.parent else []
    return [rule for rule in rules if rule.section == section and rule.book == army.book.key]


def _model_keys(army: ArmyList, sold: list[CardLine]) -> list[str]:
    """Return the list's model types, then those that they become, then the companions that can be bought."""
    keys = list(army.models)
    keys += [model.key for model in army.models_in_play_only]
    keys += [model.becomes for model in army.models.values() if model.becomes]
    for line in sold:
        companion = army.catalogue.entries.items[line.key].companion
        if companion:
            keys.append(companion)
    return list(dict.fromkeys(keys))


def figures_of(limit: Limit) -> str:
    """Return a limit's figures in words, such as "3 to 20"."""
    most = getattr(limit.rule, "most", None)
    if most:
        return ", ".join(f"{stat} +{raised}" for stat, raised in most.items())
    if limit.min is not None and limit.max is not None:
        return str(limit.max) if limit.min == limit.max else f"{limit.min} to {limit.max}"
    if limit.min is not None:
        return f"at least {limit.min}"
    return "" if limit.max is None else str(limit.max)


def _unit(datasheet: Datasheet) -> Unit:
    lines = {}
    loadouts = []
    for loadout in datasheet.model.loadouts:
        for key in loadout:
            lines[key] = datasheet.offers[key].line
        loadouts.append(" and ".join(lines[key].name for key in loadout))
    for line in datasheet.kit_lines:
        lines[line.key] = line
    return Unit(datasheet, list(lines.values()), loadouts)


def _stocks(army: ArmyList) -> list[Stock]:
    buyers = _buyers_by_offer(army)
    anyone = army.datasheet(TEAM)
    stocks = []
    for armoury in army.armouries:
        offers = [offer for offer in army.catalogue.offers_of.get(armoury.key, ()) if offer.key in buyers]
        names = []
        for offer in offers:
            names += buyers[offer.key]
        everyone = list(dict.fromkeys(names))
        lines = []
        for offer in offers:
            held = anyone.holding(offer.item, "bought", offer).but(points=offer.points, origin=offer.origin)
            only_for = buyers[offer.key] if len(buyers[offer.key]) < len(everyone) else []
            lines.append((held.line, only_for))
        if lines:
            stocks.append(Stock(armoury, everyone, lines))
    return stocks


def _buyers_by_offer(army: ArmyList) -> dict[str, list[str]]:
    """Return the names of the model types that can take each offer in this list."""
    buyers: dict[str, list[str]] = {}
    for datasheet in army.datasheets:
        for offers in datasheet.offers_by_item.values():
            for offer in offers:
                names = buyers.setdefault(offer.key, [])
                if datasheet.model.name not in names:
                    names.append(datasheet.model.name)
    return buyers


def _granted(army: ArmyList, limits: list[Limit], sold: list[CardLine]) -> list[CardLine]:
    """Return what comes free, with the list or with something bought, and is described nowhere else on the page."""
    keys: list[str] = []
    for limit in limits:
        keys += getattr(limit.rule, "grants", ())
    for line in sold:
        keys += army.catalogue.entries.items[line.key].grants
    shown = {line.key for line in sold}
    for model in army.models.values():
        shown.update(model.kit)
    anyone = army.datasheet(TEAM)
    return [anyone.granted(key).line for key in dict.fromkeys(keys) if key not in shown]
