"""The forms for joining a campaign, and for managing its seats."""

from typing import Any

from django import forms

from campaigns.models import Seat
from campaigns.views.fields import CHOOSE, PointsField
from rules.engine.directions import without_overrides
from rules.engine.roster import LONGEST_NAME
from rules.web.forms import NoteField, OneLineField, PlainForm, PressedField, StepForm

MOST_AT_ONCE = 128


class InvitationForm(StepForm):
    revoke = PressedField()


class ReopenForm(StepForm):
    close = PressedField()
    next = forms.CharField(required=False, widget=forms.HiddenInput)


class LimitForm(PlainForm):
    limit = PointsField(1, required=False, label="Own points limit", help_text="Optional: for a latecomer, say.")


class PlayerForm(LimitForm):
    name = OneLineField(max_length=LONGEST_NAME)
    field_order = ("name", "limit")


class SeveralPlayersForm(PlainForm):
    names = NoteField(MOST_AT_ONCE * (LONGEST_NAME + 1), if_blank="Give at least one name.")

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["names"].widget = forms.Textarea({"rows": 4})
        self.fields["names"].label = "One player a line"

    def clean_names(self) -> list[str]:
        lines = without_overrides(self.cleaned_data["names"]).splitlines()
        names = [" ".join(line.split()) for line in lines if line.strip()]
        if len(names) > MOST_AT_ONCE:
            raise forms.ValidationError(f"Add at most {MOST_AT_ONCE} players at once.")
        if any(len(name) > LONGEST_NAME for name in names):
            raise forms.ValidationError(f"A name can have at most {LONGEST_NAME} characters. Put each on its own line.")
        return names


class RenameForm(PlainForm):
    name = OneLineField(max_length=LONGEST_NAME)


class JoinForm(PlainForm):
    """A joiner whose name is in use either takes the seat that was kept for them, or gives another name."""

    kept_seat = forms.IntegerField(required=False, widget=forms.HiddenInput)
    name = OneLineField(max_length=LONGEST_NAME, required=False, label="Your name in this campaign")

    def answers_namesake(self) -> bool:
        """Tell whether this valid form came from the page that asks about a namesake, and not from plain Join."""
        return "name" in self.data or bool(self.cleaned_data["kept_seat"])


class MergeForm(PlainForm):
    """Chooses the seat to merge into `seat`."""

    def __init__(self, seat: Seat, data: Any = None) -> None:
        super().__init__(data)
        self.others = seat.campaign.seats.exclude(id=seat.id).defer("veterans").order_by("name")
        errors = {
            "required": f"Choose the place to merge into {seat.name}'s.",
            "invalid_choice": "That place is no longer there to merge. It may have been merged already.",
        }
        self.fields["other"] = forms.ModelChoiceField(
            self.others, label="Their other place", empty_label=CHOOSE[1], error_messages=errors
        )
