"""The start of a member's line: its count, its own name and its model type."""

import re
from dataclasses import dataclass, field

from rosters.formats.quoting import Quotes
from rosters.formats.typed.tokens import Kind, Token, at, end_of_words, skip, tokens_of
from rosters.formats.typed.vocabulary import Vocabulary, shortened
from rosters.formats.typed.words import is_section
from rules.engine.entries import ModelEntry
from rules.engine.names import fold, is_near_miss

_BEFORE_BRACKETS = re.compile(
    r"(\d{1,9} ?[x×] |\d{1,9} )?([^():\[\]]+?) ?[(\[]((?:upgraded )?[^():]+?)[)\]]", re.IGNORECASE
)
_BEFORE_A_MARK = re.compile(r"([^,:]+?)(?:[,:]| [-–—|]) (.+)")
_BEFORE_A_MODEL: tuple[Kind, ...] = (
    "times", "number", "range", "price", "level", "status", "article", "squad", "filler", "mark", "and",
)  # fmt: skip
_LEAD_INS = ("then", "finally", "lastly", "first", "oh")
_BEFORE_THE = re.compile(r"((?:(?! [-–—|] )[^,:])+?) the (.+)")


@dataclass
class Head:
    line: str  # without the member's own name
    name: str = ""
    typed: str = ""  # the words for its model type
    models: list[ModelEntry] = field(default_factory=list)  # that they may mean
    before: list[Token] = field(default_factory=list)
    after: list[Token] = field(default_factory=list)

    @property
    def has_count(self) -> bool:
        return any(token.is_count for token in self.before)

    def is_plural(self, model: ModelEntry) -> bool:
        """Tell whether the words are for several models: "Raptors" or "Beasts of Nurgle", but not "Locus"."""
        noun = fold((self.typed.partition(" of ")[0].split() or [""])[-1])
        return noun.endswith(("s", "z", "men")) and noun not in map(fold, re.split(r"[\s-]", model.name))


