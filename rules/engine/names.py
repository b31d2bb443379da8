"""Matching the names that people type to the names in the books."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache

from rapidfuzz import fuzz, process

# No shipped key has this, which leaves a later release free to ship the same name.
LOCAL = "local-"
LONGEST_SLUG = 60
LONGEST_CACHED = 200  # Whole files must not fill the caches.

_APOSTROPHES = re.compile("['`\u00b4\u02bc\u2018\u2019]")


def _bare(name: str) -> str:
    letters = unicodedata.normalize("NFKD", _APOSTROPHES.sub("", name).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def fold(name: str) -> str:
    """Return the name without its case, accents, spacing and punctuation."""
    if len(name) > LONGEST_CACHED:
        return _folded.__wrapped__(name)
    return _folded(name)


@lru_cache(maxsize=16384)
def _folded(name: str) -> str:
    return "".join(filter(str.isalnum, _bare(name))) or name.strip()


def stem(name: str) -> str:
    """Return a form that a name shares with its plural, whichever word takes the s."""
    if len(name) > LONGEST_CACHED:
        return _stemmed.__wrapped__(name)
    return _stemmed(name)


@lru_cache(maxsize=4096)
def _stemmed(name: str) -> str:
    words = re.split(r"[\s-]+", name)
    return "".join(re.sub(r"(?<=..)(?:es|[esz])$", "", fold(word)) for word in words)


def slug(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", _bare(name)).strip("-")


def local_key(prefix: str, label: str, is_taken: Callable[[str], bool]) -> str:
    """Return a free key for an entry that is added on one site, made from the label and, if need be, a number."""
    first = f"{prefix}.{LOCAL}{slug(label)[:LONGEST_SLUG] or 'standard'}"
    key = first
    number = 1
    while is_taken(key):
        number += 1
        key = f"{first}-{number}"
    return key


def nearest(name: str, known: Iterable[str], most: int = 3) -> list[str]:
    """Return the known names that are most like this one, then any that contain it."""
    by_fold = {fold(candidate): candidate for candidate in known}
    typed = fold(name)
    choices = sorted(by_fold, reverse=True)  # so that ties do not depend on the order given
    alike = process.extract(typed, choices, scorer=fuzz.ratio, limit=most, score_cutoff=60)
    found = [folded for folded, _score, _index in alike]
    if len(typed) > 3:
        found += [folded for folded in by_fold if typed in folded and folded not in found]
    return [by_fold[folded] for folded in found[:most]]


def is_near_miss(name: str, known: Iterable[str]) -> bool:
    """Tell whether the name is one of the known ones but for a slip or two."""
    return bool(process.extractOne(fold(name), [fold(each) for each in known], scorer=fuzz.ratio, score_cutoff=75))


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """Return a sentence to append to an error, or "" if no name is near."""
    found = nearest(name, known, most=1)
    return f' Did you mean "{found[0]}"?' if found else ""
