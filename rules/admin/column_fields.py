"""Editing a JSON column, such as a profile, through a form field for each figure in it."""

from abc import ABC, abstractmethod
from functools import partial
from typing import Any

from django import forms

from rules.admin.fields import ProseField, select_field, whole_number_field
from rules.engine.catalogue import Catalogue
from rules.engine.entries import Stat
from rules.engine.fields import MOST_POINTS
from rules.engine.names import did_you_mean
from rules.pricing.weapon_shapes import check_shape

FieldRow = dict[str, forms.Field]
SAVES = [(f"{roll}+", f"{roll}+") for roll in range(2, 7)]


class ColumnFields(ABC):
    """The form fields that stand for one column, which depend on the book."""

    def __init__(self, catalogue: Catalogue, book: str) -> None:
        self.catalogue = catalogue
        self.book = catalogue.book(book)

    @abstractmethod
    def rows(self) -> list[FieldRow]:
        """Return the form's fields by name, in the rows in which the page lays them out."""

    @abstractmethod
    def initial(self, value: Any) -> dict[str, Any]:
        """Return each field's initial value, given the column's."""

    @abstractmethod
    def to_column(self, typed: dict[str, Any]) -> Any:
        """Return the column's value, given each field's cleaned one."""

    def fields(self) -> FieldRow:
        """Return the fields of all the rows, by name."""
        fields = {}
        for row in self.rows():
            fields.update(row)
        return fields


def _stat_field(stat: Stat) -> forms.Field:
    field = select_field(SAVES, label=stat.name, required=False) if stat.save else whole_number_field(label=stat.name)
    field.widget.attrs["title"] = stat.title
    return field


def _filled_in(typed: dict[str, Any], prefix: str) -> dict[str, Any]:
    """Return the values that are not blank, of the fields whose names have this prefix, by the rest of the name."""
    values = {}
    for name, value in typed.items():
        if name.startswith(prefix) and value not in (None, ""):
            values[name.removeprefix(prefix)] = value
    return values


def _number_or_word(text: str) -> int | str:
    return int(text) if text.isdecimal() else text


class ProfileFields(ColumnFields):
    def rows(self) -> list[FieldRow]:
        return [{f"stat_{stat.name}": _stat_field(stat) for stat in self.book.stats}]

    def initial(self, value: Any) -> dict[str, Any]:
        return {f"stat_{name}": figure for name, figure in value.items()}

    def to_column(self, typed: dict[str, Any]) -> Any:
        return _filled_in(typed, "stat_")


class WeaponStatFields(ColumnFields):
    def rows(self) -> list[FieldRow]:
        row: FieldRow = {}
        for name in self.book.weapon_stats:
            has_its_shape = partial(check_shape, self.catalogue, self.book.game_key, name)
            row[f"stat_{name}"] = forms.CharField(label=name, max_length=50, validators=[has_its_shape])
        return [row]

    def initial(self, value: Any) -> dict[str, Any]:
        return {f"stat_{name}": str(figure) for name, figure in value.items()}

    def to_column(self, typed: dict[str, Any]) -> Any:
        return {name: _number_or_word(figure) for name, figure in _filled_in(typed, "stat_").items()}


class SkillCapFields(ColumnFields):
    def rows(self) -> list[FieldRow]:
        advice = {"invalid": "Give a whole number, or A for no cap."}
        row: FieldRow = {}
        for number, name in enumerate(self.book.skill_categories):
            row[f"cap_{number}"] = forms.RegexField(
                r"^([0-9]{1,3}|[Aa])$", label=name, strip=True, error_messages=advice
            )
        return [row]

    def initial(self, value: Any) -> dict[str, Any]:
        return {f"cap_{number}": str(cap) for number, cap in enumerate(value)}

    def to_column(self, typed: dict[str, Any]) -> Any:
        return [_number_or_word(cap.upper()) for cap in typed.values()]


class EffectFields(ColumnFields):
    def rows(self) -> list[FieldRow]:
        adds: FieldRow = {}
        bests: FieldRow = {}
        matches: FieldRow = {}
        for stat in self.book.stats:
            if not stat.save:
                adds[f"add_{stat.name}"] = whole_number_field(-MOST_POINTS, label=f"Add to {stat.name}")
            best = _stat_field(stat)
            best.label = f"{stat.name} at least"
            bests[f"best_{stat.name}"] = best
            others = [
                (other.name, other.name) for other in self.book.stats if other.save == stat.save and other != stat
            ]
            matches[f"match_{stat.name}"] = select_field(others, label=f"{stat.name} equals", required=False)
        return [adds, bests, matches]

    def initial(self, value: Any) -> dict[str, Any]:
        initial = {}
        for kind, stats in (value or {}).items():
            for stat, figure in stats.items():
                initial[f"{kind}_{stat}"] = figure
        return initial

    def to_column(self, typed: dict[str, Any]) -> Any:
        effects = {}
        for kind in ("add", "best", "match"):
            stats = _filled_in(typed, f"{kind}_")
            if stats:
                effects[kind] = stats
        return effects or None


class LoadoutFields(ColumnFields):
    def rows(self) -> list[FieldRow]:
        advice = "If it must have exactly one of several sets of items: a set to a line, with commas between the items."
        return [{"loadout_lines": ProseField(label="Loadouts", required=False, help_text=advice)}]

    def initial(self, value: Any) -> dict[str, Any]:
        items = self.catalogue.entries.items
        lines = []
        for loadout in value:
            names = [items[key].name for key in loadout]
            lines.append(", ".join(names))
        return {"loadout_lines": "\n".join(lines)}

    def to_column(self, typed: dict[str, Any]) -> Any:
        loadouts = []
        for line in typed["loadout_lines"].splitlines():
            keys = [self._item_key(name.strip()) for name in line.split(",") if name.strip()]
            if keys:
                loadouts.append(keys)
        return loadouts

    def _item_key(self, name: str) -> str:
        index = self.catalogue.index(self.catalogue.entries.items)
        found = index.in_book(name, self.book.key)
        if found:
            return found[0].key
        hint = did_you_mean(name, index.names_in(self.book.key))
        raise forms.ValidationError({"loadout_lines": f'This book has no item called "{name}".{hint}'})


FIELDS_BY_COLUMN: dict[str, type[ColumnFields]] = {
    "profile": ProfileFields,
    "stats": WeaponStatFields,
    "caps": SkillCapFields,
    "effects": EffectFields,
    "loadouts": LoadoutFields,
}
