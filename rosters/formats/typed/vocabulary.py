"""The names that one list's players use: the books' own, and short ones that can mean only one thing."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Generic, TypeVar

import yaml

from rules.engine.army import ArmyList
from rules.engine.entries import ItemEntry, ModelEntry, NamedEntry
from rules.engine.lookup import spellings
from rules.engine.names import fold, stem

N = TypeVar("N", bound=NamedEntry)

SHORTEST_PREFIX = 3  # as in "Asp Champ"
_CONTRACTIONS = {"sgt": "sergeant", "sarge": "sergeant", "hvy": "heavy", "termie": "terminator", "termy": "terminator"}
_IRREGULAR = {"men": "man", "ves": "f", "ies": "y"}
_LETTERS_THAT_PLURALS_CHANGE = str.maketrans("", "", "aefisvyz")
_SMALL_WORDS = frozenset(map(stem, ("of", "the", "a", "and")))
_SEPARATORS = frozenset(",;:/|()[]+=")


def _regular(name: str) -> str:
    """Return the singular of a name that ends in an irregular plural, such as "Beastmen" or "Dark Elves"."""
    for plural, singular in _IRREGULAR.items():
        if name.lower().endswith(plural) and len(name) > len(plural):
            return name[: -len(plural)] + singular
    return name


def _outline(name: str) -> str:
    """Return a rough form that a name shares with its plural. It is far quicker to find than the stem."""
    return fold(name).translate(_LETTERS_THAT_PLURALS_CHANGE)


def words_of(name: str) -> list[str]:
    """Return a name's words, each in the form that it shares with its plural."""
    words = [fold(word) for word in re.findall(r"[^\s-]+", name) if any(map(str.isalnum, word))]
    return [stem(_CONTRACTIONS.get(word.removesuffix("s"), word)) for word in words]


@lru_cache(maxsize=4096)
def _words_of_entry(name: str) -> list[str]:
    """Return the words of a name from the books, which each typed line is compared with. Do not change the list."""
    return words_of(name)


class Names(Generic[N]):
    """Entries by any of their names, singular or plural."""

    def __init__(self, entries: Iterable[N]) -> None:
        self._entries: dict[str, list[tuple[str, N]]] = {}
        self._outlines: set[str] = set()
        for entry in entries:
            for name in sorted(spellings(entry)):
                # Other builders' "Gunner with flamer" is a model type and also its weapon, so it is read as both.
                if name == entry.name or not re.search(r" with | w/|\(", name) or not isinstance(entry, ModelEntry):
                    self.add(name, entry)

    def add(self, name: str, entry: N) -> None:
        self._outlines.add(_outline(name))
        for form in {fold(name), stem(name), stem(_regular(name))}:
            self._entries.setdefault(form, []).append((name, entry))

    def exactly(self, text: str) -> list[N]:
        """Return the entries of this name. "Bolter, meltagun" is two things, and never the Bolter-Meltagun."""
        if _outline(text) not in self._outlines:  # Every run of words is looked up, and few are names.
            return []
        marks = _SEPARATORS.intersection(text)
        found = self._entries.get(fold(text), []) + self._entries.get(stem(text), [])
        found = found or list(self._entries.get(stem(_regular(text)), []))
        found.sort(key=lambda pair: (fold(pair[1].name) != fold(text), fold(pair[0]) != fold(text)))
        return list({entry.key: entry for name, entry in found if marks <= set(name)}.values())


@cache
def _nicknames() -> dict[str, tuple[str, str]]:
    found: dict[str, tuple[str, str]] = yaml.safe_load(Path(__file__).with_name("nicknames.yaml").read_bytes())
    return found


