"""Keeping right-to-left text, and the characters that override a direction, from upsetting the words around them."""

import re

_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")
# Hebrew, Arabic and the other scripts that run from right to left, and the invisible right-to-left mark.
_LETTER = "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_BETWEEN = r"(?:&#?\w{1,8};|[^A-Za-z\n&])"
# From one such letter to the last that follows it on the line, with no Latin word between. A bracket may close it.
_PHRASE = re.compile(rf"(?P<phrase>{_LETTER}(?:{_BETWEEN}*{_LETTER})?)(?P<closing>[\d .!?]{{0,10}}\))?")
_NEEDS_CARE = re.compile(f"{_OVERRIDES.pattern}|{_LETTER}")
# What a form would send back, or a script would read, is left exactly as it is.
_MARKUP = re.compile(r"(<textarea\b.*?</textarea>|<script\b.*?</script>|<[^>]*>)", re.DOTALL)


def without_overrides(text: str) -> str:
    return text if text.isascii() else _OVERRIDES.sub("", text)


def needs_isolating(text: str) -> bool:
    return bool(_NEEDS_CARE.search(text))


def isolated(text: str) -> str:
    """Return the text with no overrides, and with each right-to-left phrase between Unicode's isolating marks."""
    return _PHRASE.sub(_between_marks, without_overrides(text))


def _between_marks(found: re.Match[str]) -> str:
    phrase, closing = found["phrase"], found["closing"] or ""
    if phrase.count("(") > phrase.count(")"):
        return f"\u2067{phrase}{closing}\u2069"
    return f"\u2067{phrase}\u2069{closing}"


def isolated_html(html: str) -> str:
    """Return the markup with the text between its tags isolated."""
    parts = _MARKUP.split(html)
    parts[::2] = [isolated(text) for text in parts[::2]]
    return "".join(parts)
