"""A model's or a weapon's profile as boxes of text, and back. The desk and its spreadsheets share this."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms

from rules.engine.catalogue import Catalogue
from rules.engine.entries import BookEntry, Stat
from rules.engine.fields import MOST_POINTS
from rules.engine.prices import PROFILE, WEAPON
from rules.engine.roster import LONGEST_NAME
from rules.pricing.exponents import without_exponent
from rules.pricing.weapon_shapes import check_shape

RULES = "Rules"
LONGEST_FIGURE = 50
MOST_RULES = 20

Cells = dict[str, str]  # by column

_A_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d+[/.]\d+[/.]\d+|\d+[- ][a-z]{3}|[a-z]{3}-\d+", re.IGNORECASE)


class CellError(forms.ValidationError):
    """What one column holds cannot be read."""

    def __init__(self, column: str, message: str) -> None:
        super().__init__(message)
        self.column = column


def is_profile(key: str) -> bool:
    """Tell whether a figure's key is that of a model's or a weapon's profile, and not of a price."""
    return key.startswith((PROFILE, WEAPON))


def columns_of(book: BookEntry, key: str) -> list[str]:
    return [*book.weapon_stats, RULES] if key.startswith(WEAPON) else [stat.name for stat in book.stats]


def cells_of(book: BookEntry, key: str, value: Any) -> Cells:
    """Return the text of each of a profile's boxes."""
    figures = {**value["stats"], RULES: ", ".join(value["rules"])} if key.startswith(WEAPON) else value
    return {column: str(figures.get(column, "")) for column in columns_of(book, key)}


def model_profile(book: BookEntry, cells: Mapping[str, str]) -> dict[str, int | str]:
    """Return the profile that was typed, or raise `CellError`."""
    profile = {}
    for stat in book.stats:
        figure = _statistic(book, stat, cells[stat.name].strip())
        if figure is not None:
            profile[stat.name] = figure
    return profile


def weapon_profile(catalogue: Catalogue, key: str, cells: Mapping[str, str]) -> dict[str, Any]:
    """Return the statistics and rules that were typed, or raise `CellError`. What reads as published stays so."""
    weapon = catalogue.entries.weapons[key.removeprefix(WEAPON)]
    book = catalogue.book(weapon.book)
    stats = {}
    for name in book.weapon_stats:
        text = " ".join(cells[name].split())
        published = weapon.stats.get(name)
        stats[name] = published if text == str(published) else _weapon_figure(catalogue, book, name, text)
    is_unedited = cells[RULES].strip() == ", ".join(weapon.rules)
    return {"stats": stats, "rules": list(weapon.rules) if is_unedited else _rules(cells[RULES])}


def whole_number(column: str, name: str, text: str, most: int) -> int:
    found = re.fullmatch(r"([0-9]{1,9})(?:[.,]0{1,2})?", without_exponent(text.strip()))
    if not found or int(found[1]) > most:
        raise CellError(column, f"{name} must be a whole number from 0 to {most:,}.")
    return int(found[1])


def _statistic(book: BookEntry, stat: Stat, text: str) -> int | str | None:
    """Return the number or the save that was typed, or None for a save left blank."""
    if not stat.save:
        return whole_number(stat.name, stat.name, text.removesuffix(stat.unit), book.ceiling or MOST_POINTS)
    if text in ("", "-", "–"):
        return None
    if not re.fullmatch(r"[2-6]\+?", text):
        raise CellError(stat.name, f"{stat.name} must be a save from 2+ to 6+, or blank for none.")
    return f"{text[0]}+"


def _weapon_figure(catalogue: Catalogue, book: BookEntry, name: str, text: str) -> int | str:
    if not text or len(text) > LONGEST_FIGURE or not text.isprintable():
        raise CellError(name, f"{name} needs a figure of {LONGEST_FIGURE} characters at most.")
    if _A_DATE.fullmatch(text):
        raise CellError(name, f"{name} has been turned into a date. Format its column as text, and type it again.")
    if number := re.fullmatch(r"([0-9]{1,5})(?:[.,]0{1,2})?", without_exponent(text)):
        text = number[1]
    text = text.replace("”", '"').replace("“", '"')  # A spreadsheet curls the mark for inches.
    try:
        check_shape(catalogue, book.game_key, name, text)
    except forms.ValidationError as error:
        raise CellError(name, error.messages[0]) from None
    return int(text) if number else text


def _rules(text: str) -> list[str]:
    rules = [" ".join(part.split()) for part in text.replace("”", '"').replace("“", '"').split(",")]
    rules = list(dict.fromkeys(rule for rule in rules if rule not in ("", "-", "–")))
    if len(rules) > MOST_RULES or not all(len(rule) <= LONGEST_NAME and rule.isprintable() for rule in rules):
        raise CellError(RULES, f"A weapon may have {MOST_RULES} rules, each of {LONGEST_NAME} characters at most.")
    return rules
