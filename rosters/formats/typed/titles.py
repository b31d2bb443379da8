"""The parts of a heading: its label, its names and its limit."""

import re

from rosters.formats.typed.words import POINTS, is_year, number, without_match

# A number is a limit if it says "points", or stands last. Any other is part of a name.
LIMIT = re.compile(
    rf"(?<![\w\0/.-])(?:(\d{{1,7}}) ?(?:/|of) ?)?(\d{{1,7}})(?:[ -]?{POINTS}(?![\w\0])|(?=[\])]?:?$))", re.IGNORECASE
)
_SEPARATOR = re.compile(r"(?:^| )[-–—|•](?: |$)|[:,()\[\]]")
_NUMBERED_THING = re.compile(r"(?:\b(?:game|round|week|day|part|version|company|no)\.? |#)$", re.IGNORECASE)
LABEL = re.compile(r"^(list|army|faction(?: keyword)?|(?:kill )?team|warband|roster|name) ?: ?", re.IGNORECASE)
FILLER = re.compile(
    r"\b(?:kill ?team|kt24|kt|warband|army|list|roster|force|skirmish|battles?|40k|2024|my|the|a"
    r"|(?:3rd|4th|third|fourth) ed(?:ition)?)\b",
    re.IGNORECASE,
)


def is_filler(text: str) -> bool:
    """Tell whether the words only say what a roster is, as "Kill Team list" does."""
    return not FILLER.sub("", text).strip()


def title_parts(line: str) -> list[str]:
    """Split a heading into its names, leaving out its limit."""
    limit = find_limit(line)
    if limit:
        line = without_match(line, limit)
    parts = _SEPARATOR.split(LABEL.sub("", line))
    return [part.strip() for part in parts if part.strip()]


def find_limit(line: str) -> re.Match[str] | None:
    """Return the limit in a heading: a number that says "points", or else a round one that is no year."""
    bare = None
    for found in LIMIT.finditer(line):
        figure = number(found[2])
        if not found[0][-1].isdigit():
            return found
        is_numbered = _NUMBERED_THING.search(line[: found.start()])
        if figure >= 50 and figure % 5 == 0 and not is_year(figure) and not is_numbered:
            bare = bare or found
    return bare
