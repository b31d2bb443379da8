"""The members in reserve, which come last in a typed list, under a heading of their own."""

from dataclasses import replace

from rosters.formats.placing import FileData, Placer
from rosters.formats.quoting import Quotes
from rosters.formats.typed.choosing import members_of
from rosters.formats.typed.lines import TextLine
from rosters.formats.typed.members import MemberReader
from rosters.formats.typed.words import total_and_limit

RESERVES_HEADING = "Kept in reserve:"
_ENDS_THE_RESERVES = ("equipment", "team equipment")


def split_off_reserves(lines: list[TextLine]) -> tuple[list[TextLine], list[TextLine]]:
    """Return the roster's own lines, and those from the heading down to any total or team equipment."""
    own: list[TextLine] = []
    reserves: list[TextLine] = []
    section = own
    for line in lines:
        text = line.text.casefold()
        if text == RESERVES_HEADING.casefold():
            section = reserves
            continue
        if section is reserves and (
            text.startswith(_ENDS_THE_RESERVES) or total_and_limit(line.text, is_below_members=True)
        ):
            section = own
        section.append(line)
    return own, reserves


def reserves_of(placer: Placer, quotes: Quotes, lines: list[TextLine]) -> list[FileData]:
    """Return the roster file's reserves. Their prices are no part of the total that the text states."""
    if not lines:
        return []
    reader = MemberReader(placer, quotes)
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        reader.read(line, following)
    reading = placer.reading
    placer.reading = replace(reading, stated_total=None, stated_points={})  # It shares the questions and remarks.
    reserves = members_of(placer, reader.entries)
    placer.reading = reading
    return reserves
