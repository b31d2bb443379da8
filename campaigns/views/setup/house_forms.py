"""The forms for house rules, and for the version of the books."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from django import forms

from campaigns.house_rules import Rulebook, versions_for
from campaigns.models import Campaign
from campaigns.views.fields import CHOOSE, PointsField
from rules.engine.army import ArmyList
from rules.engine.wording import listed
from rules.web.forms import PlainForm, StepForm

_FEW_TEAMS = 3  # whose options all fit in one dropdown


class HouseRuleForm(PlainForm):
    """One kind of house rule. It has a `key`, and a `figure` if the rule needs one."""

    kind: str
    title: str

    def __init__(self, rulebook: Rulebook, data: Any = None, books: Collection[str] | None = None) -> None:
        """Show the options of these `books`, or of all. A post may name any."""
        super().__init__(data, auto_id=f"{self.kind}-%s")
        self.books: Collection[str] | None = None
        if self.is_bound:
            self.offer("key", self.choices_in(rulebook))
        self.books = books
        self.choices = self.choices_in(rulebook)
        self.fields["key"].widget.choices = [CHOOSE, *self.choices]

    def _by_book(self, rulebook: Rulebook, options: Iterable[tuple[str, str, str]], what: str) -> list[Any]:
        """Group options, each a book, a key and a name, under their books. Teams come before what they share."""
        names: dict[str, dict[str, str]] = defaultdict(dict)
        for book_key, key, name in options:
            if self.books is None or book_key in self.books:
                names[book_key][key] = name
        groups = []
        for book in sorted(map(rulebook.catalogue.book, names), key=lambda book: (not book.parent, book.name)):
            title = what.capitalize()
            if len(_teams(rulebook)) > 1:
                title = f"{book.name}: {what}" if book.parent else f"Every team: {what}"
            groups.append((title, _by_name(names[book.key])))
        return groups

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
        groups = []
        for table, names in (("models", rulebook.models), ("items", rulebook.items)):
            entries = rulebook.catalogue.entries.table(table)
            groups += self._by_book(rulebook, [(entries[key].book, key, name) for key, name in names.items()], table)
        return groups


class CapForm(HouseRuleForm):
    kind, title = "cap", "Change a cap"
    key = forms.ChoiceField(label="Cap", help_text="It changes for every list that has it.")
    figure = PointsField(label="At most")

    def choices_in(self, rulebook: Rulebook) -> list[Any]:
        options = []
        for key, limits in rulebook.caps.items():
            maximums = sorted({limit.max or 0 for limit in limits})
            name = f"{rulebook.cap_name(key)} ({listed(map(str, maximums), 'or')})"
            is_one_books = len({limit.book for limit in limits}) == 1
            options.append((limits[0].book if is_one_books else rulebook.campaign.book_id, key, name))
        return self._by_book(rulebook, options, "caps")


class TeamForm(PlainForm):
    """Chooses whose models, items and caps the other forms show, in a campaign with many teams."""

    team = forms.ChoiceField(required=False, help_text="The forms below then offer its models, items and caps.")

    def __init__(self, rulebook: Rulebook, data: Any) -> None:
        super().__init__(data)
        self.shared = {rulebook.campaign.book_id, *rulebook.campaign.supplements}
        teams = _teams(rulebook)
        self.is_needed = len(teams) > _FEW_TEAMS
        groups = defaultdict(list)
        for key, army in teams.items():
            groups[army.entry.group or "Other teams"].append((key, army.book.name))
        self.offer("team", [("", "Only what every team shares"), *groups.items()])

    def books(self) -> set[str] | None:
        """Return the keys of the books to show, or None for all."""
        if not self.is_needed:
            return None
        return {*self.shared, self.cleaned_data["team"]} if self.is_valid() else self.shared


def _teams(rulebook: Rulebook) -> dict[str, ArmyList]:
    """Return an allowed list of each team of the campaign's game, by the book's key."""
    return {army.book.key: army for army in rulebook.armies if army.book.is_team}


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
