"""The forms that pair a round and describe it."""

from collections import defaultdict
from datetime import date, datetime
from typing import Any

from django import forms
from django.utils import timezone

from campaigns.models import Campaign, Round
from campaigns.names import comparable
from campaigns.views.setup.forms import YEARS, zones
from rules.engine.fingerprints import fingerprint
from rules.engine.roster import LONGEST_NAME
from rules.web.forms import NumberField, OneLineField, PlainForm, PressedField, StepForm


class PairNextForm(StepForm):
    anyway = PressedField()


class PlayerStepForm(StepForm):
    player = NumberField()


class SwapForm(PlayerStepForm):
    other = NumberField()


class ApartForm(PlainForm):
    """A word for each player. Those who share one are kept apart."""

    def __init__(self, campaign: Campaign, *args: Any, **options: Any) -> None:
        super().__init__(*args, prefix="apart", **options)
        for seat_id, name in campaign.seats.filter(retired=False).values_list("id", "name"):
            self.fields[str(seat_id)] = OneLineField(label=name, max_length=LONGEST_NAME, required=False)

    def groups(self) -> list[list[int]]:
        groups = defaultdict(list)
        for seat_id, word in self.cleaned_data.items():
            if word:
                groups[comparable(word)].append(int(seat_id))
        return list(groups.values())


class DetailsForm(PlainForm):
    mission = OneLineField(
        label="Mission or scenario",
        max_length=LONGEST_NAME,
        required=False,
        widget=forms.TextInput({"list": "scenarios"}),
    )
    date = forms.DateField(required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    deadline = forms.DateTimeField(
        label="Deadline for results",
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    zone = forms.ChoiceField(label="Time zone of the deadline", choices=zones, initial="UTC", required=False)
    described = forms.CharField(required=False, widget=forms.HiddenInput)  # the mark of the details that it showed

    def __init__(self, round_: Round, data: Any = None) -> None:
        initial = {"mission": round_.mission, "date": round_.date, "deadline": round_.deadline}
        super().__init__(data, initial=initial | {"described": mark_of_details(round_)})
        if not self.is_bound:
            self.fields["zone"].widget.attrs["data-own-zone"] = True

    def full_clean(self) -> None:
        zone = self.data.get("zone", "")
        with timezone.override(zone if zone in zones() else "UTC"):
            super().full_clean()

    def clean(self) -> None:
        for name in ("date", "deadline"):
            when: date | datetime | None = self.cleaned_data.get(name)
            if when and when.year not in YEARS:
                self.add_error(name, f"Check the year: it reads {when.year}.")


def mark_of_details(round_: Round) -> str:
    return fingerprint(round_.mission, str(round_.date), str(round_.deadline))
