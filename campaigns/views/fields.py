"""What the forms of several campaign pages share."""

from typing import Any

from django import forms

from rules.engine.fields import MOST_POINTS

CHOOSE = ("", "Choose…")


class PointsField(forms.IntegerField):
    def __init__(self, least: int = 0, **options: Any) -> None:
        super().__init__(min_value=least, max_value=MOST_POINTS, **options)
