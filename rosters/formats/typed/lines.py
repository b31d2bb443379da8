"""From pasted text to tidy lines, without what chats, forums and other builders put round a list."""

import re
import unicodedata
from dataclasses import dataclass

from rosters.formats.placing import Placer
from rosters.formats.quoting import Quotes
from rosters.formats.typed.words import POINTS
from rules.engine.roster import LONGEST_NAME, LONGEST_NOTE
from rules.engine.roster_file import UnreadableError

MOST_LINES = 20_000
LONGEST_LINE = LONGEST_NOTE * 8  # a note, with every character escaped
LONGEST_UNQUOTED = 5000
MOST_UNQUOTED = 100_000

_BULLET = re.compile(r"^(?:(?:[-*+>#|=_•◦▪‣·–—]+|\.(?= )|\d{1,3}[.)](?= )) ?)+")
_BOLD_AND_INVISIBLE = re.compile("\\*\\*|__|`|[\u200b\u200d\u200e\ufe0f\ufeff]")
_FORUM_TAG = re.compile(r"\[/?(?:[biu]|list|\*|size|color|quote|center|spoiler)(?:=[^\]]{0,40})?\]", re.IGNORECASE)
_THOUSANDS_COMMA = re.compile(rf"(?<![\d,])(\d{{1,3}}),(?=\d{{3}} ?{POINTS})", re.IGNORECASE)
_RULE = re.compile(r"[-=_*~+#`.:| –—]*")
_CLOSING_RULE = re.compile(r"(?: [-=_*~+#|]+|[=_*~#]+)$")
_STRUCK = re.compile(r"~~([^~]+)~~")
_TIME = r"\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?"
_DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4},? "
_SPEAKER = re.compile(
    rf"^(?:\[(?:{_DATE})?{_TIME}(?:, {_DATE.removesuffix(',? ')})?\]|(?:{_DATE})?{_TIME}(?: -)?) "
    rf"(?:[^:<>]{{1,40}}: |<[^<>]{{1,40}}> )?"
    rf"|^[^:]{{1,40}} (?:[-–—] )?(?:(?:today|yesterday) at |{_DATE}){_TIME}$",
    re.IGNORECASE,
)
_FOOTER = re.compile(
    r"(?:https?://|www\.)\S+$|(?:created|exported|generated|made|built|sent) (?:with|by|using|from) ", re.IGNORECASE
)
_CHATTER = re.compile(
    r"(?:hi|hiya|hey|hello|howdy|yo|ok|okay|so|right|greetings|dear|good (?:morning|afternoon|evening|luck)"
    r"|morning|evening"
    r"|here|heres|this is|these are|below|attached|i|im|ive|ill|my|what|any|please|let me"
    r"|see you|thanks|thank you|cheers"
    r"|thoughts|feedback|regards)\b|.*\?$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class TextLine:
    where: str
    text: str
    depth: int = 0  # greater for a line that is set under another, by indent or bullet


def lines_of(text: str) -> list[tuple[str, str]]:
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


def prepared_lines(placer: Placer, quotes: Quotes, text: str) -> list[TextLine]:
    """Return the tidied lines, with quotations masked. Tell the player of any words that this removes."""
    lines = []
    length = 0
    for where, raw in lines_of(text):
        masked = quotes.mask(raw)
        length += len(masked)
        if length > MOST_UNQUOTED:
            raise UnreadableError(f"The text has more than {MOST_UNQUOTED:,} characters outside quotes.")
        line = tidied(where, _STRUCK.sub("", masked))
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


def tidied(where: str, raw: str) -> TextLine:
    """Remove bullets, emphasis and odd spaces. A rule drawn across the page becomes empty."""
    if len(raw) > LONGEST_UNQUOTED + LONGEST_NAME:
        raise UnreadableError(f"{where} has more than {LONGEST_UNQUOTED:,} characters outside quotes.")
    plain = _FORUM_TAG.sub("", _BOLD_AND_INVISIBLE.sub("", raw.replace("[*]", "- ")))
    plain = "".join("•" if unicodedata.category(letter) in ("So", "Sk") else letter for letter in plain)
    indent = len(plain.expandtabs(4)) - len(plain.expandtabs(4).lstrip())
    cells = [" ".join(cell.split()) for cell in plain.split("\t") if cell.strip()]
    text = _THOUSANDS_COMMA.sub(r"\1", " | ".join(cells))
    if _RULE.fullmatch(text):
        return TextLine(where, "")
    bullet = _BULLET.match(text)
    marks = bullet[0] if bullet else ""
    return TextLine(where, _CLOSING_RULE.sub("", text[len(marks) :]).rstrip("• "), indent + _depth_of(marks))


def _depth_of(bullets: str) -> int:
    if bullets.startswith("#"):
        return -1
    return sum(1 if bullet[0].isdecimal() else 2 for bullet in bullets.split())


def is_footer(text: str) -> bool:
    """Tell whether the words are an address, or say which program made the list."""
    return bool(_FOOTER.match(text))


def is_chatter(text: str) -> bool:
    """Tell whether the words are a greeting, a question or a farewell."""
    return bool(_CHATTER.match(re.sub("['’]", "", text)))
