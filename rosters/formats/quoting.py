"""A player's own words inside a text roster. Any that could be taken for the format's are written as JSON strings."""

import json
import re

# An unclosed quote matches too, or the search would start again from each escaped one after it.
_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*+("?)|“(?:[^“”\\]|\\.)*+(”?)')
_MASK = re.compile("\0(\\d+)\0")
_PLAIN = re.compile(r"[^\W\d_]+(?:(?: |-|')[^\W\d_]+)*")
_KEYWORDS = re.compile(r"\b(?:with|and|on|x|upgraded|level|total|equipment)\b", re.IGNORECASE)


def quoted(text: str) -> str:
    """Return the text as a one-line JSON string, escaping any quotes and spaces that a chat might alter."""
    escaped = json.dumps(text, ensure_ascii=False)
    return re.sub(r"[“”`\x7f-\xa0]|[^\S ]", lambda match: f"\\u{ord(match[0]):04x}", escaped)


def said(text: str) -> str:
    """Return plain words as they are, and quote anything that could be taken for part of the format."""
    if _PLAIN.fullmatch(text) and not _KEYWORDS.search(text):
        return text
    return quoted(text)


class Quotes:
    """Hides quoted text from the parser, and gives it back. Decoded text has no NUL, so one marks the place."""

    def __init__(self) -> None:
        self.texts: list[tuple[str, str]] = []  # what each quotation means, and how it was written

    def mask(self, line: str) -> str:
        """Return the line with a numbered placeholder for each quotation."""
        return _QUOTED.sub(self._hide, line)

    def _hide(self, match: re.Match[str]) -> str:
        written = match[0]
        is_closed = match[1] or match[2]
        if not is_closed:
            return written
        try:
            meaning = json.loads(f'"{written[1:-1]}"', strict=False)
        except ValueError:
            meaning = written[1:-1]
        self.texts.append((meaning, written))
        return f"\0{len(self.texts) - 1}\0"

    def is_quoted(self, masked: str) -> bool:
        """Return whether the text is one quotation and nothing else."""
        return bool(_MASK.fullmatch(masked.strip()))

    def text(self, masked: str) -> str:
        """Put the quotations back. Quotes round the whole text are removed; any others are kept as written."""
        is_whole = self.is_quoted(masked)

        def restore(placeholder: re.Match[str]) -> str:
            meaning, written = self.texts[int(placeholder[1])]
            return meaning if is_whole else written

        return _MASK.sub(restore, masked.strip())
