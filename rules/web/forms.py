"""The base of the site's forms, and the fields that many of them use."""

from typing import Any

from django import forms
from django.db import models
from django.http import HttpRequest, QueryDict

from rules.engine.directions import without_overrides
from rules.engine.errors import RefusedError
from rules.engine.roster import LONGEST_NOTE

INCOMPLETE = "That form was incomplete, so nothing has changed. Try again."


def posted(request: HttpRequest) -> QueryDict | None:
    """Return the data to bind a form to, which is none unless the request is a post."""
    return request.POST if request.method == "POST" else None


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


class PlainForm(forms.Form):
    """A form whose labels have no colon."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.label_suffix = ""

    def offer(self, field: str, choices: list[Any]) -> None:
        """Set the choices of one of its fields."""
        self.fields[field].choices = choices  # type: ignore[attr-defined]


class StepForm(PlainForm):
    """A small form, often just a button, which has no place to show errors beside its fields."""

    @classmethod
    def read(cls, request: HttpRequest) -> dict[str, Any]:
        """Return the cleaned data of the post, or refuse the step with its first error."""
        form = cls(request.POST)
        for name, errors in form.errors.as_data().items():
            field, error = form.fields.get(name), errors[0]
            if field is None:
                raise RefusedError(error.messages[0])
            if field.widget.is_hidden:
                raise RefusedError(INCOMPLETE)
            if error.code in (None, "required", "invalid_choice"):  # The form words these as whole sentences.
                raise RefusedError(error.messages[0])
            raise RefusedError(f"Check the {name}. {error.messages[0]}")
        return form.cleaned_data


def pressed(request: HttpRequest, name: str = "do") -> str:
    """Return the value of the button that sent a post, to tell apart the forms of one page."""
    return request.POST.get(name, "")


class OneLineField(forms.CharField):
    """Text in which each run of white space becomes one space, and direction overrides are dropped."""

    def to_python(self, value: Any) -> str:
        return " ".join(without_overrides(super().to_python(value) or "").split())


class NoteField(forms.CharField):
    """Text of several lines. It is optional, unless `if_blank` gives the error for leaving it empty."""

    def __init__(self, max_length: int = LONGEST_NOTE, if_blank: str = "") -> None:
        super().__init__(max_length=max_length, required=bool(if_blank), error_messages={"required": if_blank})

    def to_python(self, value: Any) -> str:
        # A browser counts a line break as one character, and sends two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class PressedField(forms.BooleanField):
    """True if the button of this name was pressed, whatever its value."""

    widget = forms.HiddenInput

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> bool:
        return value is not None


class NumberField(forms.IntegerField):
    """A hidden id or counter."""

    widget = forms.HiddenInput

    def __init__(self) -> None:
        super().__init__(min_value=0, max_value=models.BigIntegerField.MAX_BIGINT)


class WordsField(forms.Field):
    """A hidden list of words, with spaces between them."""

    widget = forms.HiddenInput

    def to_python(self, value: Any) -> list[str]:
        return str(value or "").split()
