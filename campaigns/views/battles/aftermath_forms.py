"""One small form for each member of a warband that has fought."""

from collections import Counter, defaultdict
from dataclasses import replace

from django import forms
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from campaigns.aftermath.casualties import Casualties, certain_casualties
from campaigns.aftermath.fates import advances_open_to, promotions
from campaigns.aftermath.recording import SideAfterBattle
from campaigns.aftermath.rolls import injuries_of, note_of
from campaigns.aftermath.telling import Fate, Injury
from rules.engine.fielded import ResolvedMember
from rules.engine.roster import LONGEST_NAME
from rules.web.forms import NoteField, NumberField, StepForm

MOST_INJURIES = 12  # keeps the largest warband within the number of fields that Django accepts


def _count_field(label: str, most: int) -> forms.IntegerField:
    widget = forms.NumberInput({"placeholder": "0"})
    return forms.IntegerField(label=label, min_value=0, max_value=most, required=False, widget=widget)


class DieForm(StepForm):
    die = forms.CharField(required=False)  # The step checks it against the game's die.


class DigestForm(StepForm):
    digest = forms.CharField(required=False, widget=forms.HiddenInput)
    rolls = forms.CharField(required=False, widget=forms.HiddenInput)


class SetAsideForm(StepForm):
    set_aside = NumberField()


class ReopenForm(StepForm):
    recorded = forms.CharField(widget=forms.HiddenInput)
    why = NoteField()


