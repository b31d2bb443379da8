"""Working out which game and team an export is for, and refusing those that this site lacks."""

import re

from rosters.formats.battlescribe import bsdata
from rosters.formats.battlescribe.forms import Export
from rosters.formats.battlescribe.text import from_text, has_layout
from rules.engine.army import ArmyList
from rules.engine.catalogue import Catalogue
from rules.engine.names import fold
from rules.engine.roster import LONGEST_NAME
from rules.engine.roster_file import UnreadableError
from rules.engine.wording import listed

_KILL_TEAM = re.compile(r"kill[ -]?team|\bKT ?(?:20)?24\b", re.IGNORECASE)
_OTHER_EDITION = re.compile(
    r"(?:kill[ -]?team|\bKT)\W{0,4}(?:(?:20)?(?:16|18|21)\b|(?:1st|2nd|first|second) ed\w*)\)?"
    r"|(?<=[(\[])20(?:16|18|21)(?=[)\]])|\b(?:20(?:16|18|21)|1st|2nd|[4-9]th|1\dth) edition",
    re.IGNORECASE,
)
_OTHER_GAME = re.compile(
    r"\b(?:warhammer|wh) ?40(?:[,. ]?000|k)\b"
    r"|age of sigmar|horus heresy|necromunda|warcry|the old world|blood bowl|mordheim|legions imperialis",
    re.IGNORECASE,
)
_PART_BREAK = re.compile(r"( [-–—|] |: | ?[()] ?)")
_HEADING_LINES = 400


def reads_text(catalogue: Catalogue, text: str, list_key: str = "") -> bool:
    """Tell whether the text is in these builders' layout, and is for a Kill Team or for a game that we must refuse."""
    if not has_layout(text):
        return False
    lines = [line for line in text.split("\n") if line.strip()][:_HEADING_LINES]
    try:
        export = from_text([("", line[:500]) for line in lines])
    except UnreadableError:
        return True  # so that reading it gives the reason
    if _game_in_headings(export):
        return True
    named = _named_lists(catalogue, export)
    if named:
        # A person may type one such heading to name the list, and then write as they like.
        only_names_it = not export.teams and not export.game and sum("+" in line for line in lines) == 1
        return _is_team(named[0]) and not (only_names_it and _list_called(catalogue, lines[0]))
    chosen = _chosen(catalogue, list_key)
    if _other_game(catalogue, export) or any(_KILL_TEAM.search(line) for line in (export.game, *export.headings)):
        return True
    if chosen:
        return _is_team(chosen)
    is_tournament_list = any(re.search("detachment|faction keyword", line, re.IGNORECASE) for line in lines)
    return (is_tournament_list and bool(export.teams)) or bool(_teams_by_operatives(catalogue, export))


def team_of(catalogue: Catalogue, export: Export, list_key: str) -> ArmyList:
    """Return the list that the export is for, or refuse it by name."""
    game = _other_game(catalogue, export)
    if game:
        ours = bsdata.words().game
        raise UnreadableError(f"This is {_a_roster(export)} for {game[:100]}. From other builders, we read {ours}.")
    forces = [_force_list(catalogue, catalogue_id, name) for catalogue_id, name in export.teams]
    for force, (catalogue_id, name) in zip(forces, export.teams, strict=True):
        if not force and not catalogue_id and any(forces):  # Beside the team's own, such a heading is only a heading.
            export.remarks.append(f'The heading "{name[:LONGEST_NAME]}" is left out.')
        elif (catalogue_id or name) and not (force and _is_team(force)):
            raise UnreadableError(f"This is {_a_roster(export, name)}, and this site has no such Kill Team.")
    chosen = _chosen(catalogue, list_key)
    named = [army for army in _named_lists(catalogue, export) if _is_team(army)]
    if named:
        army = _leading_team(named)
        if chosen and chosen.key != army.key:
            raise UnreadableError(f"This is {_a_roster(export, army.name)}, but you chose {chosen.name}.")
        return army
    if chosen and not _is_team(chosen):
        raise UnreadableError(f"This is a Kill Team roster, but you chose {chosen.name}.")
    fitting = [chosen] if chosen else _teams_by_operatives(catalogue, export)
    if len(fitting) != 1:
        raise UnreadableError("This export does not name its team. Choose the list, or add its name as the first line.")
    return fitting[0]


def without_team(catalogue: Catalogue, army: ArmyList, title: str) -> str | None:
    """Return what a title such as `Kasrkin - Ninth Cadian` holds besides the team, or None if it does not name it."""
    pieces = _PART_BREAK.split(title)
    for index in range(0, len(pieces), 2):
        named = _list_called(catalogue, pieces[index])
        if named and named.key == army.key:
            before, after = "".join(pieces[: max(index - 1, 0)]), "".join(pieces[index + 2 :])
            if after.count(")") > after.count("("):
                after = after.rstrip().removesuffix(")")
            if fold(before) in ("killteam", "faction", "list", "team", "imperium", "chaos", "xenos"):
                before = ""
            return " - ".join(part.strip() for part in (before, after) if part.strip())
    return None


