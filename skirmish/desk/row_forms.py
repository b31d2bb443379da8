"""The forms that read a post from the price table or the profile grid."""

import re
from typing import Any

from django import forms
from django.http import QueryDict

from rules.engine.entries import BookEntry, Stat
from rules.engine.fields import MOST_POINTS, ORIGINS, Origin
from rules.engine.prices import PROFILE
from rules.pricing.spreadsheets.exponents import without_exponent
from rules.web.forms import PlainForm, PressedField
from skirmish.desk.forms import VerbatimField

POINTS = "points"


class TableForm(PlainForm):
    """The buttons and settings of a table. It is always valid, since each row has a form of its own."""

    source = VerbatimField()  # the origin to give to changed figures
    insist = VerbatimField()  # "Use mine": a row's key, and the fingerprint of the figure to overwrite
    give_way = forms.Field(required=False)  # "Keep theirs": the key of a row to leave out
    preview = PressedField()

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.full_clean()

    def clean_source(self) -> Origin:
        return ORIGINS.get(self.cleaned_data["source"], "house")

    def row_keys(self) -> list[str]:
        """Return the keys of the rows that were posted, less any that the editor gave up."""
        keys = [name.removeprefix("seen/") for name in self.data if name.startswith("seen/")]
        return [key for key in keys if key != self.cleaned_data["give_way"]]


class RowForm(PlainForm):
    """One row, posted as `seen/KEY`, `origin/KEY` and a `cell/KEY/COLUMN` for each of its boxes."""

    seen = VerbatimField()
    origin = forms.Field(required=False)  # None if it was not posted

    def __init__(self, data: Any, key: str, book: BookEntry) -> None:
        super().__init__(data)
        self.key = key
        self.book = book
        self.columns = [stat.name for stat in book.stats] if key.startswith(PROFILE) else [POINTS]
        for column in self.columns:
            self.fields[f"cell/{column}"] = VerbatimField()

    def add_prefix(self, field_name: str) -> str:
        kind, slash, column = field_name.partition("/")
        return f"{kind}/{self.key}{slash}{column}"

    def clean(self) -> dict[str, Any]:
        """Add the typed `value`, its `chosen_origin`, and the `shown_origin` and `fingerprint` that the page had."""
        typed = self.cleaned_data
        typed["shown_origin"], _, typed["fingerprint"] = typed["seen"].partition(" ")
        typed["chosen_origin"] = typed["shown_origin"] if typed["origin"] is None else typed["origin"]
        typed["value"] = self._value()
        if typed["chosen_origin"] not in ORIGINS:
            raise forms.ValidationError("Its origin must be book, codex or house.")
        return typed

    def cells(self) -> dict[str, str]:
        """Return the text of each box as it was typed, by column."""
        return {column: self.cleaned_data[f"cell/{column}"] for column in self.columns}

    def fault(self) -> str:
        """Return why the row cannot be saved, or "" if it is valid."""
        errors = self.non_field_errors()
        return str(errors[0]) if errors else ""

    def _value(self) -> int | dict[str, int | str]:
        cells = self.cells()
        if not self.key.startswith(PROFILE):
            return _whole_number("A price", cells[POINTS], MOST_POINTS)
        profile = {}
        for stat in self.book.stats:
            figure = _statistic(self.book, stat, cells[stat.name].strip())
            if figure is not None:
                profile[stat.name] = figure
        return profile


def _statistic(book: BookEntry, stat: Stat, text: str) -> int | str | None:
    """Return the number or the save that was typed, or None for a save left blank."""
    if not stat.save:
        return _whole_number(stat.name, text.removesuffix(stat.unit), book.ceiling or MOST_POINTS)
    if text in ("", "-", "–"):
        return None
    if not re.fullmatch(r"[2-6]\+?", text):
        raise forms.ValidationError(f"{stat.name} must be a save from 2+ to 6+, or blank for none.")
    return f"{text[0]}+"


def _whole_number(name: str, text: str, most: int) -> int:
    found = re.fullmatch(r"([0-9]{1,9})(?:[.,]0{1,2})?", without_exponent(text.strip()))
    if not found or int(found[1]) > most:
        raise forms.ValidationError(f"{name} must be a whole number from 0 to {most:,}.")
    return int(found[1])
