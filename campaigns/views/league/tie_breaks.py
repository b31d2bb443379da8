"""The field in which an organiser orders the tie-breaks."""

from typing import Any

from django import forms

from campaigns.league.ranking import TIE_BREAKS

NO_TIE_BREAK = "none"


class OrderWidget(forms.SelectMultiple):
    """A menu for each place in the order. They share a name, so the post lists the choices in order."""

    template_name = "campaigns/league/tie_break_menus.html"
    use_fieldset = True

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        offered = [TIE_BREAKS[key] for key, _ in self.choices if key != NO_TIE_BREAK]
        places = [*(value or []), *[NO_TIE_BREAK] * len(offered)][: len(offered)]
        return {"name": name, "places": places, "choices": self.choices, "offered": offered}


class TieBreaksField(forms.MultipleChoiceField):
    """Cleans to the chosen keys in order, each once, or to None if the post has none of its menus."""

    widget = OrderWidget

    def __init__(self) -> None:
        super().__init__(required=False, label="Tie-breaks, in order")

    def clean(self, value: Any) -> list[str] | None:
        chosen = super().clean(value)
        return [key for key in dict.fromkeys(chosen) if key != NO_TIE_BREAK] if chosen else None


def tie_break_choices(in_use: list[str]) -> list[tuple[str, str]]:
    """Offer every tie-break, but primary op VP only if it is among those that the game or the campaign has `in_use`."""
    keys = [key for key in TIE_BREAKS if key != "primary-vp" or key in in_use]
    return [(NO_TIE_BREAK, "None"), *((key, TIE_BREAKS[key].name) for key in keys)]
