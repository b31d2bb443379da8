"""The forms of a shared game: what a player brings to it, and accepting its result."""

from typing import Any

from django import forms
from django.http import HttpRequest

from rosters import owners
from rosters.games.ending import Result
from rosters.games.sides import Brought
from rosters.models import GameSide, SavedRoster
from rules.engine.fields import MOST_POINTS
from rules.engine.roster_file import sample_roster
from rules.store import current_catalogue
from rules.web.forms import OneLineField, PlainForm, posted

_LONGEST_PLAYER = 40
_TICKS = {"routed": "My side routed", "objective_met": "My side met its objective", "defends": "My side defended"}


class BringForm(PlainForm):
    """Offers the visitor's rosters for one game, any `shared` one, and each list's sample."""

    player = OneLineField(label="Your name", max_length=_LONGEST_PLAYER, required=False)
    roster = forms.ChoiceField(error_messages={"invalid_choice": "Choose one of the rosters on offer."})

    def __init__(self, request: HttpRequest, book: str, shared: SavedRoster | None = None) -> None:
        super().__init__(posted(request), initial={"player": request.user.get_username()[:_LONGEST_PLAYER]})
        catalogue = current_catalogue()
        self.shared = shared
        self.own = owners.rosters_of(request).filter(deleted_at=None)
        own = []
        for roster_id, name, list_key in self.own.values_list("id", "name", "army_list"):
            army = catalogue.army(list_key)
            if army.book.game_key == book:
                own.append((f"own:{roster_id}", f"{name} ({army.name})"))
        samples = [(f"sample:{army.key}", army.name) for army in catalogue.armies_of(book) if army.entry.sample]
        groups = {
            "The shared roster": [("shared:", shared.name)] if shared else [],
            "My rosters": own,
            "Samples": samples,
        }
        self.offer("roster", [(title, choices) for title, choices in groups.items() if choices])

    def brought(self) -> Brought:
        kind, _, key = self.cleaned_data["roster"].partition(":")
        if kind == "own":
            return Brought.of(self.own.get(id=key))
        if kind == "sample":
            sample = sample_roster(current_catalogue().army(key))
            assert sample
            return Brought(sample)
        assert self.shared
        if self.own.filter(id=self.shared.id).exists():
            return Brought.of(self.shared)
        # Without its owner's record, and without the address of their campaign.
        return Brought(self.shared.roster, self.shared.terms.model_copy(update={"label": "", "address": ""}))


class AcceptForm(PlainForm):
    """Agreeing to a result, with whatever else the game asks of the side."""

    seen = forms.CharField(widget=forms.HiddenInput)
    winner = forms.ChoiceField(label="Winner", required=False)

    def __init__(self, side: GameSide, result: Result, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        first, second = (each.side.player for each in result.sides)
        unchosen = "By the score" if result.is_scored else "Choose…"
        self.fields["winner"].required = not result.is_scored
        self.offer("winner", [("", unchosen), ("first", first), ("second", second), ("draw", "A draw")])
        for name in side.game.asks:
            if name == "earned":
                label = "Points that my side earned"
                self.fields[name] = forms.IntegerField(label=label, min_value=0, max_value=MOST_POINTS, required=False)
            else:
                self.fields[name] = forms.BooleanField(label=_TICKS[name], required=False)
