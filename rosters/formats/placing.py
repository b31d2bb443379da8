"""Matching the names in an imported roster to the books' entries, and recording those that match nothing."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.engine.army import ArmyList
from rules.engine.catalogue import Catalogue
from rules.engine.datasheet import Datasheet
from rules.engine.entries import NamedEntry
from rules.engine.kinds.holdings import GrantRule
from rules.engine.lookup import NameIndex
from rules.engine.names import did_you_mean, fold, nearest
from rules.engine.roster import LONGEST_NAME, TEAM, Roster
from rules.engine.roster_file import UnreadableError, read_roster

LEAVE_OUT = "-"  # an answer
SHARE, LIMIT, FIGURE = "a share", "a limit", "a figure"  # kinds of question that are not about a name
READING, NUMBERING, ASIDE = "a reading", "numbering", "an aside"
_COMPLAINTS = {
    READING: "can be read in more than one way. Say how many models there are, and how many have each item.",
    NUMBERING: "may be counts of models, or only the numbers of the lines.",
    ASIDE: "may set models apart from the roster. Leave it out to leave them out too.",
    "a range": "is not one count. Say how many models there are.",
    "a level": "may be a level.",
    "whose": "may be for every member above it, or only for the last.",
    "whose count": "may be the count of the member above it.",
    "one list": "names more than one list. Say which the roster is for.",
    "one model": "could be more than one model type.",
    "one item": "could be more than one item.",
    "a count": "is a second count, and differs from the first.",
    SHARE: "is not an even share. Models that differ need lines of their own.",
    LIMIT: "is a second limit, and differs from the first.",
    FIGURE: 'may be a count or a price. A count is written "3x", and a price "3 pts".',
}
MOST_UNPLACED = 100
MOST_REMARKS = 500
FileData = dict[str, Any]  # a roster file, or a member of one


@dataclass
class Unplaced:
    id: str
    where: str
    text: str
    kind: str  # "a model", "an item"
    suggestions: list[str]

    @property
    def complaint(self) -> str:
        return _COMPLAINTS.get(self.kind, f"is not {self.kind} that we know.")

    def __str__(self) -> str:
        hint = "" if self.kind in _COMPLAINTS else did_you_mean(self.text, self.suggestions[:1])
        return f'{self.where}: "{self.text}" {self.complaint}{hint}'


@dataclass
class Reading:
    source: str
    roster: Roster | None  # none until its list is known
    unplaced: list[Unplaced] = field(default_factory=list)
    answered: list[tuple[Unplaced, str]] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # what was understood, but adds nothing to the roster
    stated_total: int | None = None
    stated_points: dict[int, int] = field(default_factory=dict)  # by a member's index


def _index(catalogue: Catalogue, table: str) -> NameIndex[NamedEntry]:
    return catalogue.index(catalogue.entries.table(table))


def look_up(catalogue: Catalogue, table: str, name: str, book: str = "") -> NamedEntry | None:
    """Return the entry of this name or its plural, preferring the given book's. A name merely alike finds nothing."""
    if not 0 < len(name) <= LONGEST_NAME:
        return None
    for entry in _index(catalogue, table).loose_matches(name, book):
        if not getattr(entry, "hidden", False):
            return entry
    return None


