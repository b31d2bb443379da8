"""The odds page's query: a target from the opponent's team or the reference, and the switches."""

import re
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from rosters.odds.attackers import profile_of
from rules.engine.army import ArmyList
from rules.engine.odds.attacks import MOST_WOUNDS
from rules.engine.odds.weapons import method_for
from rules.web.forms import PlainForm

OPPONENT = "opponent"
MOST_ENEMIES = 60
MOST_SHOTS = 20

_ENEMY = re.compile(r"([^\x00]{1,200})\|((?:[A-Za-z]{1,10}:[0-9]{1,4},?){1,20})")


@dataclass
class Defender:
    name: str
    profile: dict[str, int]


def _number(label: str, least: int, most: int) -> forms.IntegerField:
    wrong = f"{label} must be a whole number from {least} to {most}."
    messages = dict.fromkeys(("invalid", "min_value", "max_value"), wrong)
    return forms.IntegerField(label=label, min_value=least, max_value=most, required=False, error_messages=messages)


class OddsForm(PlainForm):
    """What both games ask. A figure that is left empty is the target's own."""

    FIGURES: dict[str, str] = {}  # the statistic that each field stands in for

    team = forms.ChoiceField(label="Target's list", error_messages={"invalid_choice": "There is no such list."})
    target = forms.ChoiceField(label="Target")
    cover = forms.BooleanField(label="In cover", required=False)

    def __init__(self, query: QueryDict, army: ArmyList) -> None:
        super().__init__(query.dict(), auto_id="odds-%s")
        self.enemies = query.getlist("enemy")[:MOST_ENEMIES]
        opponents = _opponents(self.enemies)
        armies = {other.key: other for other in army.catalogue.armies_of(army.book.game_key)}
        armies.setdefault(army.key, army)
        teams = [(key, other.name) for key, other in armies.items()]
        if opponents:
            teams.insert(0, (OPPONENT, "My opponent"))
        self.offer("team", teams)

        team = query.get("team", OPPONENT)
        if team == OPPONENT and not opponents:
            team = army.key
        self.defenders = opponents if team == OPPONENT else _model_types(armies.get(team, army))
        self.offer("target", [(key, defender.name) for key, defender in self.defenders.items()])
        # Choosing another list sends the last one's target along with it.
        target = query.get("target", "")
        if target not in self.defenders:
            target = next(iter(self.defenders), "")
        self.data = {**self.data, "team": team, "target": target}
        own = self.defenders[target].profile if target else {}
        for name, stat in self.FIGURES.items():
            self.fields[name].widget.attrs |= {"placeholder": own.get(stat, "-"), "data-of-target": True}

    def defender(self) -> Defender:
        """Return the chosen target, with any figures that were typed in place of its own."""
        chosen = self.defenders[self.cleaned_data["target"]]
        profile = dict(chosen.profile)
        for name, stat in self.FIGURES.items():
            if self.cleaned_data[name] is not None:
                profile[stat] = self.cleaned_data[name]
        return Defender(chosen.name, profile)

    def numbers(self) -> list[Any]:
        return [field for field in self if isinstance(field.field, forms.IntegerField)]

    def switches(self) -> list[Any]:
        return [field for field in self if isinstance(field.field, forms.BooleanField)]


class ShootingForm(OddsForm):
    FIGURES = {"save": "Save", "wounds": "Wounds"}

    save = _number("Save", 2, 6)
    wounds = _number("Wounds left", 1, MOST_WOUNDS)
    obscured = forms.BooleanField(label="Obscured", required=False)
    injured = forms.BooleanField(label="Shooter injured", required=False)


class WoundingForm(OddsForm):
    FIGURES = {"ws": "WS", "toughness": "T", "save": "Sv", "invulnerable": "Inv"}

    ws = _number("WS", 0, 10)
    toughness = _number("T", 1, 10)
    save = _number("Sv", 2, 6)
    invulnerable = _number("Inv", 2, 6)
    shots = _number("Attacks", 1, MOST_SHOTS)
    shots.widget.attrs["placeholder"] = 1


def form_for(query: QueryDict, army: ArmyList) -> OddsForm:
    shoots = method_for(army.game.weapon_stats) == "shooting"
    return ShootingForm(query, army) if shoots else WoundingForm(query, army)


def _model_types(army: ArmyList) -> dict[str, Defender]:
    defenders = {}
    for model in (*army.models.values(), *army.models_in_play_only):
        profile = profile_of(army.datasheet(model.key).figures)
        if profile:
            defenders[model.key] = Defender(model.name, profile)
    return defenders


def _opponents(enemies: list[str]) -> dict[str, Defender]:
    """Read models written as "Gunner|Save:5,Wounds:3", by name. One that is written otherwise is left out."""
    defenders = {}
    for enemy in enemies:
        if found := _ENEMY.fullmatch(enemy):
            figures = re.findall(r"([A-Za-z]+):([0-9]+)", found[2])
            defenders[found[1]] = Defender(found[1], {stat: int(value) for stat, value in figures})
    return defenders
