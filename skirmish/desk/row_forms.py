"""The forms that read a post from the price table or a grid of profiles."""

from typing import Any

from django import forms
from django.http import QueryDict

from rules.engine.catalogue import Catalogue
from rules.engine.entries import BookEntry
from rules.engine.fields import MOST_POINTS, ORIGINS, Origin
from rules.engine.prices import PROFILE, WEAPON
from rules.pricing.profile_cells import columns_of, is_profile, model_profile, weapon_profile, whole_number
from rules.store import current_catalogue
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

    def __init__(self, data: Any, key: str, book: BookEntry, catalogue: Catalogue | None = None) -> None:
        super().__init__(data)
        self.key = key
        self.book = book
        self.catalogue = catalogue
        self.columns = columns_of(book, key) if is_profile(key) else [POINTS]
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

    def _value(self) -> int | dict[str, Any]:
        cells = self.cells()
        if self.key.startswith(PROFILE):
            return model_profile(self.book, cells)
        if self.key.startswith(WEAPON):
            return weapon_profile(self.catalogue or current_catalogue(), self.key, cells)
        return whole_number(POINTS, "A price", cells[POINTS], MOST_POINTS)
