"""What the forms of several campaign pages share."""

from typing import Any

from django import forms

from rules.engine.fields import MOST_POINTS

MOST_PRIMARY_VP = 3
CHOOSE = ("", "Choose…")


class PointsField(forms.IntegerField):
    def __init__(self, least: int = 0, **options: Any) -> None:
        super().__init__(min_value=least, max_value=MOST_POINTS, **options)


class PrimaryOpField(forms.IntegerField):
    """The bonus VP from a side's primary op."""

    def __init__(self, label: str = "Primary op bonus") -> None:
        super().__init__(label=label, min_value=0, max_value=MOST_PRIMARY_VP, required=False)
