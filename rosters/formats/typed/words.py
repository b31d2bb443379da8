"""The small phrases of a typed list: counts, prices, levels and raises."""

import re

from rosters.formats.placing import FileData
from rules.engine.names import fold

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
BRACKETED = re.compile(r"(.+?) ?\(([^()]+)\)")


def number(digits: str) -> int:
    return int(digits.replace("−", "-"))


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