class Placer:
    """Matches the names of one import, and gathers its questions and remarks in a `Reading`."""

    def __init__(self, catalogue: Catalogue, source: str, answers: Mapping[str, str], prefix: str) -> None:
        self.catalogue = catalogue
        self.answers = answers
        self.prefix = prefix
        self.reading = Reading(source, None)
        self.army: ArmyList | None = None
        self.member_places: list[str] = []
        self._asked: dict[str, int] = {}

    def find(self, table: str, name: str) -> NamedEntry | None:
        return look_up(self.catalogue, table, name, self.army.book.key if self.army else "")

    def ask(self, where: str, text: str, kind: str, suggestions: Iterable[str] = ()) -> str:
        """Record what could not be placed. Return the name that the player has since chosen for it, if any."""
        answer = self.answer_to(where, text, kind, suggestions)
        return "" if answer == LEAVE_OUT else answer

    def answer_to(self, where: str, text: str, kind: str, suggestions: Iterable[str]) -> str:
        """Record a question, and return its answer: a suggestion, `LEAVE_OUT`, or "" while there is none."""
        if len(self.reading.unplaced) >= MOST_UNPLACED:
            raise UnreadableError(f"More than {MOST_UNPLACED} things here fit nothing in the books. Is it a roster?")
        # By place, so that answering one question does not renumber the others.
        place = fold(f"{where} {text[:40]}")
        self._asked[place] = self._asked.get(place, 0) + 1
        unplaced = Unplaced(f"{self.prefix}{place}-{self._asked[place]}", where, text[:200], kind, list(suggestions))
        answer = self.answers.get(unplaced.id, "")
        if answer == LEAVE_OUT or answer in unplaced.suggestions:
            self.reading.answered.append((unplaced, answer))
            return answer
        self.reading.unplaced.append(unplaced)
        return ""

    def share(self, where: str, name: str, count: int, models: int) -> int:
        """Return how many each model has, of an item that was counted for the whole Pack."""
        if count % models == 0:
            return count // models
        return int(bool(self.ask(where, f"{count} × {name} among {models}", SHARE, ["Give every model one"])))

    def goes_with(self, where: str, text: str) -> None:
        """Tell the player that this text is left out because its model is not placed."""
        if text:
            self.remark(f'{where}: "{text[:200]}" is left out for as long as its model is.', may_repeat=True)

    def leave_out(self, where: str, text: str) -> None:
        """Tell the player that this text adds nothing to the roster."""
        if text:
            self.remark(f'{where}: "{text[:200]}" is left out.')

    def remark(self, sentence: str, may_repeat: bool = False) -> None:
        """Tell the player something about how the text was read."""
        if len(self.reading.remarks) >= MOST_REMARKS:
            raise UnreadableError(f"More than {MOST_REMARKS} lines here belong to no model. Is it a roster?")
        if may_repeat or sentence not in self.reading.remarks:
            self.reading.remarks.append(sentence)

    def place(self, table: str, name: str, where: str, likely: Iterable[str] = ()) -> NamedEntry | None:
        """Return the entry of this name. If there is none, ask the player, and return any that they chose."""
        assert self.army
        found = self.find(table, name)
        if found and (table != "models" or found.book in self.army.sources or fold(found.name) == fold(name)):
            return found
        likely = list(likely)
        suggestions = self.nearest(table, name, likely)
        if table == "models":  # a list has few, and a nickname is like none of them
            suggestions += [model for model in likely if model not in suggestions]
        kind = {"models": "a model", "items": "an item", "powers": "a power"}[table]
        return self.find(table, self.ask(where, name, kind, suggestions))

    def nearest(self, table: str, name: str, likely: list[str]) -> list[str]:
        """Return a few names like this one: the likely ones first, then any in the book."""
        assert self.army
        in_book = _index(self.catalogue, table).names_in(self.army.book.key)
        typed = name[:LONGEST_NAME].removesuffix("s")
        return list(dict.fromkeys(nearest(typed, likely) + nearest(typed, in_book)))[:4]

    def model(self, name: str, where: str) -> NamedEntry | None:
        assert self.army
        return self.place("models", name, where, (model.name for model in self.army.models.values()))

    def item(self, member: FileData, name: str, where: str) -> NamedEntry | None:
        # Blasting Charges are on offer, and a Blasting Charge is the weapon that they give.
        return self.on_offer(member, name) or self.place("items", name, where, self.offered(member))

    def on_offer(self, member: FileData, name: str) -> NamedEntry | None:
        """Return the item of this name, or its singular or plural, that the member may buy."""
        offers = self._datasheet(member).offers
        for item in (self.find("items", name), *_index(self.catalogue, "items").singular_or_plural(name)):
            if item and item.key in offers:
                return item
        return None

    def offered(self, member: FileData) -> list[str]:
        """Return the names of what the member may buy, or what the team may if the member has no model."""
        return [offer.line.name for offer in self._datasheet(member).offers.values()]

    def comes_anyway(self, member: FileData, name: str) -> bool:
        """Tell whether the member has the item without buying it. People often list kit along with purchases."""
        item = self.find("items", name)
        return item is not None and self.has_anyway(self._datasheet(member), item)

    def has_anyway(self, datasheet: Datasheet, item: NamedEntry) -> bool:
        """Tell whether a model has the item without buying it, and say so if it could have been meant as bought."""
        in_kit = any(held.line.name == item.name for held in datasheet.kit)
        if datasheet.book.kit_may_be_listed:
            return item.key not in datasheet.offers and (in_kit or self.is_given(datasheet, item))
        if in_kit:
            self.remark(f"{datasheet.model.name} has {item.name} anyway, so it was not bought.")
        return in_kit

    def is_given(self, datasheet: Datasheet, item: NamedEntry) -> bool:
        """Tell whether some rule can give the model an item of this name."""
        for limit, _ in datasheet.equippers:
            granted = limit.rule.grants if isinstance(limit.rule, GrantRule) else ()
            if any(datasheet.granted(key).line.name == item.name for key in granted):
                return True
        return False

    def _datasheet(self, member: FileData) -> Datasheet:
        assert self.army
        model = self.find("models", member.get("model", ""))
        return self.army.datasheet(model.key if model else TEAM, member.get("upgraded", False))

    def finish(self, file: FileData) -> Reading:
        assert self.army
        try:
            self.reading.roster = read_roster(self.catalogue, {**file, "list": self.army.name})
        except UnreadableError as error:  # which names a place in a roster file that the player never saw
            places = {f"members[{index}]": where for index, where in enumerate(self.member_places)}
            said = re.sub(r"(members\[\d+\])\.", lambda path: f"{places.get(path[1], path[1])}, ", str(error))
            raise UnreadableError(said) from None
        return self.reading
