"""How a roster looks: its colour, its emblem and its photos. None of them is part of its choices or its history."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import yaml
from django.urls import reverse

from rosters.models import SavedRoster
from rules.engine.roster import TEAM

# Drawn in static/css/looks.css and static/emblems.svg.
COLOURS = ("red", "orange", "gold", "olive", "green", "teal", "blue", "indigo", "purple", "pink", "brown", "steel")
EMBLEMS = (
    "shield", "sword", "skull", "flame", "bolt", "star", "sun", "moon", "eye", "cog",
    "tower", "crown", "claws", "wing", "drop", "gem", "target", "chevrons", "axe", "peaks",
)  # fmt: skip


@dataclass(frozen=True)
class Look:
    colour: str
    emblem: str
    photos: dict[str, str] = field(default_factory=dict)  # each one's address, by its member's id or TEAM

    @property
    def cover(self) -> str:
        """The address of the roster's own photo, if it has one."""
        return self.photos.get(TEAM, "")


@cache
def _by_list() -> dict[str, Look]:
    data = yaml.safe_load(Path(__file__).with_name("lists.yaml").read_text(encoding="utf-8"))
    return {key: Look(colour, emblem) for key, (colour, emblem) in data.items()}


def of_list(list_key: str) -> Look:
    """Return the look that a list's rosters have until their players choose another."""
    return _by_list().get(list_key) or _by_list()["default"]


def of_roster(saved: SavedRoster, by_link: bool = False) -> Look:
    """Return a roster's look, with no query. Its photos have the owner's addresses, or else the share link's."""
    route, key = ("shared:photo", saved.share) if by_link else ("rosters:photo", saved.id)
    photos = {subject: reverse(route, args=[key, photo_id]) for subject, photo_id in saved.photo_ids.items()}
    usual = of_list(saved.army_list)
    return Look(saved.colour or usual.colour, saved.emblem or usual.emblem, photos)
