"""Placing an export's selections in the one list that it is for."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rosters.formats.battlescribe import bsdata
from rosters.formats.battlescribe.forms import Export, Selection
from rosters.formats.battlescribe.gear import Gear, leave_out_if_no_choice, leave_out_own_words, name_of
from rosters.formats.battlescribe.teams import team_of, without_team
from rosters.formats.placing import FileData, Placer, Reading
from rules.engine.army import ArmyList
from rules.engine.catalogue import Catalogue
from rules.engine.entries import ModelEntry
from rules.engine.judge import judge
from rules.engine.names import fold, nearest
from rules.engine.roster import LONGEST_NAME, MOST_MEMBERS, TEAM
from rules.engine.roster_file import UnreadableError

_WITH = re.compile(r" (?:with |w/ ?)", re.IGNORECASE)
_BRACKETED = re.compile(r"(.+?) ?[(\[](.+)[)\]]")
_QUOTED = re.compile(r'(.+?) ?["“](.+)["”]')


def foreign_roster(
    catalogue: Catalogue, export: Export, answers: Mapping[str, str], prefix: str, list_key: str = ""
) -> Reading:
    """Turn another builder's export into a reading. `list_key` is the list that the player chose, if any."""
    placer = Placer(catalogue, "a BattleScribe or New Recruit export", answers, prefix)
    placer.army = team_of(catalogue, export, list_key)
    reader = _Reader(placer, placer.army, export.name)
    for selection in export.selections:
        reader.read(selection)
    placer.reading.remarks += export.remarks
    if export.notes:
        placer.reading.remarks.append(f'The roster\'s note "{export.notes[:200]}" is left out.')
    return reader.finish()


@dataclass
class _Operative:
    """What a selection's name says."""

    model: ModelEntry
    own_name: str = ""
    weapons: str = ""


