"""A column that holds several figures, spread over a form field for each statistic or category of the book."""

from abc import ABC, abstractmethod
from typing import Any

from django import forms

from rules.admin.fields import ProseField, select, whole
from rules.engine.catalogue import Catalogue
from rules.engine.entries import Stat
from rules.engine.fields import MOST_POINTS
from rules.engine.names import did_you_mean

FieldRow = dict[str, forms.Field]
SAVES = [(f"{roll}+", f"{roll}+") for roll in range(2, 7)]


class Spread(ABC):
    def __init__(self, catalogue: Catalogue, book: str) -> None:
        self.catalogue = catalogue
        self.book = catalogue.entries.books[book]

    @abstractmethod
    def rows(self) -> list[FieldRow]:
        """The form's fields, line by line."""

    @abstractmethod
    def spread(self, value: Any) -> dict[str, Any]:
        """What the fields start with."""

    @abstractmethod
    def gather(self, typed: dict[str, Any]) -> Any:
        """The column's value, from what was typed."""


def _figure(stat: Stat) -> forms.Field:
    field = select(SAVES, label=stat.name, required=False) if stat.save else whole(label=stat.name)
    field.widget.attrs["title"] = stat.title
    return field


def _given(typed: dict[str, Any], prefix: str) -> dict[str, Any]:
    return {n.removeprefix(prefix): v for n, v in typed.items() if n.startswith(prefix) and v not in (None, "")}


def _number_or_word(text: str) -> int | str:
    return int(text) if text.isdecimal() else text


class Profile(Spread):
    def rows(self) -> list[FieldRow]:
        return [{f"stat_{stat.name}": _figure(stat) for stat in self.book.stats}]

    def spread(self, value: Any) -> dict[str, Any]:
        return {f"stat_{name}": figure for name, figure in value.items()}

    def gather(self, typed: dict[str, Any]) -> Any:
        return _given(typed, "stat_")


class WeaponStats(Spread):
    def rows(self) -> list[FieldRow]:
        return [{f"stat_{name}": forms.CharField(label=name, max_length=50) for name in self.book.weapon_stats}]

    def spread(self, value: Any) -> dict[str, Any]:
        return {f"stat_{name}": str(figure) for name, figure in value.items()}

    def gather(self, typed: dict[str, Any]) -> Any:
        return {name: _number_or_word(figure) for name, figure in _given(typed, "stat_").items()}


class Caps(Spread):
    def rows(self) -> list[FieldRow]:
        advice = {"invalid": "Give a whole number, or A for no cap."}
        return [
            {
                f"cap_{number}": forms.RegexField(r"^([0-9]{1,3}|[Aa])$", label=name, strip=True, error_messages=advice)
                for number, name in enumerate(self.book.skill_categories)
            }
        ]

    def spread(self, value: Any) -> dict[str, Any]:
        return {f"cap_{number}": str(cap) for number, cap in enumerate(value)}

    def gather(self, typed: dict[str, Any]) -> Any:
        return [_number_or_word(cap.upper()) for cap in typed.values()]


class Effects(Spread):
    def rows(self) -> list[FieldRow]:
        stats = self.book.stats
        adds: FieldRow = {f"add_{s.name}": whole(-MOST_POINTS, label=f"Add to {s.name}") for s in stats if not s.save}
        bests: FieldRow = {f"best_{stat.name}": _figure(stat) for stat in stats}
        for field in bests.values():
            field.label = f"{field.label} at least"
        matches: FieldRow = {
            f"match_{stat.name}": select(
                [(other.name, other.name) for other in stats if other.save == stat.save and other != stat],
                label=f"{stat.name} equals",
                required=False,
            )
            for stat in stats
        }
        return [adds, bests, matches]

    def spread(self, value: Any) -> dict[str, Any]:
        return {f"{how}_{stat}": figure for how, stats in (value or {}).items() for stat, figure in stats.items()}

    def gather(self, typed: dict[str, Any]) -> Any:
        return {how: given for how in ("add", "best", "match") if (given := _given(typed, f"{how}_"))} or None


class Loadouts(Spread):
    def rows(self) -> list[FieldRow]:
        advice = "If it must have exactly one of several sets of items: a set to a line, with commas between the items."
        return [{"loadout_lines": ProseField(label="Loadouts", required=False, help_text=advice)}]

    def spread(self, value: Any) -> dict[str, Any]:
        items = self.catalogue.entries.items
        return {"loadout_lines": "\n".join(", ".join(items[key].name for key in loadout) for loadout in value)}

    def gather(self, typed: dict[str, Any]) -> Any:
        lines = (line.split(",") for line in typed["loadout_lines"].splitlines())
        return [keys for names in lines if (keys := [self._key(name.strip()) for name in names if name.strip()])]

    def _key(self, name: str) -> str:
        items, book = self.catalogue.entries.items, self.book.key
        for item in self.catalogue.named(items, name, book):
            if item.book == book:
                return item.key
        hint = did_you_mean(name, (item.name for item in items.values() if item.book == book))
        raise forms.ValidationError({"loadout_lines": f'This book has no item called "{name}".{hint}'})


SPREADS: dict[str, type[Spread]] = {
    "profile": Profile,
    "stats": WeaponStats,
    "caps": Caps,
    "effects": Effects,
    "loadouts": Loadouts,
}
