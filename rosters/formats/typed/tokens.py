"""A line of a typed list as tokens: names from the books, figures, joining words, and words that we do not know."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from rosters.formats.typed.words import LEVEL, POINTS
from rules.engine.names import fold

Kind = Literal[
    "name", "word", "quote", "price", "level", "times", "number", "range", "mark",
    "with", "and", "each", "article", "rest", "on", "squad", "status", "filler",
]  # fmt: skip

LONGEST_NAME_IN_TOKENS = 9
INCLUDING = ("including", "includes", "inc", "incl")

_LETTER = r"[^\W\d_]"
_RANGE = r"\d[-–]1?\d|1\d[-–](?:1\d|20)|\d\d? (?:to|or) \d\d?"
_UNITS = "one|two|three|four|five|six|seven|eight|nine"
_TOKEN = re.compile(
    rf"(?P<quote>\0\d+\0)"
    rf"|(?P<price>\+?\d{{1,12}} ?(?:{POINTS}|selections?|ppm)(?!\w))"
    rf"|(?P<level>(?:{LEVEL}|level: ?\d{{1,7}}|l\d\d?|\d\d?(?:st|nd|rd|th)[ -]level)(?!\w))"
    rf"|(?P<range>[x×]?(?:{_RANGE})[x×]?(?!\w| ?p(?:ts?|oints?)\b))"
    rf"|(?P<twenties>twenty[ -](?:{_UNITS})\b)"
    rf"|(?P<times>\d{{1,9}} [x×*](?!{_LETTER})|\d{{1,9}}[x×]|[x×*] ?\d{{1,9}}(?!\w))"
    rf"|(?P<number>\d{{1,12}}(?!\w))"
    r"|(?P<with>w/(?!o\b))"
    r"|(?P<word>[^\W_]+(?:['’.][^\W_]+)*)"
    r"|(?P<joiner>(?<=[^\W\d_])-(?=\w)|(?<=\w)-(?=[^\W\d_])|['’.!])"
    r"|(?P<mark>\S)",
    re.IGNORECASE,
)
_NUMBER_WORDS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)
_NUMBERS = {word: value for value, word in enumerate(_NUMBER_WORDS.split(), 1)} | {"pair": 2, "single": 1, "dozen": 12}
_KEYWORDS: dict[Kind, str] = {
    "with": "with w has have having carrying carries wielding takes taking",
    "and": "and plus in leading",
    "each": "each all both ea apiece",
    "article": "a an",
    "rest": "rest others other remainder remaining",
    "on": "on",
    "squad": "squad squads unit pack mob bases man men strong models team",
    "status": "upgraded general subcommander",
    "filler": "armed equipped my the of them whom which is are model also another more",
}
_KIND_OF = {word: kind for kind, words in _KEYWORDS.items() for word in words.split()}
_MARKS = {
    "→": ">",
    "[": "(",
    "]": ")",
    "–": "-",
    "—": "-",
    ";": ",",
    "@": "-",
    "=": "-",
    "|": "-",
    "/": ",",
    "·": ",",
    "•": ",",
}


@dataclass(frozen=True)
class Token:
    kind: Kind
    text: str  # as typed; for a mark, the plainest that does its job
    start: int
    end: int
    value: int = 0

    @property
    def is_count(self) -> bool:
        return self.kind in ("times", "number")

    @property
    def is_words(self) -> bool:
        return self.kind in ("name", "word")

    def is_mark(self, marks: str) -> bool:
        return self.kind == "mark" and self.text in marks


END = Token("mark", "$", 0, 0)


def tokens_of(line: str, is_name: Callable[[str], object]) -> list[Token]:
    """Split a line. The longest run of tokens that is a name becomes one, whatever digits or commas it has."""
    plain = [_token(match) for match in _TOKEN.finditer(line) if match.lastgroup != "joiner"]
    tokens = []
    index = 0
    while index < len(plain):
        last = _end_of_name(line, plain, index, is_name)
        if last is None:
            tokens.append(plain[index])
            index += 1
        else:
            start, end = plain[index].start, plain[last].end
            tokens.append(Token("name", line[start:end], start, end))
            index = last + 1
    return tokens


def _end_of_name(line: str, tokens: list[Token], first: int, is_name: Callable[[str], object]) -> int | None:
    if tokens[first].kind in ("mark", "and", "with", "quote", "times"):
        return None
    for last in reversed(range(first, min(first + LONGEST_NAME_IN_TOKENS, len(tokens)))):
        text = line[tokens[first].start : tokens[last].end]
        ends_well = tokens[last].kind not in ("mark", "and") or text[-1] == "+" or (text[-1] == ")" and "(" in text)
        if ends_well and "\0" not in text and is_name(text):
            return last
    return None


def _token(match: re.Match[str]) -> Token:
    text = match[0]
    start, end = match.span()
    match match.lastgroup:
        case "price" | "level" | "times" | "number" as kind:
            figure = re.search(r"-?\d+", text)
            return Token(kind, text, start, end, int(figure[0]) if figure else 0)
        case "twenties":
            return Token("number", text, start, end, 20 + _NUMBERS[fold(text).removeprefix("twenty")])
        case "quote" | "with" | "range" as kind:
            return Token(kind, text, start, end)
        case "word" if fold(text) in _NUMBERS:
            return Token("number", text, start, end, _NUMBERS[fold(text)])
        case "word" if fold(text) in INCLUDING:
            return Token("mark", ",", start, end)
        case "word":
            return Token(_KIND_OF.get(fold(text), "word"), text, start, end)
    if text in "&+":
        return Token("and", text, start, end)
    return Token("mark", _MARKS.get(text, text), start, end)


def at(tokens: list[Token], index: int) -> Token:
    """Return the token at an index, or `END` beyond either end."""
    return tokens[index] if 0 <= index < len(tokens) else END


def skip(tokens: list[Token], index: int, *kinds: Kind) -> int:
    """Return the index of the first token from here that is of none of these kinds."""
    while index < len(tokens) and tokens[index].kind in kinds:
        index += 1
    return index


def end_of_words(tokens: list[Token], index: int) -> int:
    """Return where a run of words ends. "Of" and "the" belong to it only before another."""
    while at(tokens, index).is_words or (
        fold(at(tokens, index).text) in ("of", "the") and at(tokens, index + 1).is_words
    ):
        index += 1
    return index
