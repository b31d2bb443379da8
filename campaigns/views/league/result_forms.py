"""The forms with which an organiser enters results: a row of the grid, and one game in full."""

from typing import Any

from django import forms

from campaigns.league.results import RESULTS, Figures, winner_by_score
from campaigns.league.showing import ShownGame
from campaigns.views.fields import PointsField, PrimaryOpField
from rules.web.forms import PlainForm

PLACES = ("first", "second")


class FiguresForm(PlainForm):
    """Both scores, and both primary op bonuses if they are asked for."""

    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, game: ShownGame, with_bonus: bool, data: Any = None, **options: Any) -> None:
        super().__init__(data, initial={"seen": game.mark}, **options)
        self.game = game
        self.with_bonus = with_bonus
        for index, (place, seat) in enumerate(zip(PLACES, game.seats, strict=True)):
            self.fields[place] = PointsField(label=f"{seat.name}'s score", required=False)
            self.initial[place] = game.scores[index]
            if with_bonus:
                self.fields[f"{place}_bonus"] = PrimaryOpField(label=f"{seat.name}'s primary op bonus")
                self.initial[f"{place}_bonus"] = game.primary_vp[index]

    @property
    def scores(self) -> Figures:
        return self.cleaned_data.get("first"), self.cleaned_data.get("second")

    @property
    def bonuses(self) -> Figures | None:
        return (self.cleaned_data["first_bonus"], self.cleaned_data["second_bonus"]) if self.with_bonus else None

    def must_be_as_seen(self) -> None:
        """Refuse to overrule a result that the page did not show. Sending the form again then does."""
        if self.cleaned_data.get("seen") not in ("", self.game.mark):
            self.data = {**dict(self.data.items()), self.add_prefix("seen"): self.game.mark}
            raise forms.ValidationError(
                f"This game has changed since you opened the page: {self.game.in_words}. Save again to overrule that."
            )


class RowForm(FiguresForm):
    """One game of the grid. Only a confirmed result is filled in, so that saving settles no report by accident."""

    shown = forms.CharField(required=False, widget=forms.HiddenInput)  # the figures that its boxes started with

    def __init__(self, game: ShownGame, with_bonus: bool, data: Any = None) -> None:
        super().__init__(game, with_bonus, data, prefix=f"game{game.pairing.id}")
        self.figures = [name for name in self.fields if name.startswith(PLACES)]
        for name in self.figures:
            self.fields[name].widget.attrs |= {"aria-label": self.fields[name].label, "inputmode": "numeric"}
            if name.endswith("bonus"):
                self.fields[name].widget.attrs["placeholder"] = "op"
            if game.state != "confirmed":
                self.initial[name] = None
        self.initial["shown"] = ",".join(_as_typed(self.initial[name]) for name in self.figures)

    def is_edited(self) -> bool:
        typed = [self.data.get(self.add_prefix(name), "").strip() for name in self.figures]
        shown = self.data.get(self.add_prefix("shown"))
        return any(typed) if shown is None else ",".join(typed) != shown

    @property
    def winner(self) -> str:
        """Whoever has the higher score, or else the reported winner if the scores are those reported."""
        return self.game.winner if self.scores == self.game.scores else winner_by_score(*self.scores)

    def clean(self) -> None:
        if self.errors:
            return
        if None in self.scores:
            raise forms.ValidationError("Give both scores. To clear a result or record a forfeit, choose More.")
        if self.with_bonus and self.game.state != "confirmed":  # A blank box keeps the bonus that was reported.
            for place, reported in zip(PLACES, self.game.primary_vp, strict=True):
                if self.cleaned_data[f"{place}_bonus"] is None:
                    self.cleaned_data[f"{place}_bonus"] = reported
        says_the_same = self.scores == self.game.scores and self.bonuses in (None, self.game.primary_vp)
        if not says_the_same:
            self.must_be_as_seen()
        if self.scores != self.game.scores and winner_by_score(*self.game.scores) not in ("", self.game.winner):
            raise forms.ValidationError(f"The scores did not decide this game: {self.game.in_words}. Choose More.")


def _as_typed(figure: int | None) -> str:
    return "" if figure is None else str(figure)


class GameForm(FiguresForm):
    outcome = forms.ChoiceField(label="Result", required=False)

    def __init__(self, game: ShownGame, with_bonus: bool, data: Any = None) -> None:
        super().__init__(game, with_bonus, data)
        first, second = game.seats
        outcomes = {
            "": "The higher score wins",
            "first": f"{first.name} won",
            "second": f"{second.name} won",
            "draw": "A draw",
            "forfeit-first": f"{first.name} forfeits",
            "forfeit-second": f"{second.name} forfeits",
            "forfeit-both": "Both forfeit",
            "clear": "Not played yet",
        }
        self.offer("outcome", list(outcomes.items()))
        self.fields["outcome"].help_text = "A forfeit is a loss with no score. It voids any report of the game."
        if game.pairing.forfeit:
            self.initial["outcome"] = f"forfeit-{game.pairing.forfeit}"
        elif game.winner in RESULTS and game.winner != winner_by_score(*game.scores):
            self.initial["outcome"] = game.winner

    def clean(self) -> None:
        if not self.errors:
            self.must_be_as_seen()
