"""Catching slips in a typed weapon profile, by comparing it with the rest of its game."""

import re
from collections import Counter
from collections.abc import Iterable

from django import forms

from rules.engine.catalogue import Catalogue
from rules.engine.names import did_you_mean

# A statistic has a settled shape once nearly all of a fair number of weapons agree on it.
_FEWEST_WEAPONS = 20
_AGREEMENT = 0.98


def _shape(figure: str) -> str:
    return re.sub(r"[0-9]+", "0", figure)


def check_shape(catalogue: Catalogue, game: str, stat: str, figure: str) -> None:
    """Refuse a figure whose shape no weapon of the game has, if that statistic has a settled shape."""
    books = catalogue.books_of(game)
    figures = Counter[str]()
    shapes = Counter[str]()
    for weapon in catalogue.entries.weapons.values():
        if weapon.book in books and stat in weapon.stats:
            figures[str(weapon.stats[stat])] += 1
            shapes[_shape(str(weapon.stats[stat]))] += 1
    if _shape(figure) in shapes or shapes.total() < _FEWEST_WEAPONS:
        return
    if max(shapes.values()) >= shapes.total() * _AGREEMENT:
        ((example, _),) = figures.most_common(1)
        raise forms.ValidationError(f"Write {stat} as this game's other weapons do, such as {example}.")


def unexplained_rules(catalogue: Catalogue, book: str, rules: Iterable[str]) -> list[str]:
    """Return a warning for each weapon rule that the book's glossary cannot explain."""
    terms = [rule.name for rule in catalogue.in_book(catalogue.entries.rules, book) if rule.section == "glossary"]
    warnings = []
    for rule in dict.fromkeys(rules):
        if not catalogue.term(book, rule).text:
            hint = did_you_mean(rule, terms) or " Correct it, or add a glossary entry."
            warnings.append(f'The glossary cannot explain "{rule}", so players will see only its name.{hint}')
    return warnings
