"""The small phrases of a typed list: counts, prices, levels and raises."""

import re

from rosters.formats.placing import FileData
from rules.engine.names import fold
from rules.engine.roster import LONGEST_NAME

POINTS = r"(?:pts?|points?)\.?"
_PRICE = re.compile(
    rf"(?:[\[(] ?(\d{{1,12}}) ?(?:{POINTS})? ?[\])]|(?<![\w\0])(\d{{1,12}}) ?{POINTS}|(?<=[-–—=] )(\d{{1,12}}))$",
    re.IGNORECASE,
)
_COUNT = re.compile(r"^(\d{1,9}) ?(?:[x×] |× ?| |x(?=[^\W\d]))|(?: [x×] ?| ?\([x×] ?)(\d{1,9})\)?$", re.IGNORECASE)
AND = re.compile(r"(?:^| )(?:and|&|\+|with|w/) ", re.IGNORECASE)
LEVEL = r"(?:level|lvl|lv)\.? ?(-?\d{1,7})"
_CHANGE = re.compile(r"(?P<by>[-+−]\d{1,7}) ?(?P<stat>[^\W\d][\w ]*)|(?P<stat2>[^\W\d][\w ]*?) ?(?P<by2>[-+−]\d{1,7})")
_PART = re.compile(r"(?:\([^()]*\)|\[[^\[\]]*\]|[^,;])+")
_TOTAL = re.compile(
    r"(?:grand )?total(?: points| pts| cost)?[ :=|–—]*(?:- )?(-?\d{1,12})(?: ?(?:/|of) ?(\d{1,7}))? ?"
    rf"(?:{POINTS}|selections?|levels?)?(?:, (?:legal|\d+ problems?))?",
    re.IGNORECASE,
)
_SUMMARY = re.compile(rf"(?:total:? )?\d{{1,3}} models[ ,/|–—-]+(\d{{1,7}}) ?{POINTS}", re.IGNORECASE)
_BARE_POINTS = re.compile(
    rf"(?:({POINTS}|(?:points? )?limit) ?:? ?|= ?)?[\[(]?(?:(\d{{1,7}}) ?(?:/|of) ?)?"
    rf"(\d{{1,7}}) ?({POINTS})?[\])]?( total)?",
    re.IGNORECASE,
)
_SECTION = re.compile(
    r"(?:(?:hq|troops?|elites?|fast attack|heavy support|leaders?|operatives?|specialists?|characters?"
    r"|heroes|core|special|rare|battleline|infantry|(?:dedicated )?transports?|vehicles?"
    r"|units?|squads?|packs?|models?|members?|others?|command"
    r"|qty|quantity|count|no|name|type|wargear|weapons?|loadout|cost|pts|points)\b[\s\d|:,.()\[\]–—-]*)+",
    re.IGNORECASE,
)
BRACKETED = re.compile(r"(.+?) ?\(([^()]+)\)")


def number(digits: str) -> int:
    return int(digits.replace("−", "-"))


def total_and_limit(line: str, is_below_members: bool) -> tuple[str | None, str | None] | None:
    """Return the total and the limit that the line states, or None if it is not a line of figures."""
    summary = _SUMMARY.fullmatch(line)
    if summary and is_below_members:
        return summary[1], None
    total = _TOTAL.fullmatch(line)
    if total:
        return total[1], total[2]
    bare = _BARE_POINTS.fullmatch(line)
    if not bare:
        return None
    label, spent, figure, unit, says_total = bare.groups()
    if not (label or unit or says_total) and (is_year(number(figure)) or number(figure) < (50 if spent else 21)):
        return None  # a date, or a count
    # One figure is the limit above the members, and their total below.
    if not spent and (is_below_members or says_total) and "limit" not in line.lower():
        return figure, None
    return spent, figure


def is_year(figure: int) -> bool:
    return 1900 < figure < 2100


def is_section(text: str) -> bool:
    """Tell whether the text is only a heading, such as "Troops (70 pts)", or the heads of a table's columns."""
    return len(text) <= LONGEST_NAME and bool(_SECTION.fullmatch(re.sub(r"(?<=\d)(?=p)", " ", text)))


def without_points(text: str) -> tuple[str, int | None]:
    """Return the text without the price at its end, and that price if there is one."""
    text = text.strip()
    found = _PRICE.search(text)
    if not found:
        return text, None
    return text[: found.start()].rstrip(" -–—=,:"), number(found[1] or found[2] or found[3])


def without_count(text: str) -> tuple[str, int]:
    """Return the text without a count such as "3x", and that count, which is 1 by default."""
    found = _COUNT.search(text)
    if not found:
        return text, 1
    return without_match(text, found).strip(), number(found[1] or found[2])


def without_match(text: str, match: re.Match[str]) -> str:
    return text[: match.start()] + text[match.end() :]


def bare_name(text: str) -> str:
    """Return the text without its count and its price."""
    unpriced, _ = without_points(text)
    name, _ = without_count(unpriced)
    return name


def parts_of(text: str) -> list[str]:
    """Split the text at the commas and semicolons that are outside brackets."""
    return [part.strip() for part in _PART.findall(text) if part.strip()]


def first_part(text: str) -> str:
    parts = parts_of(text)
    return parts[0] if parts else ""


def modifies(fields: FileData, word: str) -> bool:
    """Set the member's level, command or upgrade if the word gives one, and return whether it did."""
    level = re.fullmatch(LEVEL, word, re.IGNORECASE)
    if level:
        fields["level"] = number(level[1])
    elif fold(word) in ("general", "subcommander"):
        fields["command"] = fold(word)
    elif fold(word) == "upgraded":
        fields["upgraded"] = True
    else:
        return False
    return True


def add_change(stats: dict[str, int], text: str) -> bool:
    """Add a change such as "+1 WS" to `stats`, and return whether the text was one."""
    if len(text) > 50:
        return False
    found = _CHANGE.fullmatch(text)
    if not found:
        return False
    stat = found["stat"] or found["stat2"]
    stats[stat] = stats.get(stat, 0) + number(found["by"] or found["by2"])
    return True
