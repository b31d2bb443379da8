"""Roll tables, with a line of boxes for each result."""

import re
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from pydantic import ValidationError

from rules.admin.forms import RowForm
from rules.admin.layout import book_of
from rules.admin.pages import EntryAdmin
from rules.engine.entries import BookEntry
from rules.engine.errors import explain
from rules.engine.names import fold
from rules.engine.roll_table_flaws import names_open_to
from rules.engine.rolling import LONGEST_RESULT, TOTALS, RollResult, result_faults
from rules.engine.wording import listed
from rules.models import RollTable

Line = dict[str, str]  # what one line's boxes hold, by name

_BOXES = ("rolls", "effect", "of", "name", "text")
_MOST_LINES = max(len(totals) for totals in TOTALS.values())
_ALSO_MISSES = "injury+missed-battle"
_EFFECTS = {
    "Advances": {
        "raise": "A raise, or a choice of raises",
        "skill": "A skill",
        "power": "A psychic power",
        "mould": "Breaking the Mould",
    },
    "Injuries": {
        "injury": "An injury",
        _ALSO_MISSES: "An injury and a missed battle",
        "missed-battle": "A missed battle",
        "death": "Death",
    },
    "Any table": {"points": "Points", "text": "Just text"},
}
_RANGE = re.compile(r"([0-9]{1,2})(?:\s*(?:[-–—]|to)\s*([0-9]{1,2}))?")


class ResultsWidget(forms.Widget):
    template_name = "admin/rules/widgets/roll_results.html"

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        lines = list(value or ())
        lines += [dict.fromkeys(_BOXES, "")] * (_MOST_LINES - len(lines))
        return {"name": name, "lines": lines, "effects": _EFFECTS, "longest": LONGEST_RESULT}

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[Line]:
        lines = []
        for number in range(1, _MOST_LINES + 1):
            line = {box: " ".join(data.get(f"{name}-{number}-{box}", "").replace("\0", "").split()) for box in _BOXES}
            if any(line.values()):
                lines.append(line)
        return lines

    def value_omitted_from_data(self, data: Any, files: Any, name: str) -> bool:
        return False


class ResultsField(forms.Field):
    """A table's results. It is given and returns them as they are stored."""

    widget = ResultsWidget

    def __init__(self, book: BookEntry) -> None:
        super().__init__(label="Results", error_messages={"required": "Fill in a line for each result."})
        self.book = book

    def prepare_value(self, value: Any) -> list[Line]:
        return [each if "rolls" in each else _as_line(RollResult.model_validate(each)) for each in value or ()]

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool(self.prepare_value(initial) != data)

    def to_python(self, value: Any) -> list[dict[str, Any]]:
        results = []
        faults = []
        for number, line in enumerate(value or (), 1):
            try:
                results.append(self._result(line))
            except forms.ValidationError as error:
                faults.append(f"Line {number}: {error.message}")
            except ValidationError as error:
                faults.append(f"Line {number}: {explain(error)}")
        if faults:
            raise forms.ValidationError(faults)
        results.sort(key=lambda result: result.low)
        return [result.model_dump(mode="json", exclude_defaults=True) for result in results]

    def _result(self, line: Line) -> RollResult:
        rolls = _RANGE.fullmatch(line["rolls"])
        if not rolls:
            raise forms.ValidationError("give a roll such as 7, or a range such as 2-5.")
        if not line["effect"]:
            raise forms.ValidationError("choose what it does.")
        effect = "injury" if line["effect"] == _ALSO_MISSES else line["effect"]
        fields = {"low": int(rolls[1]), "high": int(rolls[2] or rolls[1]), "effect": effect}
        fields |= {"name": line["name"], "text": line["text"], "misses_battle": line["effect"] == _ALSO_MISSES}
        if effect == "points":
            fields["points"] = _points(line["of"])
        elif effect in ("raise", "skill", "injury"):
            fields["of"] = self._names(effect, line["of"])
        elif line["of"]:
            raise forms.ValidationError("this result needs nothing under Which, so empty that box.")
        return RollResult.model_validate(fields)

    def _names(self, effect: str, typed: str) -> list[str]:
        """Return the statistics or skill categories that were typed, as the book spells them."""
        known = {fold(name): name for name in names_open_to(self.book, effect)}
        if effect != "skill":
            known |= {fold(stat.title): stat.name for stat in self.book.stats if not stat.save}
        names = []
        for part in re.split(r",|/|\bor\b", typed):
            word = re.sub(r"^\s*[-+−]\s*1(?![0-9])", "", part).strip()
            if word and fold(word) not in known:
                raise forms.ValidationError(f'"{word}" is not one of {listed(names_open_to(self.book, effect), "or")}.')
            if word:
                names.append(known[fold(word)])
        return list(dict.fromkeys(names))


def _points(typed: str) -> int:
    number = re.fullmatch(r"([-+]?[0-9]{1,6}) ?(?:pts?|points?)?", typed.replace("−", "-"), re.IGNORECASE)
    if not number:
        raise forms.ValidationError("give its points under Which, as a whole number.")
    return int(number[1])


def _as_line(result: RollResult) -> Line:
    return {
        "rolls": result.rolls.replace("–", "-"),
        "effect": _ALSO_MISSES if result.misses_battle else result.effect,
        "of": str(result.points) if result.effect == "points" else ", ".join(result.of),
        "name": result.name,
        "text": result.text,
    }


class RollTableForm(RowForm):
    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        if {"dice", "purpose", "results"} <= typed.keys():
            results = [RollResult.model_validate(result) for result in typed["results"]]
            for fault in result_faults(typed["dice"], typed["purpose"], results):
                self.add_error("results", fault)
        if typed.get("purpose") == "earnings" and typed.get("role"):
            self.add_error("role", "Earnings are rolled once for the whole side, so tick none.")
        return super().clean()


@admin.register(RollTable)
class RollTableAdmin(EntryAdmin):
    list_display = ("name", "purpose", "dice", "book", "on_offer")
    list_filter = ("purpose", "retired")
    row_form = RollTableForm
    sections = (
        (None, ("name", "purpose", "dice", "role", "after", "origin", "text", "retired")),
        ("Results", ("results",)),
        ("More", ("key",)),
    )

    def may_be_in(self, book: BookEntry) -> bool:
        return book.has("advances")

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> forms.Field | None:
        if db_field.name == "results":
            return ResultsField(book_of(request))
        return super().formfield_for_dbfield(db_field, request, **kwargs)
