"""The forms for creating a campaign, and those of its Settings page."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any
from urllib.parse import parse_qsl
from zoneinfo import available_timezones

from django import forms
from django.forms.boundfield import BoundWidget
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.models.campaign import usual_tie_breaks
from campaigns.names import comparable
from campaigns.organising import marks_of
from campaigns.views.fields import PointsField
from campaigns.views.league.tie_breaks import TieBreaksField, tie_break_choices
from rules.engine.catalogue import Catalogue
from rules.engine.roster import LONGEST_NAME, LONGEST_NOTE
from rules.store import current_catalogue
from rules.versioning.history import books_changed_since
from rules.web.forms import OneLineField, PlainForm, PressedField, StepForm

USUAL_LIMIT = 250
YEARS = range(2000, 2200)
NOT_SETTINGS = ("groups", "zone", "plays", "deadline_is_meant")
KEPT_IF_BLANK = ("win_points", "draw_points", "loss_points", "format", "tie_breaks", "fixes_team_only")
PAST_DEADLINE = "That time has passed, so players could not submit. Change it, or tick the box below."


class LeaguePoints(forms.IntegerField):
    def __init__(self, result: str) -> None:
        usual = getattr(Campaign(), f"{result}_points")
        super().__init__(
            label=f"League points for a {result}", min_value=0, max_value=100, initial=usual, required=False
        )


@dataclass
class ListGroup:
    name: str
    boxes: list[BoundWidget]

    @property
    def ticked(self) -> int:
        return sum(box.data["selected"] for box in self.boxes)


@cache
def zones() -> dict[str, str]:
    cities = sorted(zone for zone in available_timezones() if "/" in zone)
    return {zone: zone.replace("_", " ") for zone in ["UTC", *cities]}


class SettingsForm(PlainForm):
    name = OneLineField(max_length=LONGEST_NAME)
    description = forms.CharField(
        max_length=LONGEST_NOTE,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Optional: where and when you play. Anyone with the invitation can read it.",
    )
    format = forms.TypedChoiceField(
        choices=Campaign.Format.choices,
        required=False,
        empty_value=None,
        help_text="In free play, players arrange their own games. Swiss pairs each round by record. "
        "In a round robin, everyone meets everyone.",
    )
    fixes_team_only = forms.TypedChoiceField(
        label="Each player submits",
        choices=[(False, "A whole roster"), (True, "Only their team")],
        coerce=lambda chosen: chosen == "True",
        required=False,
        empty_value=None,
        help_text="With only the team fixed, players choose their operatives for each battle.",
    )
    limit = PointsField(1, label="Points limit", initial=USUAL_LIMIT)
    deadline = forms.DateTimeField(
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        help_text="Optional. Each player sees it in their own time zone.",
    )
    deadline_is_meant = forms.BooleanField(required=False, label="Use this deadline, although it has passed")
    zone = forms.ChoiceField(label="Time zone of the deadline", choices=zones, initial="UTC", required=False)
    lists = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    groups = forms.MultipleChoiceField(required=False)  # each allows all of its lists
    supplements = forms.MultipleChoiceField(
        label="Supplements allowed",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="House or fan material on this site. It is left out unless you tick it.",
    )
    fresh = forms.BooleanField(
        required=False,
        initial=True,
        label="Rosters must be fresh",
        help_text="No Upgraded models, recorded skills, raises or injuries.",
    )
    refund = forms.IntegerField(
        min_value=0,
        max_value=100,
        required=False,
        label="Refund on selling, in per cent",
        help_text="What goes back into the pool when a warband that has fought sells something.",
    )
    approves_itself = forms.BooleanField(
        required=False,
        label="Approve changes between battles automatically",
        help_text="Only those that are legal and have nothing flagged.",
    )
    win_points = LeaguePoints("win")
    draw_points = LeaguePoints("draw")
    loss_points = LeaguePoints("loss")
    tie_breaks = TieBreaksField()

    def __init__(self, catalogue: Catalogue, book: str, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.seen: dict[str, str] = {}  # the marks of the settings that the page showed
        game = catalogue.book(book)
        armies = catalogue.armies_of(book)
        self.group_of = {army.key: army.entry.group or "Other lists" for army in armies}
        self.supplement_of = {army.key: army.book for army in armies if army.book.supplement}
        self.offer("lists", [(army.key, army.name) for army in armies])
        self.offer("groups", [(group, group) for group in self.group_of.values()])
        latest = current_catalogue().book(book)  # A campaign at an older version may use these too.
        self.fields["tie_breaks"].initial = list(latest.tie_breaks) or usual_tie_breaks()
        self.offer("tie_breaks", tie_break_choices([*latest.tie_breaks, *self.initial.get("tie_breaks", [])]))
        if not (latest.has("team-only") or self.initial.get("fixes_team_only")):
            del self.fields["fixes_team_only"]
        self._offer_supplements(catalogue, book)
        if not game.has("advances"):
            del self.fields["fresh"]
        if not game.has_points:
            del self.fields["limit"]
        if not game.has("pool"):
            self.fields.pop("refund", None)
            self.fields.pop("approves_itself", None)
        if not self.is_bound:
            self.fields["zone"].widget.attrs["data-own-zone"] = True

    def _offer_supplements(self, catalogue: Catalogue, book: str) -> None:
        changed = books_changed_since(catalogue.price_version)
        choices = []
        for supplement in catalogue.supplements_of(book):
            note = " (it has changed since this campaign's version)" if supplement.key in changed else ""
            choices.append((supplement.key, supplement.name + note))
        self.offer("supplements", choices)
        if not choices:
            del self.fields["supplements"]

    def list_groups(self) -> list[ListGroup]:
        """Return the lists' checkboxes, by the group that each list stands under."""
        groups: dict[str, ListGroup] = {}
        for box in self["lists"].subwidgets:
            name = self.group_of[box.data["value"]]
            groups.setdefault(name, ListGroup(name, [])).boxes.append(box)
        return list(groups.values())

    def full_clean(self) -> None:
        zone = self.data.get("zone", "")
        with timezone.override(zone if zone in zones() else "UTC"):
            super().full_clean()

    def clean_deadline(self) -> datetime | None:
        deadline: datetime | None = self.cleaned_data["deadline"]
        if deadline and deadline.year not in YEARS:
            raise forms.ValidationError(f"Check the year: it reads {deadline.year}.")
        return deadline

    def clean(self) -> None:
        """Question a new deadline that has passed. Drop the settings that stay as they were if left blank."""
        if self.asks_about_deadline() and not self.cleaned_data["deadline_is_meant"]:
            self.add_error("deadline", forms.ValidationError(PAST_DEADLINE, code="past"))
        for key in self.cleaned_data.get("lists", ()):
            book = self.supplement_of.get(key)
            if book and book.key not in self.cleaned_data.get("supplements", ()):
                self.add_error("supplements", f"One of the allowed lists is from {book.name}, so tick that too.")
                break
        for name in KEPT_IF_BLANK:
            if self.cleaned_data.get(name) is None:
                self.cleaned_data.pop(name, None)

    def asks_about_deadline(self) -> bool:
        """Tell whether the deadline that was typed is in the past, and is not the one that was there."""
        if self.has_error("deadline", "past"):
            return True
        deadline = self.cleaned_data.get("deadline") if self.is_bound else None
        if deadline is None or deadline > timezone.now():
            return False
        stored = marks_of({"deadline": self.initial.get("deadline")})
        return marks_of({"deadline": deadline})["deadline"] not in (stored["deadline"], self.seen.get("deadline"))

    def clean_refund(self) -> int:
        return self.cleaned_data["refund"] or 0

    def settings(self) -> dict[str, Any]:
        typed = self.cleaned_data
        lists = [key for key, group in self.group_of.items() if key in typed["lists"] or group in typed["groups"]]
        settings = {field: value for field, value in typed.items() if field not in NOT_SETTINGS} | {"lists": lists}
        if "supplements" in typed:
            settings["supplements"] = sorted(typed["supplements"])
        return settings


class NewCampaignForm(SettingsForm):
    refund = approves_itself = None  # type: ignore[assignment]  # These can wait for the first battle.
    lists_hidden = forms.BooleanField(required=False, initial=True, label="Hide rivals' lists until I reveal them")
    plays = forms.BooleanField(required=False, label="I am playing too")


class SeenSettingsForm(StepForm):
    """The marks of the settings that a page showed."""

    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean_seen(self) -> dict[str, str]:
        return dict(parse_qsl(self.cleaned_data["seen"]))


class RevealForm(StepForm):
    hide = PressedField()


class RemoveOrganiserForm(StepForm):
    remove = PressedField()


class OrganiserForm(PlainForm):
    username = OneLineField(max_length=150, label="Add an organiser by username")


class ArchiveForm(StepForm):
    bring_back = PressedField()


class DeleteCampaignForm(PlainForm):
    name = OneLineField(label="Type the campaign's name to confirm")

    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__(data)
        self.campaign = campaign

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if comparable(name) != comparable(self.campaign.name):
            raise forms.ValidationError(f"Nothing was deleted. This campaign is called {self.campaign.name}.")
        return name
