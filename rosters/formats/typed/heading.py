"""The first lines of a typed list, which give its list, its name and its limit."""

import re

from rosters.formats.placing import FileData, Placer, look_up
from rosters.formats.typed.members import MemberReader
from rosters.formats.typed.words import POINTS, number, without_match, without_points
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
_NUMBERED_NAME = re.compile(r"\w [1-4]?\d$")  # a small number after a word, as in "Company 9"
_SEPARATOR = re.compile(r"(?:^| )[-–—|](?: |$)|[:,()\[\]]")
_LABEL = re.compile(r"^(?:list|army|faction|team|name) ?: ?", re.IGNORECASE)


def title_parts(line: str) -> list[str]:
    """Split a heading into its names, leaving out its limit."""
    limit = _find_limit(line)
    if limit:
        line = without_match(line, limit)
    parts = _SEPARATOR.split(_LABEL.sub("", line))
    return [part.strip() for part in parts if part.strip()]


def _find_limit(line: str) -> re.Match[str] | None:
    """Return the limit in a heading, preferring a number that says "points" to a bare one."""
    bare = None
    for found in _LIMIT.finditer(line):
        if _NUMBERED_NAME.search(line[: found.end()]):
            continue
        if not found[0][-1].isdigit():
            return found
        bare = bare or found
    return bare


def read_header(placer: Placer, members: MemberReader, lines: list[TypedLine], file: FileData) -> list[TypedLine]:
    """Find the list, put the roster's name and limit in `file`, and return the other lines."""
    for index, (where, line) in enumerate(lines[:HEADER_LINES]):
        parts = title_parts(line)
        named = _find_list(placer, parts)
        if not named:
            continue
        list_name, entry = named
        titles, member_lines = _split_titles(members, lines[:index])
        if _is_member(members, line, list_name, entry, follows_one=bool(member_lines)):
            continue
        placer.army = placer.catalogue.army(entry.key)
        titles += [(where, part) for part in parts if part is not list_name]
        if titles:
            _, title = titles.pop(0)
            file["name"] = members.quotes.text(title)
        _read_limit(placer, line, file)
        return [*titles, *member_lines, *lines[index + 1 :]]
    return _ask_for_list(placer, members, lines, file)


def _find_list(placer: Placer, parts: list[str]) -> tuple[str, NamedEntry] | None:
    """Return the last part of a heading that names a list, and that list."""
    also_a_model = None
    for part in reversed(parts):
        entry = look_up(placer.catalogue, "lists", part)
        if not entry:
            continue
        # Of "Iron Warriors (Chaos Space Marines)", the list is the one that is not also a model.
        if not placer.find("models", part):
            return part, entry
        also_a_model = also_a_model or (part, entry)
    return also_a_model


def _split_titles(members: MemberReader, lines: list[TypedLine]) -> tuple[list[TypedLine], list[TypedLine]]:
    """Sort the lines above the list's name into titles and members."""
    titles = []
    member_lines = []
    for where, line in lines:
        if members.model_in(line):
            member_lines.append((where, line))
        else:
            titles.append((where, _LABEL.sub("", line)))
    return titles, member_lines


def _is_member(members: MemberReader, line: str, list_name: str, entry: NamedEntry, follows_one: bool) -> bool:
    """Return whether a line that seems to name a list is a member, since a list may be named for its models."""
    is_singular = fold(list_name) not in map(fold, (entry.name, *entry.aliases))
    has_count = re.match(r"\d", line)
    has_wargear = re.search(r": ?\D", _LABEL.sub("", line))
    return bool(members.model_in(line) and (follows_one or is_singular or has_count or has_wargear))


def _read_limit(placer: Placer, line: str, file: FileData) -> None:
    found = _find_limit(line)
    if found:
        file["limit"] = number(found[2])
        placer.reading.stated_total = number(found[1]) if found[1] else None


def _ask_for_list(placer: Placer, members: MemberReader, lines: list[TypedLine], file: FileData) -> list[TypedLine]:
    """Ask which list a text is for when it names none, and return the lines below its heading."""
    if not lines:
        raise UnreadableError("There is no roster in this text.")
    catalogue = placer.catalogue
    where, first = lines[0]
    has_heading = not members.model_in(first)
    title = _guess_title(members, lines)
    models = _model_keys(members, lines[: MOST_MEMBERS * 2])
    if not models:
        games = listed(book.game for book in catalogue.games)
        raise UnreadableError(f'This site has no list called "{title}", and none of its models. It has {games}.')
    all_lists = [army.name for army in catalogue.armies]
    fitting = [army.name for army in catalogue.armies if models <= army.models.keys()]
    similar = nearest(title, all_lists) if has_heading else []
    choices = dict.fromkeys([*similar, *fitting] or all_lists)
    asked_about = title if has_heading else members.quotes.text(first)
    answer = placer.ask(where, asked_about, "the name of a list", choices)
    entry = look_up(catalogue, "lists", answer)
    if entry:
        placer.army = catalogue.army(entry.key)
    if entry and has_heading:
        _read_limit(placer, first, file)
        if not similar:  # Then it is the roster's name, and not a list's misspelt.
            file["name"] = title
    return lines[1:] if has_heading else lines


def _guess_title(members: MemberReader, lines: list[TypedLine]) -> str:
    """Return the words that most likely stand for the list's name."""
    _, title = lines[0]
    for _, line in lines[:HEADER_LINES]:
        if " | " in line:  # The publisher's app gives the faction on a later line, as "Faction | Formation".
            title = line.split(" | ")[0]
            break
    title, _ = without_points(_LIMIT.sub("", title))
    title = members.quotes.text(title).replace("()", "")
    return title.strip(" -–—:")[:LONGEST_NAME]


def _model_keys(members: MemberReader, lines: list[TypedLine]) -> set[str]:
    keys = set()
    for _, line in lines:
        model = members.model_in(line)
        if model:
            keys.add(model.key)
    return keys
