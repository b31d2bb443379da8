"""Placing an export's selections in the one list that it is for."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

import yaml

from rosters.formats.battlescribe.forms import Export, Selection
from rosters.formats.placing import FileData, Placer, Reading
from rules.engine.catalogue import Catalogue
from rules.engine.fields import Frozen
from rules.engine.names import fold
from rules.engine.roster import LONGEST_NAME, MOST_ENTRIES, MOST_MEMBERS
from rules.engine.roster_file import UnreadableError
from rules.engine.wording import listed


class Team(Frozen):
    army_list: str
    name: str
    catalogue_id: str
    game: str
    game_id: str
    wrappers: tuple[str, ...]
    settings: tuple[str, ...]
    names: dict[str, str]


@cache
def _teams() -> list[Team]:
    teams = yaml.safe_load(Path(__file__).with_name("teams.yaml").read_bytes())
    return [Team.model_validate(team) for team in teams]


def foreign_roster(
    catalogue: Catalogue, export: Export, answers: Mapping[str, str], prefix: str, list_key: str = ""
) -> Reading:
    """Turn another builder's export into a reading of one of our lists."""
    placer = Placer(catalogue, "a BattleScribe or New Recruit export", answers, prefix)
    team = _team_of(placer, export)
    placer.army = catalogue.army(team.army_list)
    reader = _Reader(placer, team)
    for selection in reader.unwrapped(export.selections):
        reader.read(selection)
    if export.notes:
        placer.reading.remarks.append(f'The roster\'s note "{export.notes[:200]}" is left out.')
    if len(export.name) > LONGEST_NAME:
        placer.reading.remarks.append(f"The roster's name is cut to {LONGEST_NAME} characters.")
    return placer.finish({"name": export.name[:LONGEST_NAME], "members": reader.members, "equipment": reader.equipment})


def _team_of(placer: Placer, export: Export) -> Team:
    """Return the team that the export is for, or refuse it by name."""
    other_forces: list[str] = []
    for team in _teams():
        is_named, other_forces = _match_forces(export, team)
        if export.game_id in ("", team.game_id) and is_named and not other_forces:
            return team
        # Some text exports never name the team, and then its models do.
        if not export.game_id and _has_model_of(placer, export, team):
            return team
    raise UnreadableError(_refusal(export, other_forces))


def _match_forces(export: Export, team: Team) -> tuple[bool, list[str]]:
    """Return whether any force is this team, and the names of the forces that are some other team."""
    is_named = False
    others = []
    for catalogue_id, name in export.teams:
        if catalogue_id == team.catalogue_id or fold(team.name) in fold(name):
            is_named = True
        else:
            others.append((catalogue_id, name))
    if is_named:  # Beside the team's own heading, one with no id is only a heading.
        return True, [name for catalogue_id, name in others if catalogue_id]
    return False, [name for _, name in others]


def _has_model_of(placer: Placer, export: Export, team: Team) -> bool:
    models = placer.catalogue.army(team.army_list).models
    for selection in export.selections:
        model = placer.find("models", selection.name)
        if model and model.key in models:
            return True
    return False


def _refusal(export: Export, other_forces: list[str]) -> str:
    """Return the message that says what the export is, and what this site reads."""
    teams = _teams()
    have = listed(team.name for team in teams)
    forces = other_forces + [name for _, name in export.teams]
    names = [name for name in forces if name]
    if not names:
        return f"This export has no team in it. From other builders, this site reads {have}."
    name = names[0][:LONGEST_NAME]
    article = "an" if name[0].lower() in "aeiou" else "a"
    roster = f"{article} {name} roster"
    is_known_game = any(export.game_id == team.game_id or export.game == team.game for team in teams)
    if export.game and not is_known_game:
        games = listed(f"{team.name} for {team.game}" for team in teams)
        return f"This is {roster} for {export.game[:100]}; from other builders this site reads {games}."
    return f"This is {roster}; this site has {have}."


class _Reader:
    """Collects members and team equipment from an export's selections."""

    def __init__(self, placer: Placer, team: Team) -> None:
        self.placer = placer
        self.names = team.names
        self.wrappers = {fold(name) for name in team.wrappers}
        self.settings = {fold(name) for name in team.settings}
        self.members: list[FileData] = []
        self.equipment: list[str] = []

    def _name(self, selection: Selection) -> str:
        return self.names.get(selection.id, selection.name)

    def unwrapped(self, selections: list[Selection]) -> Iterator[Selection]:
        """Yield the real choices, looking inside grouping selections and skipping the other builder's settings."""
        for selection in selections:
            name = fold(self._name(selection))
            if name in self.wrappers:
                yield from self.unwrapped(selection.children)
            elif name in self.settings:
                self.placer.reading.remarks.append(
                    f"{selection.name} is a setting of the other builder, and is left out."
                )
            elif selection.number != 0:
                yield selection

    def read(self, selection: Selection) -> None:
        """Add a top-level selection as a member or as team equipment."""
        placer = self.placer
        name = self._name(selection)
        own_name = selection.custom_name
        if not placer.find("models", name) and " - " in name:
            # The text form joins a player's own name to the model's, in either order.
            own_name, name = name.split(" - ", 1)
            if placer.find("models", own_name) and not placer.find("models", name):
                own_name, name = name, own_name
        if not placer.find("models", name) and placer.find("items", name):
            self.equipment += self._items({}, [selection], 1)
            return
        model = placer.model(name, selection.where)
        if model:
            if len(self.members) == MOST_MEMBERS:
                raise UnreadableError(f"A roster may have {MOST_MEMBERS} members at most.")
            placer.member_places.append(selection.where)
            count = selection.number or 1
            member: FileData = {"model": model.name, "name": own_name, "count": count, "notes": selection.notes}
            self.members.append(member | {"items": self._items(member, selection.children, count)})
        else:
            placer.goes_with(selection.where, ", ".join(child.name for child in selection.children))

    def _items(self, member: FileData, selections: list[Selection], models: int) -> list[str]:
        """Return the names of the items that each model chose, at any depth."""
        placer = self.placer
        items = []
        for selection in self.unwrapped(selections):
            name = self._name(selection)
            item = None if placer.comes_anyway(member, name) else placer.item(member, name, selection.where)
            if item:
                each = placer.share(selection.where, item.name, selection.number or models, models)
                items += [item.name] * min(each, MOST_ENTRIES + 1)
            for words in filter(None, [selection.custom_name, selection.notes]):
                placer.reading.remarks.append(f'{name}: "{words[:200]}" is left out, as only members keep such words.')
            items += self._items(member, selection.children, models)
        return items
