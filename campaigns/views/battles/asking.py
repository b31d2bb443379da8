"""Putting `Question`s on a form, and reading their ticks."""

from collections.abc import Sequence

from django import forms
from django.http import HttpRequest

from campaigns.questions import Question
from rules.engine.errors import RefusedError
from rules.web.forms import PressedField, StepForm


class AnswersForm(StepForm):
    asks = PressedField()  # Our pages send it. A program that does not is asked nothing.
    sure = forms.Field(required=False, widget=forms.MultipleHiddenInput)


def must_be_answered(request: HttpRequest, questions: Sequence[Question]) -> None:
    """Refuse a post from a page unless it has ticked each question."""
    answers = AnswersForm.read(request)
    if answers["asks"] and any(question.mark not in answers["sure"] for question in questions):
        raise RefusedError("Nothing is saved yet. Check what is asked below, and tick it if it is right.")


def with_ticks(request: HttpRequest, questions: Sequence[Question]) -> list[tuple[Question, bool]]:
    """Return each question, with whether the post ticked it."""
    ticked = AnswersForm.read(request)["sure"]
    return [(question, question.mark in ticked) for question in questions]
