import secrets
from dataclasses import fields
from typing import Any

from django import forms

from campaigns.access import CampaignAccess
from campaigns.battles import Report, SideReport, rating_of
from campaigns.league.showing import has_primary_op
from campaigns.models import Battle, Seat, Side
from campaigns.stakes import game_of
from campaigns.views.fields import CHOOSE, PointsField, PrimaryOpField
from rules.engine.roster import LONGEST_NAME, LONGEST_NOTE
from rules.engine.wording import listed
from rules.web.forms import NoteField, NumberField, OneLineField, PlainForm, PressedField, StepForm

PREFIXES = ("a", "b")
FIGURES = {"killed": "Own models killed", "out_of_action": "Own models out of action", "earned": "Points earned"}
TICKS = {"routed": "Routed", "objective_met": "Met the objective"}


def _choices(seats: list[Seat]) -> list[tuple[int, str]]:
    return [(seat.id, seat.name) for seat in seats]


class PairForm(PlainForm):
    """Who fought. A player's own seat is always the first."""

    a = forms.ChoiceField(label="Player")
    b = forms.ChoiceField(label="Opponent")

    def __init__(self, firsts: list[Seat], seats: list[Seat], *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.seats = {str(seat.id): seat for seat in seats}
        if len(firsts) == 1:
            self.offer("a", _choices(firsts))
            self.offer("b", [CHOOSE, *_choices([seat for seat in seats if seat not in firsts])])
        else:
            self.offer("a", [CHOOSE, *_choices(firsts)])
            self.offer("b", [CHOOSE, *_choices(seats)])
        for field in self.fields.values():
            field.error_messages["invalid_choice"] = "Choose a player who has an approved roster and has not retired."

    def clean_b(self) -> str:
        opponent: str = self.cleaned_data["b"]
        if opponent == self.cleaned_data.get("a"):
            raise forms.ValidationError("A battle needs two different players.")
        return opponent

    def pair(self) -> tuple[Seat, Seat]:
        return self.seats[self.cleaned_data["a"]], self.seats[self.cleaned_data["b"]]


class ReportForm(PlainForm):
    scenario = OneLineField(max_length=LONGEST_NAME, required=False, widget=forms.TextInput({"list": "scenarios"}))
    winner = forms.ChoiceField(label="Result")
    defender = forms.ChoiceField(required=False)
    note = forms.CharField(max_length=LONGEST_NOTE, required=False, widget=forms.Textarea({"rows": 2}))
    token = forms.RegexField(r"^[0-9a-f]{32}\Z", widget=forms.HiddenInput, initial=lambda: secrets.token_hex(16))
    edition = forms.IntegerField(widget=forms.HiddenInput, initial=1)
    settle = PressedField()

    def __init__(self, visit: CampaignAccess, seats: tuple[Seat, Seat], *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.game = game_of(visit.campaign)
        self.hidden_ratings: dict[str, int | None] = {}  # by prefix: what a blank stands for, kept off the page
        self.seats = dict(zip(PREFIXES, seats, strict=True))
        names = [(prefix, seat.name) for prefix, seat in self.seats.items()]
        self.offer("winner", [CHOOSE, *((prefix, f"{name} won") for prefix, name in names), ("draw", "A draw")])
        if self.game.stakes:
            self.offer("defender", [("", "Neither"), *names])
            scenarios = listed((rule.name for rule in self.game.stakes), "or")
            self.fields["defender"].help_text = f"Only for {scenarios}. Its bonus is added for you."
        else:
            del self.fields["defender"]
        for prefix, seat in self.seats.items():
            self.fields |= {f"{prefix}-{name}": field for name, field in self._side_fields(visit, seat).items()}
            if not visit.sees_list_of(seat):
                self.hidden_ratings[prefix] = self.initial.get(f"{prefix}-rating")
                self.initial = {**self.initial, f"{prefix}-rating": None}

    def _side_fields(self, visit: CampaignAccess, seat: Seat) -> dict[str, forms.Field]:
        side: dict[str, forms.Field] = {}
        if visit.campaign.has_rounds or not self.game.grows:
            side["score"] = PointsField(label="Score", required=False, widget=forms.NumberInput({"data-tally": "vp"}))
        if has_primary_op(visit.campaign):
            side["primary_vp"] = PrimaryOpField()
        if not self.game.grows:
            return side
        for name, label in FIGURES.items():
            widget = forms.NumberInput({"placeholder": "0", "data-tally": name})
            side[name] = PointsField(label=label, required=False, widget=widget)
        rating = None
        hint = "Hidden until the lists are revealed. Leave it blank, and it is filled in for you."
        if visit.sees_list_of(seat):
            rating = rating_of(visit.campaign, seat)
            hint = f"The warband is worth {rating} points."
        side["rating"] = PointsField(label="Rating", required=False, initial=rating, help_text=hint)
        return side | {name: forms.BooleanField(label=label, required=False) for name, label in TICKS.items()}

    def sides(self) -> list[tuple[Seat, list[forms.BoundField]]]:
        """Return each seat with its own fields."""
        sides = []
        for prefix, seat in self.seats.items():
            sides.append((seat, [field for field in self if field.name.startswith(f"{prefix}-")]))
        return sides

    def report(self) -> Report:
        data = self.cleaned_data
        return Report((self._side_report("a"), self._side_report("b")), data["scenario"], data["note"])

    def _side_report(self, prefix: str) -> SideReport:
        data = self.cleaned_data
        result = {prefix: Side.Result.WIN, "draw": Side.Result.DRAW}.get(data["winner"], Side.Result.LOSS)
        typed = {field.name: data.get(f"{prefix}-{field.name}") for field in fields(SideReport)}
        if typed["rating"] is None:
            typed["rating"] = self.hidden_ratings.get(prefix)
        given: dict[str, Any] = {name: value for name, value in typed.items() if value is not None}
        return SideReport(result, defends=data.get("defender") == prefix, **given)


class ConfirmForm(StepForm):
    edition = NumberField()


class DisputeForm(ConfirmForm):
    reason = NoteField()


class VoidForm(StepForm):
    why = NoteField()


def as_reported(battle: Battle, sides: list[Side]) -> dict[str, Any]:
    """Return a `ReportForm`'s initial values, for amending a report."""
    initial = {"scenario": battle.scenario, "note": battle.note, "edition": battle.edition, "winner": "draw"}
    for prefix, side in zip(PREFIXES, sides, strict=True):
        initial |= {f"{prefix}-{field.name}": getattr(side, field.name) for field in fields(SideReport)}
        if side.result == Side.Result.WIN:
            initial["winner"] = prefix
        if side.defends:
            initial["defender"] = prefix
    return initial
