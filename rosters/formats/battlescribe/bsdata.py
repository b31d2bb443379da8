"""The ids and names in BSData's Kill Team catalogues, which both builders use."""

import json
from functools import cache
from pathlib import Path

import yaml
from pydantic import field_validator

from rules.engine.fields import Frozen
from rules.engine.names import fold


class Team(Frozen):
    name: str = ""
    catalogue_id: str = ""
    draws_on: tuple[str, ...] = ()  # the lists whose operatives it may requisition
    names: dict[str, str] = {}  # by entry id, because a builder may show an entry under another name


class Words(Frozen):
    """The vocabulary that all teams share. Names to be looked up are held folded."""

    book: str
    game: str
    game_id: str
    wrappers: frozenset[str]
    settings: frozenset[str]
    references: frozenset[str]
    spellings: dict[str, str]

    @field_validator("wrappers", "settings", "references")
    @classmethod
    def _fold_names(cls, names: frozenset[str]) -> frozenset[str]:
        return frozenset(fold(name) for name in names)

    @field_validator("spellings")
    @classmethod
    def _fold_keys(cls, spellings: dict[str, str]) -> dict[str, str]:
        return {fold(theirs): ours for theirs, ours in spellings.items()}


@cache
def teams() -> dict[str, Team]:
    """Return the teams that have a catalogue, by the key of our list."""
    data = json.loads(Path(__file__).with_name("teams.json").read_bytes())
    return {key: Team.model_validate(team) for key, team in data.items()}


@cache
def words() -> Words:
    return Words.model_validate(yaml.safe_load(Path(__file__).with_name("words.yaml").read_bytes()))