class Vocabulary:
    def __init__(self, army: ArmyList) -> None:
        self.army = army
        entries = army.catalogue.entries
        books = army.sources
        own_first = sorted(books, key=lambda book: book != army.book.key)
        self.models = Names(_of_books(entries.models.values(), own_first))
        items = _of_books(entries.items.values(), own_first)
        self.items = Names(items)
        self._implied: dict[str, ItemEntry] = {}
        for nickname, (model, item) in _nicknames().items():
            if model in army.models and item in army.datasheet(model).offers:
                self.models.add(nickname, entries.models[model])
                self._implied[stem(nickname)] = entries.items[item]
        self.item_names = [item.name for item in items]
        self.item_words = set(words_of(" ".join(name for item in items for name in spellings(item)))) - _SMALL_WORDS

    def implied_by(self, nickname: str) -> ItemEntry | None:
        return self._implied.get(stem(nickname))

    def models_called(self, text: str) -> list[ModelEntry]:
        """Return the model types that the text may mean: those of the list, or else any in its book of that name."""
        exact = self.models.exactly(text)
        own_name = [model for model in exact if stem(model.name) == stem(text)]
        listed = [model for model in own_name or exact if model.key in self.army.models]
        if listed or own_name:
            return listed or own_name
        short = shortened(self._without_list_name(text), list(self.army.models.values()))
        if not short and fold(text) == "leader":
            short = [model for model in self.army.models.values() if model.role == "leader"]
        return short or exact

    def models_ending_in(self, text: str) -> list[ModelEntry]:
        typed = words_of(text)
        return [model for model in self.army.models.values() if _words_of_entry(model.name)[-len(typed) :] == typed]

    def _without_list_name(self, text: str) -> str:
        """Return "Marine" for "Iron Warriors Marine"."""
        words = text.split()
        length = len(self.army.name.split())
        starts_so = len(words) > length and stem(" ".join(words[:length])) == stem(self.army.name)
        return " ".join(words[length:]) if starts_so else text


@lru_cache(maxsize=128)
def vocabulary_of(army: ArmyList) -> Vocabulary:
    return Vocabulary(army)


def _of_books(entries: Iterable[N], books: Sequence[str]) -> list[N]:
    found = [entry for entry in entries if entry.book in books]
    return sorted(found, key=lambda entry: (entry.retired, books.index(entry.book)))


def shortened(text: str, entries: list[N]) -> list[N]:
    """Return the entries that the text is short for: by their last words, any words, words' starts, or initials."""
    typed = words_of(text)
    if not typed or _SEPARATORS.intersection(text) or _SMALL_WORDS.issuperset(typed):
        return []
    named = [(_words_of_entry(entry.name), entry) for entry in entries]
    endings = [(words, entry) for words, entry in named if words[-len(typed) :] == typed]
    if endings:
        return _plainest(endings, len(typed))
    whole = [entry for words, entry in named if set(typed) <= set(words)]
    starts = [entry for words, entry in named if _are_starts(typed, words)]
    initials = text.removesuffix("s")
    is_initials = sum(map(str.isupper, initials)) > 1  # as in "PF" and "MoN"
    by_initials = [entry for words, entry in named if is_initials and "".join(w[0] for w in words) == fold(initials)]
    return whole or starts or by_initials


def _plainest(endings: list[tuple[list[str], N]], length: int) -> list[N]:
    """Return the Neophyte Gunner alone if the others only qualify its last word, as the Neophyte Heavy Gunner does."""
    for words, entry in endings:
        start = words[:-length]
        others = [theirs for theirs, other in endings if other is not entry]
        only_qualify = all(len(theirs) > len(words) and theirs[: len(start)] == start for theirs in others)
        if only_qualify and isinstance(entry, ModelEntry):
            return [entry]
    return [entry for _, entry in endings]


def _are_starts(typed: list[str], words: list[str]) -> bool:
    """Tell whether each typed word starts a word of the name, in order."""
    rest = iter(words)
    is_long_enough = max(map(len, typed)) > SHORTEST_PREFIX
    return is_long_enough and all(
        len(start) >= SHORTEST_PREFIX and any(word.startswith(start) for word in rest) for start in typed
    )