class HeadReader:
    def __init__(self, vocabulary: Vocabulary, quotes: Quotes) -> None:
        self.vocabulary = vocabulary
        self.quotes = quotes

    def tokens(self, line: str) -> list[Token]:
        names = self.vocabulary
        return tokens_of(line, lambda text: names.models.exactly(text) or names.items.exactly(text))

    def head(self, line: str) -> Head:
        """Take a line apart. If it starts with no model type that we know, `models` is empty."""
        plain = self._unnamed(line)
        head = self._named_in_brackets(line, plain) or self._named_first(_BEFORE_THE.fullmatch(line), plain)
        return head or self._named_first(_BEFORE_A_MARK.fullmatch(line), plain) or plain

    def _named_in_brackets(self, line: str, plain: Head) -> Head | None:
        """Read "Vorx (Raptor)"."""
        found = _BEFORE_BRACKETS.match(line)
        if not found:
            return None
        count, name, inside = found.groups("")
        model = self._unnamed(inside)
        if not self._may_be_a_model(model) or model.after or model.has_count:
            return None
        is_whole_name = any(fold(model.typed) == fold(each.name) for each in model.models)
        is_listed = any(each.key in self.vocabulary.army.models for each in model.models)
        if plain.models and (not is_whole_name or not is_listed or self.vocabulary.items.exactly(inside)):
            return None
        if self._is_offered(name, model.models):  # as in "Flamer (Gunner)"
            return self._unnamed(f"{count}{inside}: {name} {line[found.end() :]}")
        head = self._unnamed(f"{count}{inside} {line[found.end() :]}")
        head.name = self.quotes.text(name)
        return head

    def _named_first(self, found: re.Match[str] | None, plain: Head) -> Head | None:
        """Read "Vorx, Raptor", and "Troops: Raptor", in which the first words are no name."""
        if not found or self.vocabulary.items.exactly(plain.typed):
            return None
        name, rest = found.groups()
        unnamed = self._unnamed(rest)
        head = self._named_in_brackets(rest, unnamed) or unnamed
        if not self._may_be_a_model(head):
            return None
        if is_section(name) or fold(name) in _LEAD_INS:
            return head
        first = self.tokens(name)
        is_other = plain.models or plain.has_count or head.name or any(token.kind == "name" for token in first[:1])
        if is_other or not any(token.is_words or token.kind == "quote" for token in first):
            return None
        price = re.search(r" ?[(\[]\d[^()]*[)\]]$", name)
        head = self._unnamed(f"{rest} {price[0]}") if price else head
        head.name = self.quotes.text(name[: price.start()] if price else name)
        return head

    def _is_offered(self, text: str, models: list[ModelEntry]) -> bool:
        for item in self.vocabulary.items.exactly(text):
            if any(item.key in self.vocabulary.army.datasheet(model.key).offers for model in models):
                return True
        return False

    def _may_be_a_model(self, head: Head) -> bool:
        """Tell whether the words are a model type, or so near one that they should be asked about as one."""
        names = [model.name for model in self.vocabulary.army.models.values()]
        return bool(head.models) or (is_near_miss(head.typed, names) and not self.vocabulary.items.exactly(head.typed))

    def _unnamed(self, line: str) -> Head:
        tokens = self.tokens(line)
        start = skip(tokens, 0, *_BEFORE_A_MODEL)
        head = Head(line, before=tokens[:start])
        if at(tokens, start).kind == "quote" and all(token.kind != "squad" for token in head.before):
            return self._quoted(head, tokens, start)
        end = end_of_words(tokens, start)
        if end == start:
            head.after = tokens[start:]
            return head
        end = self._end_of_model(line, tokens, start, end)
        head.typed = line[tokens[start].start : tokens[end - 1].end]
        head.models = self.vocabulary.models_called(head.typed)
        head.after = tokens[end:]
        if not head.models:
            self._read_weapon_first(head, tokens[start:end])
        if at(head.after, 0).kind == "quote":
            head.name = self.quotes.text(head.after.pop(0).text)
        elif [token.kind for token in head.after[:3]] == ["mark", "quote", "mark"] and head.after[0].text == "(":
            head.name = self.quotes.text(head.after[1].text)
            del head.after[:3]
        return head

    def _read_weapon_first(self, head: Head, words: list[Token]) -> None:
        """Read "Plasma Gunner" as a Gunner, with the first word as its wargear."""
        for cut in range(1, len(words)):
            weapon = head.line[words[0].start : words[cut - 1].end]
            typed = head.line[words[cut].start : words[-1].end]
            models = self.vocabulary.models_called(typed)
            offers = [
                held.item for model in models for held in self.vocabulary.army.datasheet(model.key).offers.values()
            ]
            if shortened(weapon, [item for item in offers if item]):
                head.typed, head.models = typed, models
                head.before += words[:cut]
                return

    def _quoted(self, head: Head, tokens: list[Token], start: int) -> Head:
        """Read a quotation that starts the line: a name before the model type, or else the model type itself."""
        quote = tokens[start]
        words = self.quotes.text(quote.text)
        if at(tokens, start + 1).is_words:
            head = self._unnamed(head.line[: quote.start] + head.line[quote.end :])
            head.name = words
            return head
        head.typed = words
        head.models = self.vocabulary.models.exactly(words)[:1]
        head.after = tokens[start + 1 :]
        return head

    def _end_of_model(self, line: str, tokens: list[Token], start: int, end: int) -> int:
        """Return where the model type ends, in a run of words that may go on to its wargear with no comma."""
        first_item = end
        while first_item - 1 > start and self.vocabulary.items.exactly(tokens[first_item - 1].text):
            first_item -= 1
        for stop in range(end, first_item - 1, -1):
            if self.vocabulary.models_called(line[tokens[start].start : tokens[stop - 1].end]):
                return stop
        own_names = [fold(model.name) for model in self.vocabulary.models.exactly(tokens[start].text)]
        return start + 1 if fold(tokens[start].text).removesuffix("s") in own_names else first_item
