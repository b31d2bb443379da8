"""Form fields for what the rows keep as text, lists and figures."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.validators import ProhibitNullCharactersValidator

from rules.engine.fields import MOST_POINTS
from rules.engine.names import slug
from rules.engine.roster import LONGEST_NAME


def whole_number_field(least: int = 0, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=least, max_value=MOST_POINTS, required=False, **options)


def select_field(choices: Iterable[tuple[str, str]], **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[("", "–"), *choices], **options)


class ProseField(forms.CharField):
    """Text of several lines. The line ends that a browser sends do not count as an edit."""

    widget = forms.Textarea(attrs={"rows": 4, "class": "vLargeTextField"})

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.to_python(initial) != self.to_python(data)


class NamesField(forms.Field):
    """A list, typed with commas between."""

    widget = forms.TextInput(attrs={"class": "vTextField"})

    def __init__(self, *, help_text: str = "", **options: Any) -> None:
        super().__init__(required=False, help_text=f"{help_text} Put commas between them.".strip(), **options)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[str]:
        names = [part.strip() for part in (value or "").split(",")]
        return list(dict.fromkeys(filter(None, names)))

    def validate(self, value: list[str]) -> None:
        for name in value:
            ProhibitNullCharactersValidator()(name)
            if len(name) > LONGEST_NAME:
                raise forms.ValidationError(f"Each may have {LONGEST_NAME} characters at most.")

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.to_python(self.prepare_value(initial)) != self.to_python(data)


class TagsField(NamesField):
    def clean(self, value: Any) -> list[str]:
        names = super().clean(value)
        for name in names:
            if not slug(name)[:1].isalpha():
                raise forms.ValidationError(f'A tag starts with a letter from a to z; "{name}" does not.')
        return list(dict.fromkeys(map(slug, names)))
