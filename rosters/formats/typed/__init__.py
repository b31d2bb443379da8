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
from rosters.formats.typed.words import POINTS, number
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
_BOLD_AND_INVISIBLE = re.compile("\\*\\*|__|[\u200b\ufeff]")
_FORUM_TAG = re.compile(r"\[/?[biu]\]", re.IGNORECASE)
_THOUSANDS_COMMA = re.compile(rf"(?<![\d,])(\d{{1,3}}),(?=\d{{3}} ?{POINTS})", re.IGNORECASE)
_RULE = re.compile(r"[-=_*~+#`. –—]*")
_STRUCK = re.compile(r"~~([^~]+)~~")


def lines_of(text: str) -> list[TypedLine]:
    """Return the lines that are not blank, each with its place, such as "Line 3"."""
    all_lines = text.split("\n")
    if len(all_lines) > MOST_LINES:
        raise UnreadableError(f"The text has more than {MOST_LINES:,} lines.")
    lines = []
    for index, line in enumerate(all_lines, 1):
        if len(line) > LONGEST_LINE:
            raise UnreadableError(f"Line {index} has more than {LONGEST_LINE:,} characters.")
        if line.strip():
            lines.append((f"Line {index}", line))
    return lines


def read(catalogue: Catalogue, text: str, answers: Mapping[str, str], prefix: str) -> Reading:
    """Read a typed list: its heading first, and then its members and totals."""
    placer = Placer(catalogue, "a text list", answers, prefix)
    quotes = Quotes()
    lines = _prepared_lines(placer, quotes, text)
    reader = MemberReader(placer, quotes)
    file: FileData = {"members": reader.members}
    body = read_header(placer, reader, lines, file)
    if placer.army is None:
        return placer.reading
    for where, line in body:
        figures = _total_and_limit(line, is_below_members=bool(reader.members))
        if figures:
            _record_figures(placer, where, file, *figures)
        else:
            reader.read(where, line)
        if len(reader.members) > MOST_MEMBERS:
            raise UnreadableError(f"{where}: a roster may have {MOST_MEMBERS} members at most.")
    stated = placer.reading.stated_points
    if placer.reading.stated_total is None and stated and len(stated) == len(reader.members):
        placer.reading.stated_total = sum(stated.values())
    return placer.finish(file | {"equipment": reader.team["items"]})


def _prepared_lines(placer: Placer, quotes: Quotes, text: str) -> list[TypedLine]:
    """Return the tidied lines, with quotations masked and anything struck out removed."""
    lines = []
    length = 0
    for where, line in lines_of(text):
        masked = quotes.mask(line)
        length += len(masked)
        if length > MOST_UNQUOTED:
            raise UnreadableError(f"The text has more than {MOST_UNQUOTED:,} characters outside quotes.")
        tidy = _tidied(where, _STRUCK.sub("", masked))
        if tidy:
            lines.append((where, tidy))
        struck = ", ".join(_STRUCK.findall(masked))
        if struck:
            placer.reading.remarks.append(f'{where}: "{quotes.text(struck)[:200]}" is struck out, so it is left out.')
    return lines


def _total_and_limit(line: str, is_below_members: bool) -> tuple[str | None, str | None] | None:
    """Return the total and the limit that the line states, or None if it is not a line of figures."""
    total = _TOTAL.fullmatch(line)
    if total:
        return total[1], total[2]
    bare = _BARE_POINTS.fullmatch(line)
    if not bare:
        return None
    # One figure is the limit above the members, and their total below.
    if not bare[1] and is_below_members and "limit" not in line.lower():
        return bare[2], None
    return bare[1], bare[2]


def _record_figures(placer: Placer, where: str, file: FileData, total: str | None, limit: str | None) -> None:
    if total:
        placer.reading.stated_total = number(total)
    if not limit:
        return
    if "limit" not in file:
        file["limit"] = number(limit)
    elif file["limit"] != number(limit):
        placer.ask(where, limit, LIMIT)


def _tidied(where: str, line: str) -> str:
    """Remove bullets, emphasis and odd spaces. A rule drawn across the page becomes empty."""
    if len(line) > LONGEST_UNQUOTED + LONGEST_NAME:
        raise UnreadableError(f"{where} has more than {LONGEST_UNQUOTED:,} characters outside quotes.")
    line = " ".join(_BOLD_AND_INVISIBLE.sub("", line).split())
    line = _FORUM_TAG.sub("", line)
    line = _THOUSANDS_COMMA.sub(r"\1", line)
    if _RULE.fullmatch(line):
        return ""
    return _BULLET.sub("", line).removesuffix(" ++")


def opens_with_a_list(catalogue: Catalogue, text: str) -> bool:
    """Return whether the first line is a list's name, with at most a limit beside it."""
    where, first = lines_of(text)[0]
    parts = title_parts(_tidied(where, first))
    return len(parts) == 1 and bool(look_up(catalogue, "lists", parts[0]))