class FateForm(forms.Form):
    def __init__(
        self, data: QueryDict | None, survey: SideAfterBattle, resolved: ResolvedMember, place: int | None
    ) -> None:
        """`place` is its place in line for an advance, from 1."""
        super().__init__(data, prefix=resolved.member.id, label_suffix="")
        self.fielded = resolved
        self.place = place
        self.reported = certain_casualties(survey.side, survey.hearing.members).get(resolved.member.id, Casualties())
        self.injury_slot = survey.slots.injuries.get(resolved.member.id)
        self.advance_slot = survey.slots.advances.get(resolved.member.id)
        self._add_deaths()
        self._add_injuries()
        if self.advance_slot:
            self._add_rolled_choice()
        elif place:
            self._add_advance(survey)

    def _add_deaths(self) -> None:
        count = self.fielded.member.count
        if count > 1:
            self.fields["dead"] = _count_field(f"Deaths, out of {count}", count)
        else:
            self.fields["dead"] = forms.BooleanField(
                label="Died" if self.fielded.figures else "Destroyed", required=False
            )
        self.fields["dead"].initial = self.reported.killed or None
        self.fields["dead"].widget.attrs["data-deaths"] = ""
        self.companions = Counter[str]()
        for held in self.fielded.holdings:
            if held.item and held.item.companion and held.line.chosen:
                line = held.line
                self.companions[line.key] += 1
                owned = self.companions[line.key]
                field = _count_field(f"{line.name} deaths, out of {owned}", owned)
                field.widget.attrs["data-deaths"] = held.item.companion
                self.fields[f"dead-{line.key}"] = field

    def _add_injuries(self) -> None:
        resolved = self.fielded
        lowerings = [("", "Nothing")]
        for stat in resolved.datasheet.book.stats:
            if not stat.save and resolved.figure(stat.name):
                lowerings.append((stat.name, f"−1 {stat.title}"))
        self.rows = range(min(resolved.member.count, MOST_INJURIES) if resolved.figures and not self.injury_slot else 0)
        for row in self.rows:
            self.fields[f"injury{row}"] = forms.CharField(label="Injury", max_length=LONGEST_NAME, required=False)
            self.fields[f"lowers{row}"] = forms.ChoiceField(label="It lowers", choices=lowerings, required=False)
            self.fields[f"benches{row}"] = forms.BooleanField(label="Misses the next battle", required=False)

    def _add_advance(self, survey: SideAfterBattle) -> None:
        groups = defaultdict(list)
        for heading, value, label in advances_open_to(survey.hearing, self.fielded):
            groups[heading].append((value, label))
        self.fields["advance"] = forms.ChoiceField(
            label="Advance",
            choices=[("", "None chosen"), *groups.items()],
            required=False,
            error_messages={"invalid_choice": f"{self.fielded.name} cannot take that advance. Roll again."},
        )
        is_pack = self.fielded.datasheet.role == "pack"
        self.fields["detail"] = forms.CharField(
            label="Note, for something else" if is_pack else "Skill's name, or note",
            max_length=LONGEST_NAME,
            required=False,
            widget=forms.TextInput({} if is_pack else {"list": "skills"}),
        )

    def _add_rolled_choice(self) -> None:
        """Add the fields for whatever the rolled advance leaves to the player."""
        assert self.advance_slot
        self.rolled = [roll.result for roll in self.advance_slot.standing]
        self.options = self.advance_slot.options(self.rolled[0]) if self.rolled else []
        if len(self.options) > 1:
            self.fields["advance"] = forms.ChoiceField(
                label="Choose one",
                choices=[("", "None chosen"), *self.options],
                required=False,
                error_messages={"invalid_choice": "That is not among the choices that this roll gives."},
            )
        if self.options and self.rolled[0].effect == "skill":
            widget = forms.TextInput({"list": "skills"})
            self.fields["detail"] = forms.CharField(
                label="Skill's name", max_length=LONGEST_NAME, required=False, widget=widget
            )

    @property
    def companion_fields(self) -> list[forms.BoundField]:
        return [self[f"dead-{item}"] for item in self.companions]

    @property
    def injury_fields(self) -> list[list[forms.BoundField]]:
        return [[self[f"injury{row}"], self[f"lowers{row}"], self[f"benches{row}"]] for row in self.rows]

    def clean(self) -> None:
        typed = self.cleaned_data
        kind = typed.get("advance", "").partition(":")[0]
        if typed.get("detail") == "" and kind in ("skill", "other"):
            self.add_error("detail", "Name the skill." if kind == "skill" else "Say what the advance was.")
        for row in self.rows:
            if typed.get(f"injury{row}") == "" and (typed.get(f"lowers{row}") or typed[f"benches{row}"]):
                self.add_error(f"injury{row}", "Name the injury.")
        rolls = len(self.injury_slot.standing) if self.injury_slot else 0
        if rolls and rolls + int(typed.get("dead") or 0) > self.fielded.member.count:
            raise forms.ValidationError("Only a survivor rolls for an injury. Mark fewer deaths, or set a roll aside.")

    @property
    def fate(self) -> Fate:
        typed = self.cleaned_data
        injuries = [Injury(typed[f"injury{row}"], typed[f"lowers{row}"], typed[f"benches{row}"]) for row in self.rows]
        fate = Fate(
            dead=int(typed["dead"] or 0),
            dead_companions={item: typed[f"dead-{item}"] or 0 for item in self.companions},
            injuries=[injury for injury in injuries if injury.name],
            advance=typed.get("advance", ""),
            detail=typed.get("detail", ""),
        )
        return self._with_rolled_advance(self._with_rolled_injuries(fate))

    def _with_rolled_injuries(self, fate: Fate) -> Fate:
        if not self.injury_slot:
            return fate
        rolls = self.injury_slot.standing
        dead = sum(roll.result.effect == "death" for roll in rolls)
        return replace(
            fate, dead=fate.dead + dead, rolled_dead=dead, injuries=injuries_of(rolls), injury_rolls=len(rolls)
        )

    def _with_rolled_advance(self, fate: Fate) -> Fate:
        if not self.advance_slot:
            return fate
        advance = self.options[0][0] if len(self.options) == 1 else fate.advance
        detail = note_of(self.rolled[0]) if advance == "other" else fate.detail
        if advance.startswith("skill") and not detail:
            advance = ""
        return replace(fate, advance=advance, detail=detail, advance_table=self.advance_slot.table.name)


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
    """Return a form for each member: those in line for an advance, in order, and then the rest."""
    places = {resolved.member.id: place for place, resolved in enumerate(survey.line, 1)}
    members = sorted(survey.hearing.members, key=lambda resolved: places.get(resolved.member.id, len(places) + 1))
    return [FateForm(data, survey, resolved, places.get(resolved.member.id)) for resolved in members]


def keep_as_typed(unsent: list[forms.Form], data: QueryDict) -> None:
    """Fill in unbound forms from a post, which was made to roll a die and so should mark nothing as wrong."""
    for form in unsent:
        for name, field in form.fields.items():
            key = form.add_prefix(name)
            if key in data or isinstance(field, forms.BooleanField):
                form.initial[name] = field.widget.value_from_datadict(data, MultiValueDict(), key)
