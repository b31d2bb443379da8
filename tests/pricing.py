"""Prices and rosters that the pricing tests share."""

from rules.engine.prices import SourcedValue, figures_of
from rules.pricing import versions
from rules.pricing.draft import Draft, stage
from rules.store import current_catalogue
from tests.factories import SavedRosterFactory

LASCANNON = "sb.chaos-space-marine-options.lascannon"  # 15, from the codex
RAPTOR = "sb.raptor"  # 29, from the codex
RAPTOR_PROFILE = "profile:sb.raptor"


def published(key):
    return figures_of(current_catalogue().entries)[key]


def reprice(prices, note="A new season"):
    return versions.publish({key: SourcedValue(points, "house") for key, points in prices.items()}, note)


def draft(prices, author="ann"):
    seen = {key: Draft.read().seen(key) for key in prices}
    stage({key: SourcedValue(points, "house") for key, points in prices.items()}, seen, author)


def gunners(spare=2, **fields):
    """A legal roster of 248 points with one Lascannon, and this many to spare."""
    champion = {"model": "Aspiring Champion", "items": ["Power Fist", "Bolt Pistol"]}
    members = [
        champion,
        {"model": "Chaos Space Marine", "items": ["Lascannon"]},
        {"model": "Chaos Space Marine", "count": 6, "items": ["Frag Grenades"]},
        {"model": "Chaos Space Marine", "count": 2},
        {"model": "Raptor", "count": 2},
    ]
    return SavedRosterFactory(members=members, limit=248 + spare, **fields)
