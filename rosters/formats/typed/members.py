"""The lines of a typed list that describe its members."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from rosters.formats.placing import FIGURE, FileData, Placer
from rosters.formats.quoting import Quotes
from rosters.formats.typed.wargear import WargearReader
from rosters.formats.typed.words import (
    AND,
    LEVEL,
    bare_name,
    first_part,
    modifies,
    parts_of,
    without_count,
    without_match,
    without_points,
)
from rules.engine.entries import NamedEntry
from rules.engine.names import fold
from rules.engine.roster import LONGEST_NAME, MOST_MODELS

_GEAR = re.compile(r": ?| (?:armed |each )?with | w/ ?| [-–—+] ", re.IGNORECASE)
_NAME_FIRST = re.compile(r"([^,:]+?)(?:[,:]| [-–—]| the) (.+)")
_EQUIPMENT = re.compile(r"(team )?equipment(?: ?: ?(.*))?", re.IGNORECASE)
_RECORD = re.compile(
    r"(skills?|powers?|raises?|injur(?:y|ies)|write[- ]?ins?|notes?|wargear|weapons?|equipment"
    r"|split pack(?=: \d\d?$)|spared(?=: yes$)) ?: ?(.*)",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"(.+?) ?(?:\(([^()]+)\)|\[([^\[\]]+)\]|(\0\d+\0))")  # in brackets or quotes


def _without_own_points(line: str) -> tuple[str, int | None]:
    """Return the line without the member's price, and that price. If every item is priced, the last is not it."""
    rest, points = without_points(line)
    priced = [_has_price(part) for part in parts_of(rest)]
    if len(priced) > 1 and all(priced[:-1]) and not priced[-1] and ":" in rest:
        return line, None
    return rest, points


def _has_price(text: str) -> bool:
    _, points = without_points(text)
    return points is not None


@dataclass
class _Head:
    """A member's line, taken apart."""

    model: str
    fields: FileData
    gear: str
    points: int | None