class _Reader:
    """Collects members and team equipment from an export's selections."""

    def __init__(self, placer: Placer, army: ArmyList, name: str) -> None:
        self.placer = placer
        self.army = army
        self.name = name
        self.models = {model.key: model for model in (*army.models.values(), *army.models_in_play_only)}
        self.equipment = Gear(placer, army.datasheet(TEAM))
        self.members: list[FileData] = []
        self.gear: list[Gear] = []  # each member's

    def read(self, selection: Selection) -> None:
        """Add a top-level selection as a member or as team equipment."""
        if selection.number == 0 or leave_out_if_no_choice(self.placer, selection):
            return
        name = name_of(self.placer, selection)
        if selection.aside and not selection.children and self._read_title(selection):
            return
        operative = self._operative(name)
        if operative:
            self._add(selection, operative)
        elif fold(name) in bsdata.words().wrappers:
            self._read_wrapper(selection)
        elif self.equipment.find(name):
            self.equipment.add(selection)
        elif not selection.aside:
            self._ask(selection, name)
        elif not self._read_title(selection):
            self._leave_out(selection)

    def _read_wrapper(self, wrapper: Selection) -> None:
        leave_out_own_words(self.placer, wrapper)
        equipment = []
        for child in wrapper.children:
            name = name_of(self.placer, child)
            if self._operative(name) and not self.equipment.find(name):
                self.read(child)
            else:
                equipment.append(child)
        self.equipment.add_all(equipment)

    def _read_title(self, selection: Selection) -> bool:
        """Take the roster's name from a line that names the team. Return whether that used the whole line."""
        rest = without_team(self.army.catalogue, self.army, selection.aside)
        has_lines_below = any(child.where != selection.where for child in selection.children)
        if rest is None or has_lines_below or (rest and self.name):
            return False
        self.name = self.name or rest
        return True

    def _leave_out(self, aside: Selection) -> None:
        """Show a line from outside the body as left out, and read any lines that were indented under it."""
        self.placer.reading.remarks.append(f'{aside.where}: "{aside.aside[:200]}" is left out.')
        for child in aside.children:
            if child.where != aside.where:
                self.read(child)

    def _model(self, name: str) -> ModelEntry | None:
        """Return the team's model type of this name. The first word may be missing, if only one then fits."""
        if not 0 < len(name) <= LONGEST_NAME:
            return None
        catalogue = self.army.catalogue
        index = catalogue.index(catalogue.entries.models)
        for model in (*index.matches(name), *index.singular_or_plural(name)):
            if model.key in self.models:
                return model
        short = [model for model in self.models.values() if fold(model.name.partition(" ")[2]) == fold(name)]
        return short[0] if len(short) == 1 else None

    def _operative(self, text: str) -> _Operative | None:
        """Return what the text says, unless it names no model type or could be either of two."""
        found = []
        for name, own_name, weapons in _readings(text[:500]):
            bare, *implied = _WITH.split(name, maxsplit=1)
            model = self._model(bare) or self._model(name)
            if not model or own_name.isdigit():  # A number may be a count.
                continue
            # In "Gunner - Flamer" the second part is a weapon, and no name.
            if own_name and text.startswith(name) and self._may_hold(model, own_name.split(",")[0]):
                found.append(_Operative(model, "", "; ".join([*implied, own_name])))
            else:
                found.append(_Operative(model, own_name, "; ".join(filter(None, [*implied, weapons]))))
        return found[0] if len({operative.model.key for operative in found}) == 1 else None

    def _may_hold(self, model: ModelEntry, name: str) -> bool:
        return bool(Gear(self.placer, self.army.datasheet(model.key)).find(name))

    def _ask(self, selection: Selection, name: str) -> None:
        names = [model.name for model in self.army.models.values()]
        near = nearest(name[:LONGEST_NAME], names)
        is_like_equipment = nearest(name[:LONGEST_NAME], self.equipment.offered) and not self.equipment.in_book(name)
        if is_like_equipment and not near and not selection.children:
            self.equipment.add(selection)
            return
        suggestions = dict.fromkeys(near + names)
        model = self._model(self.placer.ask(selection.where, name, "a model", suggestions))
        if model:
            weapons = _WITH.split(name, maxsplit=1)[1:]
            self._add(selection, _Operative(model, "", "".join(weapons)))
        else:
            held = [selection.custom_name, *selection.names_below(), selection.notes]
            self.placer.goes_with(selection.where, ", ".join(filter(None, held)))

    def _add(self, selection: Selection, operative: _Operative) -> None:
        model = operative.model
        if model.key not in self.army.models:
            remark = f"{selection.where}: {model.name} is left out, as it only comes into play during a battle."
            self.placer.reading.remarks.append(remark)
            return
        count = selection.number or 1
        gear = Gear(self.placer, self.army.datasheet(model.key), count, self.equipment)
        gear.add_all(selection.children)
        if operative.weapons:
            gear.imply(operative.weapons, selection.where)
        own_name = selection.custom_name or operative.own_name
        member: FileData = {"model": model.name, "name": own_name, "notes": selection.notes, "items": gear.chosen()}
        # Two Leaders cannot share a card. They are read as two, for the judge to object to.
        cards = 1 if model.role == "trooper" else count
        if len(self.members) + cards > MOST_MEMBERS:
            raise UnreadableError(f"A roster may have {MOST_MEMBERS} members at most.")
        for _ in range(cards):
            self.members.append(member | {"count": count // cards})
            self.gear.append(gear)
            self.placer.member_places.append(selection.where)

    def finish(self) -> Reading:
        if len(self.name) > LONGEST_NAME:
            self.placer.reading.remarks.append(f"The roster's name is cut to {LONGEST_NAME} characters.")
        file = {"name": self.name[:LONGEST_NAME], "members": self.members, "equipment": self.equipment.chosen()}
        reading = self.placer.finish(file)
        assert reading.roster
        # Fists come with one loadout and not with another, which only the judge can tell.
        sheet = judge(self.army.catalogue, reading.roster)
        for gear, card in zip(self.gear, sheet.cards, strict=True):
            held = {fold(line.name) for line in card.lines}
            for name, where in gear.unchosen.items():
                if fold(name) not in held:
                    reading.remarks.append(f"{where}: {name} is left out, as it does not come with these choices.")
        return reading


def _readings(text: str) -> Iterator[tuple[str, str, str]]:
    """Yield each way to read the text as a model type, a player's own name and weapons."""
    bracketed = _BRACKETED.fullmatch(text)
    if bracketed:
        yield bracketed[1], "", bracketed[2]
        yield bracketed[2], bracketed[1], ""
    quoted = _QUOTED.fullmatch(text)
    if quoted:
        yield quoted[1], quoted[2], ""
    # The text form joins a player's own name to the model's, in either order.
    for dash in re.finditer(" [-–—] ", text):
        first, second = text[: dash.start()], text[dash.end() :]
        yield second, first, ""
        yield first, second, ""
    yield text, "", ""
