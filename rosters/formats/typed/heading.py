"""The first lines of a typed list, which give its list, its name and its limit."""

import re

from rosters.formats.placing import FileData, Placer
from rosters.formats.quoting import Quotes
from rosters.formats.typed.chatter import is_no_title
from rosters.formats.typed.editions import refuse_other_editions
from rosters.formats.typed.heads import HeadReader
from rosters.formats.typed.lines import TextLine
from rosters.formats.typed.lists import ListFinder, lists_in
from rosters.formats.typed.titles import FILLER, LABEL, LIMIT, find_limit, is_filler, title_parts
from rosters.formats.typed.tokens import Token
from rosters.formats.typed.vocabulary import vocabulary_of
from rosters.formats.typed.words import POINTS, is_section, number, total_and_limit, without_match
from rules.engine.army import ArmyList
from rules.engine.names import fold, nearest
from rules.engine.roster import LONGEST_NAME
from rules.engine.roster_file import UnreadableError

_ABOUT_THE_PLAYER = re.compile(r"(?:player|by|author|date|event|club|e-?mail)(?: name)? ?:", re.IGNORECASE)


class HeadingReader(ListFinder):
    """Finds the list, and puts the roster's name and limit in `file`."""

    def __init__(self, placer: Placer, quotes: Quotes, file: FileData) -> None:
        super().__init__(placer, quotes)
        self.file = file

    def read(self, lines: list[TextLine], list_key: str = "") -> list[TextLine]:
        """Set the placer's list, if it can be known, and return the lines that are no part of the heading."""
        if not lines:
            raise UnreadableError("There is no roster in this text.")
        named = self._line_that_names_a_list(lines)
        army = self._army(lines, named, list_key)
        refuse_other_editions(army, [line.text for line in self._above_members(army, lines)])
        if army is None:
            return []
        self.placer.army = army
        if named:
            index, name = named
            lines = [*lines[:index], *self._cut_at_members(army, lines[index], name), *lines[index + 1 :]]
        top = max(named[0] + 1 if named else 0, min(len(self._above_members(army, lines)), 1))
        body = []
        for index, line in enumerate(lines[:top]):
            if named and index == named[0]:
                self._read_list_line(line, named[1])
            elif named and self.placer.find("lists", line.text):
                self.placer.leave_out(line.where, line.text)
            elif named and self._only_mentions_a_model(army, line):
                self._read_title(line, is_for_a_list=False)
            elif self._is_member(army, line) or total_and_limit(line.text, False) or is_section(line.text):
                body.append(line)
            else:
                self._read_title(line, is_for_a_list=not named and not list_key)
        return body + self._without_player_details(lines[top:])

    def _only_mentions_a_model(self, army: ArmyList, line: TextLine) -> bool:
        """Tell whether a line above the list's name is a title, as "Raptor Cult" and "The Champions" are."""
        head = HeadReader(vocabulary_of(army), self.quotes).head(line.text)
        others = [*head.before, *head.after]
        is_plain = all(token.kind in ("word", "filler") for token in others)
        return bool(head.models and others) and is_plain and not head.name

    def _cut_at_members(self, army: ArmyList, line: TextLine, name: Token) -> list[TextLine]:
        """Split a heading that goes on to its members, as a list all on one line does."""
        heads = HeadReader(vocabulary_of(army), self.quotes)
        for mark in re.finditer(r"[:,;.] | [-–—|] | with ", line.text[name.end : name.end + 2 * LONGEST_NAME]):
            start, end = name.end + mark.start(), name.end + mark.end()
            head = heads.head(line.text[end:])
            goes_on = any(token.kind in ("name", "times", "with", "and") or token.is_mark(",") for token in head.after)
            is_one = bool(head.models) and not (head.before or head.after or head.is_plural(head.models[0]))
            if head.models and (head.has_count or goes_on or is_one) and not LIMIT.match(line.text[end:]):
                return [TextLine(line.where, line.text[:start]), TextLine(line.where, line.text[end:])]
        return [line]

    def _read_list_line(self, line: TextLine, name: Token) -> None:
        text = f"{line.text[: name.start]}\1{line.text[name.end :]}"
        self._read_limit(text)
        for part in title_parts(text):
            words = " ".join(FILLER.sub("", part).replace("\1", "").split())
            if "\1" not in part and words and not lists_in(self.catalogue, part):
                self._take_title(line.where, part)
            elif words:
                self.placer.leave_out(line.where, self.quotes.text(part.replace("\1", "…")))

    def _read_title(self, line: TextLine, is_for_a_list: bool) -> None:
        """Read a line above the list's name. `is_for_a_list` if it may be that name, misspelt."""
        assert self.placer.army
        text = LABEL.sub("", line.text)
        limit = self._read_limit(text) if re.search(POINTS, text, re.IGNORECASE) or is_for_a_list else None
        if limit:
            text = without_match(text, limit).replace("()", "").replace("[]", "").strip(" -–—:,")
        if is_filler(text):
            self.placer.leave_out(line.where, text)
        elif not (is_for_a_list and nearest(text, [self.placer.army.name])):
            self._take_title(line.where, text)

    def _take_title(self, where: str, text: str) -> None:
        is_talk = (
            is_no_title(text)
            or text.endswith(":")
            or _ABOUT_THE_PLAYER.match(text)
            or not re.search(r"[^\d\W]|\0", text)
        )
        title = self.quotes.text(text)
        if is_talk or "name" in self.file or len(title) > LONGEST_NAME:
            self.placer.leave_out(where, title)
        else:
            self.file["name"] = title

    def _read_limit(self, text: str) -> re.Match[str] | None:
        found = find_limit(text)
        if found:
            self.file["limit"] = number(found[2])
            self.placer.reading.stated_total = number(found[1]) if found[1] else None
        return found

    def _without_player_details(self, lines: list[TextLine]) -> list[TextLine]:
        """Read the "Name:" and "Player:" lines that may follow the list's name, and return the others."""
        figures = []
        for index, line in enumerate(lines):
            label = LABEL.match(line.text)
            if label and fold(label[1]) in ("name", "roster"):
                self._take_title(line.where, line.text[label.end() :])
            elif _ABOUT_THE_PLAYER.match(line.text):
                self.placer.leave_out(line.where, self.quotes.text(line.text))
            elif total_and_limit(line.text, is_below_members=False):
                figures.append(line)
            else:
                return figures + lines[index:]
        return figures
