"""A list as a person types it. Our own text export is one of these."""

import re
from collections.abc import Mapping

from rosters.formats.placing import LIMIT, FileData, Placer, Reading, look_up
from rosters.formats.quoting import Quotes
from rosters.formats.typed.heading import FIGURES, TypedLine, read_header, title_parts
from rosters.formats.typed.members import MemberReader
from rosters.formats.typed.words import AND as AND
from rosters.formats.typed.words import BRACKETED as BRACKETED
from rosters.formats.typed.words import LEVEL as LEVEL
from rosters.formats.typed.words import (
    POINTS,
    number,
)
from rosters.formats.typed.words import add_change as add_change
from rosters.formats.typed.words import modifies as modifies
from rosters.formats.typed.words import parts_of as parts_of
from rosters.formats.typed.words import without_count as without_count
from rosters.formats.typed.words import without_points as without_points
from rules.engine.catalogue import Catalogue
from rules.engine.entries import NamedEntry as NamedEntry
from rules.engine.names import fold as fold
from rules.engine.names import nearest as nearest
from rules.engine.roster import LONGEST_NAME, LONGEST_NOTE, MOST_MEMBERS
from rules.engine.roster_file import UnreadableError
from rules.engine.wording import listed as listed

MOST_LINES = 20_000
LONGEST_LINE = LONGEST_NOTE * 8  # a note, with every character escaped
LONGEST_UNQUOTED = 5000
MOST_UNQUOTED = 100_000

_BULLET = re.compile(r"^(?:(?:[-*+>#•◦▪‣·–—]+|\d{1,3}[.)](?= )) ?)+")
_TOTAL = re.compile(
    r"total(?: points| pts| cost)?[ :=–—]*(?:- )?(-?\d{1,12})(?: ?(?:/|of) ?(\d{1,7}))? ?"
    rf"(?:{POINTS}|selections?|levels?)?(?:, (?:legal|\d+ problems?))?",
    re.IGNORECASE,
)
_BARE_POINTS = re.compile(
    rf"(?:(?:{POINTS}|(?:points? )?limit) ?:? ?)?[\[(]?{FIGURES} ?(?:{POINTS})?[\])]?", re.IGNORECASE
)
_STRUCK = re.compile(r"~~([^~]+)~~")


def lines_of(text: str) -> list[TypedLine]:
    lines = text.split("\n")
    if len(lines) > MOST_LINES:
        raise UnreadableError(f"The text has more than {MOST_LINES:,} lines.")
    if long := next((index for index, line in enumerate(lines, 1) if len(line) > LONGEST_LINE), None):
        raise UnreadableError(f"Line {long} has more than {LONGEST_LINE:,} characters.")
    return [(f"Line {index}", line) for index, line in enumerate(lines, 1) if line.strip()]


def read(catalogue: Catalogue, text: str, answers: Mapping[str, str], prefix: str) -> Reading:
    placer, quotes = Placer(catalogue, "a text list", answers, prefix), Quotes()
    lines, length = [], 0
    for where, line in lines_of(text):
        masked = quotes.mask(line)
        if (length := length + len(masked)) > MOST_UNQUOTED:
            raise UnreadableError(f"The text has more than {MOST_UNQUOTED:,} characters outside quotes.")
        if tidy := _tidied(where, _STRUCK.sub("", masked)):
            lines.append((where, tidy))
        if struck := ", ".join(_STRUCK.findall(masked)):
            placer.reading.remarks.append(f'{where}: "{quotes.text(struck)[:200]}" is struck out, so it is left out.')
    members = MemberReader(placer, quotes)
    file: FileData = {"members": members.members}
    body = read_header(placer, members, lines, file)
    if placer.army is None:
        return placer.reading
    for where, line in body:
        if total := _TOTAL.fullmatch(line):
            _read_figures(placer, where, file, total[1], total[2])
        elif bare := _BARE_POINTS.fullmatch(line):
            # One figure is the limit above the members, and their total below.
            is_limit = bare[1] or not members.members or "limit" in line.lower()
            _read_figures(placer, where, file, *((bare[1], bare[2]) if is_limit else (bare[2], None)))
        else:
            members.read(where, line)
        if len(members.members) > MOST_MEMBERS:
            raise UnreadableError(f"{where}: a roster may have {MOST_MEMBERS} members at most.")
    stated = placer.reading.stated_points
    if placer.reading.stated_total is None and stated and len(stated) == len(members.members):
        placer.reading.stated_total = sum(stated.values())
    return placer.finish(file | {"equipment": members.team["items"]})


def _read_figures(placer: Placer, where: str, file: FileData, total: str | None, limit: str | None) -> None:
    if total:
        placer.reading.stated_total = number(total)
    if limit and file.setdefault("limit", number(limit)) != number(limit):
        placer.ask(where, limit, LIMIT)


def _tidied(where: str, line: str) -> str:
    """Without bullets, emphasis and odd spaces. Nothing is left of a rule drawn across the page."""
    if len(line) > LONGEST_UNQUOTED + LONGEST_NAME:
        raise UnreadableError(f"{where} has more than {LONGEST_UNQUOTED:,} characters outside quotes.")
    line = " ".join(re.sub("\\*\\*|__|[\u200b\ufeff]", "", line).split())
    line = re.sub(rf"(?i)(?<![\d,])(\d{{1,3}}),(?=\d{{3}} ?{POINTS})", r"\1", re.sub(r"(?i)\[/?[biu]\]", "", line))
    return "" if re.fullmatch(r"[-=_*~+#`. –—]*", line) else _BULLET.sub("", line).removesuffix(" ++")


def opens_with_a_list(catalogue: Catalogue, text: str) -> bool:
    where, first = lines_of(text)[0]
    parts = title_parts(_tidied(where, first))
    return len(parts) == 1 and bool(look_up(catalogue, "lists", parts[0]))
