"""The first lines of a typed list, which give its list, its name and its limit."""

import re

from rosters.formats.placing import FileData, Placer, look_up
from rosters.formats.typed.members import MemberReader
from rosters.formats.typed.words import (
    POINTS,
    number,
    without_points,
)
from rules.engine.entries import NamedEntry
from rules.engine.names import fold, nearest
from rules.engine.roster import LONGEST_NAME, MOST_MEMBERS
from rules.engine.roster_file import UnreadableError
from rules.engine.wording import listed

HEADER_LINES = 5

TypedLine = tuple[str, str]  # where it is, and what it says

FIGURES = r"(?:(\d{1,7}) ?(?:/|of) ?)?(\d{1,7})"
# A number is a limit if it says "points", or stands last. Any other is part of a name.
_LIMIT = re.compile(rf"(?<![\w\0]){FIGURES}(?: ?{POINTS}(?![\w\0])|(?=[\])]?$))", re.IGNORECASE)
_LABEL = re.compile(r"^(?:list|army|faction|team|name) ?: ?", re.IGNORECASE)


def title_parts(line: str) -> list[str]:
    """What a heading says besides its limit."""
    if limit := _limit_in(line):
        line = line[: limit.start()] + line[limit.end() :]
    parts = re.split(r"(?:^| )[-–—|](?: |$)|[:,()\[\]]", _LABEL.sub("", line))
    return [part.strip() for part in parts if part.strip()]


def _limit_in(line: str) -> re.Match[str] | None:
    """One that says "points" before one that does not. A small number after a word is a name's, as in "Company 9"."""
    limits = (found for found in _LIMIT.finditer(line) if not re.search(r"\w [1-4]?\d$", line[: found.end()]))
    return min(limits, key=lambda found: found[0][-1].isdigit(), default=None)


def read_header(placer: Placer, members: MemberReader, lines: list[TypedLine], file: FileData) -> list[TypedLine]:
    """Finds the list, with the name and limit that stand by it, and gives back the other lines."""
    quotes = members.quotes
    for index, (where, line) in enumerate(lines[:HEADER_LINES]):
        parts = title_parts(line)
        named = [(part, entry) for part in parts if (entry := look_up(placer.catalogue, "lists", part))]
        # Of "Iron Warriors (Chaos Space Marines)", the list is the one that is not also a model.
        named.sort(key=lambda pair: not placer.find("models", pair[0]))
        early = [each for each in lines[:index] if members.model_in(each[1])]
        if named and not _is_member(members, line, *named[-1], follows_one=bool(early)):
            part, entry = named[-1]
            placer.army = placer.catalogue.army(entry.key)
            titles = [(at, _LABEL.sub("", title)) for at, title in lines[:index] if (at, title) not in early]
            titles += [(where, other) for other in parts if other is not part]
            if titles:
                file["name"] = quotes.text(titles[0][1])
            _read_limit(placer, line, file)
            return [*titles[1:], *early, *lines[index + 1 :]]
    return _ask_for_list(placer, members, lines, file)


def _is_member(members: MemberReader, line: str, part: str, entry: NamedEntry, follows_one: bool) -> bool:
    """A list may be named for its models. In the singular, or with a count or wargear, the line is one of them."""
    singular = fold(part) not in map(fold, (entry.name, *entry.aliases))
    detailed = re.match(r"\d", line) or re.search(r": ?\D", _LABEL.sub("", line))
    return bool(members.model_in(line) and (follows_one or singular or detailed))


def _read_limit(placer: Placer, line: str, file: FileData) -> None:
    if found := _limit_in(line):
        file["limit"] = number(found[2])
        placer.reading.stated_total = number(found[1]) if found[1] else None


def _ask_for_list(placer: Placer, members: MemberReader, lines: list[TypedLine], file: FileData) -> list[TypedLine]:
    if not lines:
        raise UnreadableError("There is no roster in this text.")
    catalogue, (where, first) = placer.catalogue, lines[0]
    headed = not members.model_in(first)
    # The publisher's app gives the faction on a later line, as "Faction | Formation".
    title = next((line for _, line in lines[:HEADER_LINES] if " | " in line), first).split(" | ")[0]
    title = members.quotes.text(without_points(_LIMIT.sub("", title))[0]).replace("()", "")
    title = title.strip(" -–—:")[:LONGEST_NAME]
    models = {model.key for _, line in lines[: MOST_MEMBERS * 2] if (model := members.model_in(line))}
    if not models:
        games = listed(book.game for book in catalogue.books)
        raise UnreadableError(f'This site has no list called "{title}", and none of its models. It has {games}.')
    fitting = [army.name for army in catalogue.armies if models <= army.models.keys()]
    likely = nearest(title, (army.name for army in catalogue.armies)) if headed else []
    choices = dict.fromkeys([*likely, *fitting] or (army.name for army in catalogue.armies))
    answer = placer.ask(where, title if headed else members.quotes.text(first), "the name of a list", choices)
    if entry := look_up(catalogue, "lists", answer):
        placer.army = catalogue.army(entry.key)
        if headed:
            _read_limit(placer, first, file)
            file.update({} if likely else {"name": title})
    return lines[headed:]
