"""The first lines of a typed list, which give its list, its name and its limit."""

import re
from functools import lru_cache

from rosters.formats.placing import FileData, Placer
from rosters.formats.quoting import Quotes
from rosters.formats.typed.editions import refuse_other_editions
from rosters.formats.typed.heads import HeadReader
from rosters.formats.typed.lines import TextLine, is_chatter
from rosters.formats.typed.tokens import Token, tokens_of
from rosters.formats.typed.vocabulary import Names, vocabulary_of
from rosters.formats.typed.words import POINTS, is_section, number, total_and_limit, without_match
from rules.engine.army import ArmyList
from rules.engine.catalogue import Catalogue
from rules.engine.entries import ListEntry
from rules.engine.names import fold, nearest, stem
from rules.engine.roster import LONGEST_NAME
from rules.engine.roster_file import UnreadableError
from rules.engine.wording import listed

HEADER_LINES = 8
LINES_THAT_TELL_THE_LIST = 30
FEWEST_TELLING_MODELS = 3

# A number is a limit if it says "points", or stands last. Any other is part of a name.
_LIMIT = re.compile(
    rf"(?<![\w\0/.-])(?:(\d{{1,7}}) ?(?:/|of) ?)?(\d{{1,7}})(?:[ -]?{POINTS}(?![\w\0])|(?=[\])]?:?$))", re.IGNORECASE
)
_SEPARATOR = re.compile(r"(?:^| )[-–—|•](?: |$)|[:,()\[\]]")
_LABEL = re.compile(r"^(list|army|faction(?: keyword)?|(?:kill )?team|warband|roster|name) ?: ?", re.IGNORECASE)
_ABOUT_THE_PLAYER = re.compile(r"(?:player|by|author|date|event|club|e-?mail)(?: name)? ?:", re.IGNORECASE)
_FILLER = re.compile(r"\b(?:kill ?team|kt24|kt|warband|army|list|roster|force|skirmish|battles?|40k|2024|my|the|a)\b", re.IGNORECASE)


@lru_cache(maxsize=2)
def _lists(catalogue: Catalogue) -> Names[ListEntry]:
    offered = [entry for entry in catalogue.entries.lists.values() if not entry.hidden]
    return Names(sorted(offered, key=lambda entry: entry.retired))


def lists_in(catalogue: Catalogue, text: str) -> list[Token]:
    """Return the words of a line that are the names of lists."""
    return [token for token in tokens_of(text, _lists(catalogue).exactly) if token.kind == "name"]


def is_filler(text: str) -> bool:
    """Tell whether the words only say what a roster is, as "Kill Team list" does."""
    return not _FILLER.sub("", text).strip()


def title_parts(line: str) -> list[str]:
    """Split a heading into its names, leaving out its limit."""
    limit = _find_limit(line)
    if limit:
        line = without_match(line, limit)
    parts = _SEPARATOR.split(_LABEL.sub("", line))
    return [part.strip() for part in parts if part.strip()]


def _find_limit(line: str) -> re.Match[str] | None:
    """Return the limit in a heading: a number that says "points", or else a round one that is no year."""
    bare = None
    for found in _LIMIT.finditer(line):
        figure = number(found[2])
        if not found[0][-1].isdigit():
            return found
        if found[1] or (figure >= 50 and figure % (250 if figure > 1900 else 5) == 0):
            bare = bare or found
    return bare


