"""Keeping right-to-left text, and the characters that override a direction, from upsetting the words around them."""

import re

_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")
# Hebrew, Arabic and the other scripts that run from right to left, and the invisible right-to-left mark.
_LETTER = "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
# From one such letter to the last that follows it on the line, with no Latin word between.
_PHRASE = re.compile(rf"{_LETTER}(?:(?:&#?\w{{1,8}};|[^A-Za-z\n&])*{_LETTER})?")
_NEEDS_CARE = re.compile(f"{_OVERRIDES.pattern}|{_LETTER}")


def without_overrides(text: str) -> str:
    return text if text.isascii() else _OVERRIDES.sub("", text)


def needs_isolating(text: str) -> bool:
    return bool(_NEEDS_CARE.search(text))


def isolated(text: str) -> str:
    """Return the text with no overrides, and with each right-to-left phrase between Unicode's isolating marks."""
    return _PHRASE.sub("\u2067\\g<0>\u2069", without_overrides(text))
