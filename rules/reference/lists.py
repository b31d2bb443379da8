"""What one list's page shows."""

from dataclasses import dataclass
from typing import Any

from rules.engine.army import ArmyList
from rules.engine.datasheet import Datasheet
from rules.engine.entries import ArmouryEntry, current
from rules.engine.kinds.base import Limit
from rules.engine.roster import TEAM
from rules.engine.sheet import CardLine, Weapon


@dataclass
class Unit:
    datasheet: Datasheet
    lines: list[CardLine]
    loadouts: list[str]

    @property
    def weapons(self) -> list[Weapon]:
        return [weapon for line in self.lines for weapon in line.weapons]


@dataclass
class Stock:
    armoury: ArmouryEntry
    buyers: list[str]
    offers: list[tuple[CardLine, list[str]]]  # each with its buyers, where they are fewer


def page(army: ArmyList) -> dict[str, Any]:
    entries, stocks = army.catalogue.entries, _stocks(army)
    sold = [line for stock in stocks for line, _ in stock.offers]
    extra = [model.becomes for model in army.models.values()] + [entries.items[line.key].companion for line in sold]
    limits = [limit for limit in army.limits.values() if army.in_play(limit)]
    rows = {sheet.skill_row.key: sheet.skill_row for sheet in army.datasheets if sheet.skill_row}
    return {
        "army": army,
        "game": army.game,
        "units": [_unit(army.datasheet(key)) for key in dict.fromkeys([*army.models, *filter(None, extra)])],
        "stocks": stocks,
        "granted": _granted(army, limits, sold),
        "limits": [(limit, figures_of(limit)) for limit in limits],
        "skill_rows": [(entries.skill_tables[row.table], row) for row in current(rows)],
    }


def figures_of(limit: Limit) -> str:
    if most := getattr(limit.rule, "most", None):
        return ", ".join(f"{stat} +{raised}" for stat, raised in most.items())
    if limit.min is not None and limit.max is not None:
        return str(limit.max) if limit.min == limit.max else f"{limit.min} to {limit.max}"
    if limit.min is not None:
        return f"at least {limit.min}"
    return "" if limit.max is None else str(limit.max)


def _unit(datasheet: Datasheet) -> Unit:
    loadouts = [[datasheet.offers[key].line for key in loadout] for loadout in datasheet.model.loadouts]
    lines = {line.key: line for line in [*(line for lines in loadouts for line in lines), *datasheet.kit_lines]}
    return Unit(datasheet, list(lines.values()), [" and ".join(line.name for line in lines) for lines in loadouts])


def _stocks(army: ArmyList) -> list[Stock]:
    buyers: dict[str, dict[str, None]] = {}
    for datasheet in army.datasheets:
        for offer in (offer for offers in datasheet.offers_by_item.values() for offer in offers):
            buyers.setdefault(offer.key, {})[datasheet.model.name] = None
    stocks, anyone = [], army.datasheet(TEAM)
    for armoury in army.armouries:
        offers = [offer for offer in army.catalogue.offers_of.get(armoury.key, ()) if offer.key in buyers]
        everyone = list(dict.fromkeys(name for offer in offers for name in buyers[offer.key]))
        lines = [
            (
                anyone.holding(offer.item, "bought", offer).but(points=offer.points, origin=offer.origin).line,
                list(buyers[offer.key]) if len(buyers[offer.key]) < len(everyone) else [],
            )
            for offer in offers
        ]
        if lines:
            stocks.append(Stock(armoury, everyone, lines))
    return stocks


def _granted(army: ArmyList, limits: list[Limit], sold: list[CardLine]) -> list[CardLine]:
    """What comes free, with the list or with something bought, and is described nowhere else on the page."""
    entries, anyone = army.catalogue.entries, army.datasheet(TEAM)
    keys = [key for limit in limits for key in getattr(limit.rule, "grants", ())]
    keys += [key for line in sold for key in entries.items[line.key].grants]
    shown = {line.key for line in sold} | {key for model in army.models.values() for key in model.kit}
    return [anyone.granted(key).line for key in dict.fromkeys(keys) if key not in shown]