class HeadingReader:
    """Finds the list, and puts the roster's name and limit in `file`."""

    def __init__(self, placer: Placer, quotes: Quotes, file: FileData) -> None:
        self.placer = placer
        self.catalogue = placer.catalogue
        self.quotes = quotes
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
            elif self._is_member(army, line) or total_and_limit(line.text, False) or is_section(line.text):
                body.append(line)
            else:
                self._read_title(line, is_for_a_list=not named and not list_key)
        return body + self._without_player_details(lines[top:])

    def _line_that_names_a_list(self, lines: list[TextLine]) -> tuple[int, Token] | None:
        """Return the line's index and its words for the list. A name that stands alone beats one in a phrase."""
        in_a_phrase = None
        for index, line in enumerate(lines[:HEADER_LINES]):
            names = [name for name in lists_in(self.catalogue, line.text) if not self._is_of_a_member(lines, index, name)]
            # Of "Iron Warriors (Chaos Space Marines)", the list is the one that is not also a model.
            names.sort(key=lambda name: (bool(self.placer.find("models", name.text)), -name.start))
            for name in names:
                if "\1" in title_parts(f"{line.text[: name.start]}\1{line.text[name.end :]}"):
                    return index, name
                in_a_phrase = in_a_phrase or (index, name)
        return in_a_phrase

    def _army_named(self, name: str) -> ArmyList:
        return self.catalogue.army(_lists(self.catalogue).exactly(name)[0].key)

    def _is_of_a_member(self, lines: list[TextLine], index: int, name: Token) -> bool:
        """Tell whether words that name a list are a member's, since a list may be named for its models."""
        army = self._army_named(name.text)
        heads = HeadReader(vocabulary_of(army), self.quotes)
        text = _LABEL.sub("", lines[index].text)
        head = heads.head(text)
        follows_one = any(heads.head(line.text).models for line in lines[:index])
        has_count = head.has_count and not _LIMIT.match(text)
        if not head.models:
            return has_count and text.find(name.text) < len(text.split()[0]) + 3
        is_lists_own = fold(head.typed) in map(fold, (army.name, *army.entry.aliases))
        has_gear = any(vocabulary_of(army).items.exactly(token.text) for token in head.after[:3])
        if fold(name.text) in fold(head.name):  # as in "Iron Warriors (Chaos Space Marines)"
            return follows_one
        if stem(name.text) not in stem(head.typed):
            return has_count or lines[index].text.find(head.typed) < name.start
        return not is_lists_own or has_count or has_gear or follows_one or bool(head.name)

    def _is_member(self, army: ArmyList, line: TextLine) -> bool:
        head = HeadReader(vocabulary_of(army), self.quotes).head(line.text)
        is_counted = any(token.kind == "times" for token in (*head.before, *head.after))
        has_gear = any(token.kind == "name" for token in head.after)
        if is_counted or has_gear:
            return not is_chatter(line.text)
        return bool(head.models) and not self.quotes.is_quoted(line.text)

    def _above_members(self, army: ArmyList | None, lines: list[TextLine]) -> list[TextLine]:
        above = []
        for line in lines[:HEADER_LINES]:
            if army and self._is_member(army, line) and not lists_in(self.catalogue, line.text):
                break
            above.append(line)
        return above

    def _army(self, lines: list[TextLine], named: tuple[int, Token] | None, list_key: str) -> ArmyList | None:
        if named:
            return self._army_named(named[1].text)
        return self.catalogue.army(list_key) if list_key else self._army_of_models(lines)

    def _army_of_models(self, lines: list[TextLine]) -> ArmyList | None:
        """Return the list of a text that names none: the only one with its models, or else the player's answer."""
        known = {army: self._models_known(army, lines[:LINES_THAT_TELL_THE_LIST]) for army in self.catalogue.armies}
        most = max(known.values(), default=0)
        title = self._guess_title(lines)
        if not most:
            refuse_other_editions(None, [line.text for line in lines[:HEADER_LINES]])
            games = listed(book.game for book in self.catalogue.games)
            raise UnreadableError(f'This site has no list called "{title}", and none of its models. It has {games}.')
        fitting = [army for army, count in known.items() if count == most]
        has_heading = not self._is_member(fitting[0], lines[0])
        if len(fitting) == 1 and most >= FEWEST_TELLING_MODELS and not has_heading:
            self.placer.remark(f"No list is named, and only {fitting[0].name} has these models.")
            return fitting[0]
        similar = nearest(title, [army.name for army in self.catalogue.armies]) if has_heading else []
        choices = dict.fromkeys([*similar, *(army.name for army in fitting)])
        asked_about = title if has_heading else self.quotes.text(lines[0].text)
        answer = self.placer.ask(lines[0].where, asked_about, "the name of a list", choices)
        return self._army_named(answer) if answer else None

    def _models_known(self, army: ArmyList, lines: list[TextLine]) -> int:
        """Return how many of the lines have the full name of one of the list's models."""
        names = {fold(name) for model in army.models.values() for name in (model.name, *model.aliases)}
        return sum(any(name in fold(line.text) for name in names) for line in lines)

    def _guess_title(self, lines: list[TextLine]) -> str:
        """Return the words that most likely stand for the list's name."""
        title = lines[0].text
        for line in lines[:HEADER_LINES]:
            if " | " in line.text:  # The publisher's app gives the faction on a later line, as "Faction | Formation".
                title = line.text.split(" | ")[0]
                break
        title = self.quotes.text(_LIMIT.sub("", title)).replace("()", "")
        return title.strip(" -–—:")[:LONGEST_NAME]

    def _cut_at_members(self, army: ArmyList, line: TextLine, name: Token) -> list[TextLine]:
        """Split a heading that goes on to its members, as a list all on one line does."""
        heads = HeadReader(vocabulary_of(army), self.quotes)
        for mark in re.finditer(r"[:,;.] | [-–—|] ", line.text[name.end : name.end + 2 * LONGEST_NAME]):
            start, end = name.end + mark.start(), name.end + mark.end()
            head = heads.head(line.text[end:])
            is_several = head.has_count or any(token.kind in ("name", "times") for token in head.after)
            if head.models and is_several and not _LIMIT.match(line.text[end:]):
                return [TextLine(line.where, line.text[:start]), TextLine(line.where, line.text[end:])]
        return [line]

    def _read_list_line(self, line: TextLine, name: Token) -> None:
        text = f"{line.text[: name.start]}\1{line.text[name.end :]}"
        self._read_limit(text)
        for part in title_parts(text):
            words = " ".join(_FILLER.sub("", part).replace("\1", "").split())
            if "\1" not in part and words and not lists_in(self.catalogue, part):
                self._take_title(line.where, part)
            elif words:
                self.placer.leave_out(line.where, self.quotes.text(part.replace("\1", "…")))

    def _read_title(self, line: TextLine, is_for_a_list: bool) -> None:
        """Read a line above the list's name. `is_for_a_list` if it may be that name, misspelt."""
        assert self.placer.army
        text = _LABEL.sub("", line.text)
        limit = self._read_limit(text) if re.search(POINTS, text, re.IGNORECASE) or is_for_a_list else None
        if limit:
            text = without_match(text, limit).replace("()", "").replace("[]", "").strip(" -–—:,")
        if is_filler(text):
            self.placer.leave_out(line.where, text)
        elif not (is_for_a_list and nearest(text, [self.placer.army.name])):
            self._take_title(line.where, text)

    def _take_title(self, where: str, text: str) -> None:
        is_talk = is_chatter(text) or text.endswith(":") or _ABOUT_THE_PLAYER.match(text) or not re.search(r"[^\d\W]|\0", text)
        title = self.quotes.text(text)
        if is_talk or "name" in self.file or len(title) > LONGEST_NAME:
            self.placer.leave_out(where, title)
        else:
            self.file["name"] = title

    def _read_limit(self, text: str) -> re.Match[str] | None:
        found = _find_limit(text)
        if found:
            self.file["limit"] = number(found[2])
            self.placer.reading.stated_total = number(found[1]) if found[1] else None
        return found

    def _without_player_details(self, lines: list[TextLine]) -> list[TextLine]:
        """Read the "Name:" and "Player:" lines that may follow the list's name, and return the others."""
        for index, line in enumerate(lines):
            label = _LABEL.match(line.text)
            if label and fold(label[1]) in ("name", "roster"):
                self._take_title(line.where, line.text[label.end() :])
            elif _ABOUT_THE_PLAYER.match(line.text):
                self.placer.leave_out(line.where, self.quotes.text(line.text))
            else:
                return lines[index:]
        return []
