"""The forms for house rules, and for the version of the books."""

from collections import defaultdict
from typing import Any

from django import forms

from campaigns.house_rules import Rulebook, versions_for
from campaigns.models import Campaign
from campaigns.views.fields import CHOOSE, PointsField
from rules.engine.wording import listed
from rules.web.forms import PlainForm, StepForm


class HouseRuleForm(PlainForm):
    """One kind of house rule. It has a `key`, and a `figure` if the rule needs one."""

    kind: str
    title: str

    def __init__(self, rulebook: Rulebook, data: Any = None) -> None:
        super().__init__(data, auto_id=f"{self.kind}-%s")
        self.choices = self.choices_in(rulebook)
        self.offer("key", [CHOOSE, *self.choices])

    def choices_in(self, rulebook: Rulebook) -> list[Any]:
        raise NotImplementedError


class PriceForm(HouseRuleForm):
    kind, title = "price", "Change a price"
    key = forms.ChoiceField(label="Model or item")
    figure = PointsField(label="Points")

    def choices_in(self, rulebook: Rulebook) -> list[Any]:
        groups = defaultdict(list)
        for line in rulebook.prices:
            groups[line.where].append((line.key, f"{line.name} ({line.points})"))
        return [(where, _by_name(dict(lines))) for where, lines in groups.items()]


class BanForm(HouseRuleForm):
    kind, title = "ban", "Ban something"
    key = forms.ChoiceField(label="Model or item", help_text="A model keeps what it comes with.")

    def choices_in(self, rulebook: Rulebook) -> list[Any]:
        groups = {"Models": rulebook.models, "Items": rulebook.items}
        return [(title, _by_name(names)) for title, names in groups.items() if names]


class CapForm(HouseRuleForm):
    kind, title = "cap", "Change a cap"
    key = forms.ChoiceField(label="Cap", help_text="It changes for every list that has it.")
    figure = PointsField(label="At most")

    def choices_in(self, rulebook: Rulebook) -> list[Any]:
        names = {}
        for key, limits in rulebook.caps.items():
            maximums = sorted({limit.max or 0 for limit in limits})
            names[key] = f"{rulebook.cap_name(key)} ({listed(map(str, maximums), 'or')})"
        return _by_name(names)


class HouseRuleChoiceForm(StepForm):
    """Names a house rule that is in force."""

    kind = forms.CharField(required=False, widget=forms.HiddenInput)
    key = forms.CharField(required=False, widget=forms.HiddenInput)


class VersionForm(PlainForm):
    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__(data)
        self.fields["version"] = forms.ModelChoiceField(versions_for(campaign))


def _by_name(names: dict[str, str]) -> list[tuple[str, str]]:
    return sorted(names.items(), key=lambda pair: (pair[1], pair[0]))