def _is_team(army: ArmyList) -> bool:
    return army.book.game_key == bsdata.words().book


def _chosen(catalogue: Catalogue, list_key: str) -> ArmyList | None:
    if not list_key:
        return None
    if list_key not in catalogue.entries.lists:
        raise UnreadableError("The list that you chose is not on this site. Choose another.")
    return catalogue.army(list_key)


def _a_roster(export: Export, team: str = "") -> str:
    """Return a phrase such as "an Exaction Squad roster"."""
    if not team and export.teams:
        _, team = export.teams[0]
    if not team:
        return "a roster"
    article = "an" if team[0].lower() in "aeiou" else "a"
    return f"{article} {team[:LONGEST_NAME]} roster"


def _game_in_headings(export: Export) -> str:
    """Return a well-known game or an earlier edition that the export names anywhere above its operatives."""
    if _names_another_game(export.game):
        return export.game
    # With no game beside it, the roster's name is the only title that there is.
    name = "" if export.game or export.game_id else export.name
    for heading in (name, *export.headings):
        found = _names_another_game(heading)
        if found:
            return f"the {found} edition" if found.isdigit() else re.sub(r"[()\[]", "", found)
    return ""


def _names_another_game(heading: str) -> str:
    """Return the words that name another game or edition. Kill Team's own full title has "Warhammer 40,000" in it."""
    found = _OTHER_EDITION.search(heading)
    if not found and not _KILL_TEAM.search(heading):
        found = _OTHER_GAME.search(heading)
    return found[0] if found else ""


def _other_game(catalogue: Catalogue, export: Export) -> str:
    """Return the name of the export's game, unless it is ours or is not stated."""
    words = bsdata.words()
    if export.game_id == words.game_id:
        return ""
    if export.game_id and fold(export.game) != fold(words.game):
        return export.game or "another game"
    named = _game_in_headings(export)
    if named or not export.game:
        return named
    if _KILL_TEAM.search(export.game):
        return export.game if re.search(r"\b20(?!24)\d\d\b", export.game) else ""
    is_ours = any(fold(book.game) in fold(export.game) for book in catalogue.games)
    return "" if is_ours or _list_in(catalogue, export.game) else export.game


def _list_called(catalogue: Catalogue, name: str) -> ArmyList | None:
    name = re.sub(r"^kill ?team | kill ?team$", "", name.strip("+#* ")[:200], flags=re.IGNORECASE)
    for key, team in bsdata.teams().items():
        if fold(team.name) == fold(name) and key in catalogue.entries.lists:
            return catalogue.army(key)
    for entry in catalogue.index(catalogue.entries.lists).loose_matches(name):
        if not entry.hidden:
            return catalogue.army(entry.key)
    return None


def _list_in(catalogue: Catalogue, title: str) -> ArmyList | None:
    """Return the first list that the title, or a part of it, names."""
    # "Chaos - Death Guard" is a Warhammer 40,000 faction, and not our list of that name.
    is_faction = re.search(r"(?:^|\()(?:chaos|imperium|xenos) [-–] ", title, re.IGNORECASE)
    for part in (title, *_PART_BREAK.split(title)[:20:2]):
        army = _list_called(catalogue, part)
        if army and (_is_team(army) or not is_faction):
            return army
    return None


def _force_list(catalogue: Catalogue, catalogue_id: str, name: str) -> ArmyList | None:
    for key, team in bsdata.teams().items():
        if team.catalogue_id == catalogue_id and key in catalogue.entries.lists:
            return catalogue.army(key)
    return _list_in(catalogue, name)


def _named_lists(catalogue: Catalogue, export: Export) -> list[ArmyList]:
    """Return the lists that the forces name, or failing that the first that a title names."""
    named = []
    for catalogue_id, name in export.teams:
        army = _force_list(catalogue, catalogue_id, name)
        if army and army not in named:
            named.append(army)
    if named:
        return named
    for title in (export.game, *export.headings):
        army = _list_in(catalogue, title)
        if army:
            return [army]
    return []


def _leading_team(named: list[ArmyList]) -> ArmyList:
    """Return the one team, or the one that may requisition from all the others."""
    for army in named:
        allowed = (army.key, *bsdata.teams().get(army.key, bsdata.Team()).draws_on)
        if all(other.key in allowed for other in named):
            return army
    names = listed(army.name for army in named[:3])
    raise UnreadableError(f"This export has more than one team, among them {names}. Export each by itself.")


def _teams_by_operatives(catalogue: Catalogue, export: Export) -> list[ArmyList]:
    """Return the teams that have every model named, unless another game's list has them all too."""
    index = catalogue.index(catalogue.entries.models)
    fitting = list(catalogue.armies)
    for selection in export.selections:
        keys = {model.key for model in index.matches(selection.name)}
        if keys:
            fitting = [army for army in fitting if keys.intersection(army.models)]
    return fitting if all(_is_team(army) for army in fitting) else []
