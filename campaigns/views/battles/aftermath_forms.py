"""One small form for each member of a warband that has fought."""

from collections import Counter
from itertools import groupby

from django import forms
from django.http import QueryDict

from campaigns.aftermath.fates import Fate, Injury, advances_open_to, promotions
from campaigns.aftermath.recording import SideAfterBattle
from rules.engine.fielded import ResolvedMember
from rules.engine.roster import LONGEST_NAME

MOST_INJURIES = 12  # keeps the largest warband within the number of fields that Django accepts


def _tally(label: str, most: int) -> forms.IntegerField:
    widget = forms.NumberInput({"placeholder": "0"})
    return forms.IntegerField(label=label, min_value=0, max_value=most, required=False, widget=widget)


class FateForm(forms.Form):
    def __init__(
        self, data: QueryDict | None, survey: SideAfterBattle, resolved: ResolvedMember, place: int | None
    ) -> None:
        """`place` is its place in line for an advance, from 1."""
        super().__init__(data, prefix=resolved.member.id, label_suffix="")
        self.fielded, self.place, count = resolved, place, resolved.member.count
        self.fields["dead"] = (
            _tally(f"Deaths, out of {count}", count)
            if count > 1
            else forms.BooleanField(label="Died" if resolved.figures else "Destroyed", required=False)
        )
        bought = [held for held in resolved.holdings if held.item and held.item.companion and held.line.chosen]
        self.companions = Counter(held.line.key for held in bought)
        for held in bought:
            owned = self.companions[held.line.key]
            self.fields[f"dead-{held.line.key}"] = _tally(f"{held.line.name} deaths, out of {owned}", owned)

        figures = [stat for stat in resolved.datasheet.book.stats if not stat.save and resolved.figure(stat.name)]
        lowerings = [("", "Nothing"), *((stat.name, f"−1 {stat.title}") for stat in figures)]
        self.rows = range(min(count, MOST_INJURIES) if resolved.figures else 0)
        for row in self.rows:
            self.fields[f"injury{row}"] = forms.CharField(label="Injury", max_length=LONGEST_NAME, required=False)
            self.fields[f"lowers{row}"] = forms.ChoiceField(label="It lowers", choices=lowerings, required=False)
            self.fields[f"benches{row}"] = forms.BooleanField(label="Misses the next battle", required=False)

        if place:
            offered = groupby(advances_open_to(survey.hearing, resolved), key=lambda option: option[0])
            groups = [(heading, [option[1:] for option in options]) for heading, options in offered]
            self.fields["advance"] = forms.ChoiceField(
                label="Advance",
                choices=[("", "None chosen"), *groups],
                required=False,
                error_messages={"invalid_choice": f"{resolved.name} cannot take that advance. Roll again."},
            )
            self.fields["detail"] = forms.CharField(
                label="Note, for something else" if resolved.datasheet.role == "pack" else "Skill's name, or note",
                max_length=LONGEST_NAME,
                required=False,
                widget=forms.TextInput({} if resolved.datasheet.role == "pack" else {"list": "skills"}),
            )

    @property
    def companion_fields(self) -> list[forms.BoundField]:
        return [self[f"dead-{item}"] for item in self.companions]

    @property
    def injury_fields(self) -> list[list[forms.BoundField]]:
        return [[self[f"{name}{row}"] for name in ("injury", "lowers", "benches")] for row in self.rows]

    def clean(self) -> None:
        typed = self.cleaned_data
        kind = typed.get("advance", "").partition(":")[0]
        if typed.get("detail") == "" and kind in ("skill", "other"):
            self.add_error("detail", "Name the skill." if kind == "skill" else "Say what the advance was.")
        for row in self.rows:
            if typed.get(f"injury{row}") == "" and (typed.get(f"lowers{row}") or typed[f"benches{row}"]):
                self.add_error(f"injury{row}", "Name the injury.")

    @property
    def fate(self) -> Fate:
        typed = self.cleaned_data
        injuries = [Injury(*(typed[f"{name}{row}"] for name in ("injury", "lowers", "benches"))) for row in self.rows]
        return Fate(
            dead=int(typed["dead"] or 0),
            dead_companions={item: typed[f"dead-{item}"] or 0 for item in self.companions},
            injuries=[injury for injury in injuries if injury.name],
            advance=typed.get("advance", ""),
            detail=typed.get("detail", ""),
        )


class PromotionForm(forms.Form):
    def __init__(self, data: QueryDict | None, survey: SideAfterBattle) -> None:
        super().__init__(data, label_suffix="")
        self.fields["promotion"] = forms.ChoiceField(
            label="Promote",
            choices=[("", "Nobody"), *promotions(survey.hearing, survey.line)],
            required=False,
            error_messages={"invalid_choice": "That model cannot be promoted. Choose another."},
        )


def fate_forms(data: QueryDict | None, survey: SideAfterBattle) -> list[FateForm]:
    """Those in line, in order, and then the rest."""
    places = {resolved.member.id: place for place, resolved in enumerate(survey.line, 1)}
    members = sorted(survey.hearing.members, key=lambda resolved: places.get(resolved.member.id, len(places) + 1))
    return [FateForm(data, survey, resolved, places.get(resolved.member.id)) for resolved in members]
