"""The lists on offer, by game and faction, for a visitor to browse or search."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django.http import HttpRequest

from rules.engine.army import ArmyList
from rules.engine.names import fold

LONGEST_SEARCH = 100


@dataclass
class GameLists:
    key: str
    name: str
    factions: dict[str, list[ArmyList]] = field(default_factory=dict)

    @property
    def count(self) -> int:
        return sum(len(lists) for lists in self.factions.values())


def list_choice(request: HttpRequest, armies: Iterable[ArmyList]) -> dict[str, Any]:
    """Return the context for `parts/lists.html`: the lists, narrowed to what the address searches for."""
    search = request.GET.get("find", "").replace("\0", "").strip()[:LONGEST_SEARCH]
    wanted = _words(search)
    games: dict[str, GameLists] = {}
    for army in armies:
        if wanted and not _matches(army, wanted):
            continue
        game = games.setdefault(army.book.game_key, GameLists(army.book.game_key, army.game.name))
        game.factions.setdefault(army.entry.group, []).append(army)
    return {"games": list(games.values()), "list_search": search}


def _words(text: str) -> list[str]:
    """Return the folded words, each after a space, so that one is found by its start."""
    return [f" {fold(word)}" for word in text.replace("-", " ").split()]


def _matches(army: ArmyList, wanted: list[str]) -> bool:
    text = "".join(_words(f"{army.game.name} {army.entry.group} {army.name} {army.entry.text}"))
    return all(word in text for word in wanted)
