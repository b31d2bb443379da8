"""From pasted text to tidy lines, without what chats, forums and other builders put round a list."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from rosters.formats.placing import Placer
from rosters.formats.quoting import Quotes, quoted
from rosters.formats.typed.chatter import TIME, is_footer
from rosters.formats.typed.tables import Table
from rosters.formats.typed.words import POINTS
from rules.engine.roster import LONGEST_NAME, LONGEST_NOTE
from rules.engine.roster_file import UnreadableError

MOST_LINES = 20_000
LONGEST_LINE = LONGEST_NOTE * 8  # a note, with every character escaped
LONGEST_UNQUOTED = 5000
MOST_UNQUOTED = 100_000

_BULLET = re.compile(r"^(?:(?:[-*+>#|=_•◦▪‣·–—]+|\.(?= )|\d{1,3}[.)](?= )|\[[ xX•]?\]) ?)+")
_HASH_NUMBER = re.compile(r"^#(\d{1,3})[.:)]? ")
_SINGLE_QUOTED = re.compile(r"(?<![^\s(])['‘]([A-Z][^'‘’\0]{1,40})['’](?![^\s),:])")
_SPREADSHEET_NUMBER = re.compile(r"(?<![\w.])(?:\d(?:\.\d{1,9})?[Ee]\+0?\d|\d{1,7}\.00?)(?![\w.])")
_BOLD_AND_INVISIBLE = re.compile("\\*\\*|__|`|[\u200b\u200d\u200e\ufe0f\ufeff]")
_FORUM_TAG = re.compile(r"\[/?(?:[biu]|list|\*|size|color|quote|center|spoiler)(?:=[^\]]{0,40})?\]", re.IGNORECASE)
_THOUSANDS_COMMA = re.compile(rf"(?<![\d,])(\d{{1,3}}),(?=\d{{3}} ?{POINTS})", re.IGNORECASE)
_RULE = re.compile(r"[-=_*~+#`.:| –—]*")
_CLOSING_RULE = re.compile(r"(?: [-=_*~+#|]+|[=_*~#]+)$")
_STRUCK = re.compile(r"~~([^~]+)~~")
_DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4},? "
_SPEAKER = re.compile(
    rf"^(?:\[(?:{_DATE})?{TIME}(?:, {_DATE.removesuffix(',? ')})?\]|(?:{_DATE})?{TIME}(?: -)?) "
    rf"(?:[^:<>]{{1,40}}: |<[^<>]{{1,40}}> )?"
    rf"|^[^:]{{1,40}} (?:[-–—] )?(?:(?:today|yesterday) at |{_DATE}){TIME}$",
    re.IGNORECASE,
)
_STAMP_UNDER_A_NAME = re.compile(rf"(?:today|yesterday) at {TIME}", re.IGNORECASE)


@dataclass(frozen=True)
class TextLine:
    where: str
    text: str
    depth: int = 0  # greater for a line that is set under another, by indent or bullet


def lines_of(text: str) -> list[tuple[str, str]]:
    """Return the lines that are not blank, each with its place, such as "Line 3"."""
    all_lines = text.split("\n", MOST_LINES)
    if len(all_lines) > MOST_LINES:
        raise UnreadableError(f"The text has more than {MOST_LINES:,} lines.")
    lines = []
    for index, line in enumerate(all_lines, 1):
        if len(line) > LONGEST_LINE:
            raise UnreadableError(f"Line {index} has more than {LONGEST_LINE:,} characters.")
        if line.strip():
            lines.append((f"Line {index}", line))
    return lines


def prepared_lines(placer: Placer, quotes: Quotes, text: str) -> list[TextLine]:
    """Return the tidied lines, with quotations masked. Tell the player of any words that this removes."""
    lines: list[TextLine] = []
    length = 0
    table = None
    for where, raw in lines_of(text):
        masked = unicodedata.normalize("NFC", quotes.mask(raw))  # A letter and its accent may be saved apart.
        length += len(raw if table else masked)  # A table's cells are read although they are quoted.
        if length > MOST_UNQUOTED:
            raise UnreadableError(f"The text has more than {MOST_UNQUOTED:,} characters outside quotes.")
        plain = _SINGLE_QUOTED.sub(lambda name: quotes.mask(quoted(name[1])), _STRUCK.sub("", masked))
        plain = _SPREADSHEET_NUMBER.sub(_whole_number, plain)
        headed = Table.headed_by(plain, quotes)
        if headed:
            table = headed
            continue
        line = tidied(where, table.as_typed(placer, quotes, where, plain) if table else plain)
        if len(lines) == 1 and _STAMP_UNDER_A_NAME.fullmatch(line.text) and not placer.find("lists", lines[0].text):
            poster = lines.pop()
            placer.leave_out(poster.where, quotes.text(poster.text))
        struck = ", ".join(_STRUCK.findall(masked))
        if struck:
            placer.remark(f'{where}: "{quotes.text(struck)[:200]}" is struck out, so it is left out.')
        speaker = _SPEAKER.match(line.text)
        if speaker:
            placer.leave_out(where, quotes.text(speaker[0]))
            line = tidied(where, line.text[speaker.end() :])
        if is_footer(line.text):
            placer.leave_out(where, quotes.text(line.text))
        elif line.text:
            lines.append(line)
    return lines


def _whole_number(written: re.Match[str]) -> str:
    """Return "32" for a spreadsheet's "32.00" or "3.2E+01"."""
    value = Decimal(written[0])
    return str(int(value)) if value == int(value) else written[0]


def tidied(where: str, raw: str) -> TextLine:
    """Remove bullets, emphasis and odd spaces. A rule drawn across the page becomes empty."""
    if len(raw) > LONGEST_UNQUOTED + LONGEST_NAME:
        raise UnreadableError(f"{where} has more than {LONGEST_UNQUOTED:,} characters outside quotes.")
    plain = _FORUM_TAG.sub("", _BOLD_AND_INVISIBLE.sub("", raw.replace("[*]", "- ")))
    plain = "".join("•" if unicodedata.category(letter) in ("So", "Sk") else letter for letter in plain)
    indent = len(plain.expandtabs(4)) - len(plain.expandtabs(4).lstrip())
    cells = [" ".join(cell.split()) for cell in plain.split("\t") if cell.strip()]
    text = _THOUSANDS_COMMA.sub(r"\1", " | ".join(cells))
    text = _HASH_NUMBER.sub(r"\1. ", text)
    if _RULE.fullmatch(text):
        return TextLine(where, "")
    bullet = _BULLET.match(text)
    marks = bullet[0] if bullet else ""
    return TextLine(where, _CLOSING_RULE.sub("", text[len(marks) :]).rstrip("• "), indent + _depth_of(marks))


def _depth_of(bullets: str) -> int:
    if bullets.startswith("#"):
        return -1
    return sum(1 if bullet[0].isdecimal() else 2 for bullet in bullets.split())