class MemberReader(WargearReader):
    """Builds up `members` from the lines below the heading, one at a time."""

    def __init__(self, placer: Placer, quotes: Quotes) -> None:
        super().__init__(placer, quotes)
        self.members: list[FileData] = []
        self.member: FileData | None = None  # what further lines add to: the last member, or the team
        self.unplaced_at = ""  # where the last model is, if it could not be placed

    def model_in(self, line: str) -> NamedEntry | None:
        return self.placer.find("models", self._head(line).model)

    def read(self, where: str, line: str) -> None:
        """Read one line: the team's equipment, a labelled record, a new member or more wargear."""
        equipment = _EQUIPMENT.fullmatch(line)
        if equipment and (equipment[1] or self.placer.offered(self.team)):
            self.member = self.team
            self.unplaced_at = ""
            self.team["items"] += self.gear(self.team, equipment[2] or "", where)
            return
        record = _RECORD.fullmatch(line)
        if record:
            if self.member is not None and self.member is not self.team:
                self.record(self.member, record[1], record[2], where)
            elif self.unplaced_at:
                self.placer.goes_with(self.unplaced_at, self.quotes.text(line))
            else:
                self.placer.ask(where, self.quotes.text(line), "part of a member")
            return
        head = self._named_head(line)
        is_first = not self.member and not self.unplaced_at
        if is_first or self._is_in_list(head) or not self._adds_gear(line, head):
            model = self.placer.find("models", head.model)
            if model:
                self._ask_count_or_price(where, line, head, model)
            else:
                model = self.placer.model(self.quotes.text(head.model), where)
            self._add(where, head, model)
        elif self.member:
            holder = self.team if self.placer.on_offer(self.team, line) else self.member
            holder["items"] += self.gear(holder, line, where)
        else:
            self.placer.goes_with(self.unplaced_at, self.quotes.text(line))

    def _ask_count_or_price(self, where: str, line: str, head: _Head, model: NamedEntry) -> None:
        """Ask what the figure in "Cultists (10)" is, where the name is plural and has no other count."""
        is_plural = fold(head.model) != fold(model.name)
        if not is_plural or head.fields["count"] != 1 or not head.points:
            return
        if not re.search(rf"{re.escape(head.model)} ?[\[(] ?{head.points} ?[\])]", line):
            return
        choices = []
        if head.points <= MOST_MODELS:
            choices.append(f"{head.points} models")
        choices.append(f"{head.points} points")
        if self.placer.ask(where, str(head.points), FIGURE, choices).endswith("models"):
            head.fields["count"] = head.points
            head.points = None

    def _is_in_list(self, head: _Head) -> bool:
        """Return whether the list offers the model. A Chaos Hound is a model type, but only comes as wargear."""
        model = self.placer.find("models", head.model)
        return bool(model and self.placer.army and model.key in self.placer.army.models)

    def _adds_gear(self, line: str, head: _Head) -> bool:
        """Return whether the line is more wargear for the member above."""
        assert self.placer.army
        if "name" in head.fields and self._is_model(head.model):
            return False
        if not self._is_gear(line):
            return False
        # An Icon Bearer is an ability, but on a line of its own it is short for the model.
        ending = f" {head.model.lower()}"
        if any(model.name.lower().endswith(ending) for model in self.placer.army.models.values()):
            return self.placer.comes_anyway(self.member or {}, head.model)
        return True

    def _add(self, where: str, head: _Head, model: NamedEntry | None) -> None:
        if model is None:
            self.member = None
            self.unplaced_at = where
            self.placer.goes_with(where, self.quotes.text(head.gear))
            return
        self.member = {"model": model.name, "items": [], **head.fields}
        if head.points is not None:
            self.placer.reading.stated_points[len(self.members)] = head.points
        self.members.append(self.member)
        self.placer.member_places.append(where)
        self.member["items"] += self.gear(self.member, head.gear, where)

    def _named_head(self, line: str) -> _Head:
        """Take a line apart as `_head` does, but also read "Vorx, Aspiring Champion" as a name and a model."""
        head = self._head(line)
        split = _NAME_FIRST.fullmatch(line)
        if not split or self._is_model(head.model) or self._is_gear(split[1]):
            return head
        name, points = without_points(split[1])
        uncounted, _ = without_count(name)
        named = self._head(split[2])
        if not self._is_in_list(named) or "name" in named.fields or uncounted != name:
            return head
        named.fields["name"] = self.quotes.text(name)
        named.points = named.points or points
        return named

    def _head(self, line: str) -> _Head:
        """Take a line apart into its model, the member's own fields, its wargear and its price."""
        line, points = _without_own_points(line)
        before_gear, *rest = _GEAR.split(line, maxsplit=1)
        gear = rest[0] if rest else ""
        who, *extras = parts_of(before_gear) or [""]
        if gear and extras and extras[-1].isdecimal():  # "5x Cultists, 1 with flamer"
            gear = f"{extras.pop()}x {gear}"
        who, early_points = without_points(who)
        if points is None:
            points = early_points
        level = re.search(f"^{LEVEL} | {LEVEL}$", who, re.IGNORECASE)
        if level:
            who = without_match(who, level)
            extras.append(level[0].strip())
        who, count = without_count(who)
        fields: FileData = {"count": count}
        model = self._read_aside(who, fields, extras)
        if model.lower().startswith("upgraded "):
            model = model[len("upgraded ") :]
            extras.append("upgraded")
        wargear = []
        for phrase in extras + parts_of(gear):
            is_status = modifies(fields, phrase)
            if not is_status:
                wargear.append(phrase)
        return _Head(model, fields, ", ".join(wargear), points)

    def _read_aside(self, text: str, fields: FileData, extras: list[str]) -> str:
        """Return the model in a text such as "Vorx (Raptor)". The other part goes to `fields` or to `extras`."""
        found = _ASIDE.fullmatch(text)
        if not found:
            return text
        main = found[1]
        aside = found[2] or found[3] or found[4]
        uncounted, count = without_count(main)
        if fields["count"] == 1 and self._is_model(uncounted):
            main = uncounted
            fields["count"] = count
        if not self._is_model(aside):
            if modifies({}, first_part(aside)) or aside[0].isdecimal() or self._is_gear(aside):
                extras.extend(parts_of(aside))
                return main
            if self._is_model(main):
                fields["name"] = self.quotes.text(aside)
                return main
        fields["name"] = self.quotes.text(main)
        return aside

    def _is_model(self, text: str) -> bool:
        return bool(self.placer.find("models", re.sub(r"(?i)^upgraded ", "", text)))

    def _is_gear(self, text: str) -> bool:
        """Return whether the text starts with an item, or with so near a miss that it should be asked about as one."""
        part = first_part(text)
        pieces = [piece for piece in AND.split(part) if piece]
        first_piece = pieces[0] if pieces else ""
        for phrase in (part, first_piece):
            name, _, _ = bare_name(phrase).partition(" on ")
            if self.placer.find("items", name):
                return True
        if not self.placer.army or self._is_model(name):
            return False
        known = (fold(item.name) for item in self.placer.catalogue.entries.items.values())
        return bool(get_close_matches(fold(name[:LONGEST_NAME]), known, n=1, cutoff=0.85))
