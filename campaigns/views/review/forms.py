"""The small forms of the seat, review and board pages."""

from typing import Any

from django import forms

from rules.engine.roster import LONGEST_NAME
from rules.web.forms import NoteField, NumberField, StepForm, WordsField

LONGEST_PASTE = 20_000
NO_DECISION = "Choose Approve or Request changes."


class EnterForm(StepForm):
    roster = forms.CharField(required=False)


class StartForm(StepForm):
    list = forms.CharField(required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["from"] = forms.CharField(required=False)  # a keyword, so it cannot be an attribute


class SubmitForm(StepForm):
    note = NoteField()


class TeamForm(StepForm):
    list = forms.CharField(required=False)
    team_note = NoteField()


class UncheckedTeamForm(StepForm):
    team = NoteField(LONGEST_NAME, if_blank="Name the team.")
    text = NoteField(LONGEST_PASTE, if_blank="Paste the team's roster.")
    remark = NoteField()

    def clean_team(self) -> str:
        return " ".join(self.cleaned_data["team"].split())


class UncheckedTeamNameForm(UncheckedTeamForm):
    """For an event that fixes only the team."""

    text = NoteField(LONGEST_PASTE)


class CommentForm(StepForm):
    comment = NoteField(if_blank="Write a comment first.")


class DecisionForm(StepForm):
    decision = forms.ChoiceField(
        choices=[("approve", "Approve"), ("changes", "Request changes")],
        error_messages={"required": NO_DECISION, "invalid_choice": NO_DECISION},
    )
    reason = NoteField()
    decisions = NumberField()


class WaiveForm(StepForm):
    problem = forms.CharField(required=False, strip=False)
    grounds = NoteField()


class UnwaiveForm(StepForm):
    waiver = NumberField()


class ApproveAllForm(StepForm):
    seen = WordsField()

    def clean_seen(self) -> set[int]:
        """Return the ids of the submissions that the board showed."""
        return {NumberField().clean(word) for word in self.cleaned_data["seen"]}
