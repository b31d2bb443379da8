"""The plain choices that make a cap. An admin and an organiser fill in the same form."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from django import forms

from rules.engine.army import ArmyList
from rules.engine.caps import MOST_KINDS, Cap
from rules.engine.entries import ModelEntry
from rules.engine.fields import MOST_POINTS
from rules.engine.roster import LONGEST_NAME, TEAM
from rules.engine.wording import listed
from rules.web.forms import OneLineField, PlainForm


def _boxes(label: str, help_text: str = "") -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple(attrs={"class": "boxes"})
    return forms.MultipleChoiceField(label=label, help_text=help_text, required=False, widget=widget)


class NewCapForm(PlainForm):
    most = forms.IntegerField(label="At most", min_value=0, max_value=MOST_POINTS)
    models = _boxes("Of these models", "They are counted together.")
    items = _boxes("Or of these items", "They are counted together. Standard kit is not counted.")
    lists = _boxes("In these lists", "Tick none for all of them.")
    name = OneLineField(
        label="Call it", max_length=LONGEST_NAME, required=False, help_text="Optional: a short name for the sheet."
    )

    def __init__(self, armies: Sequence[ArmyList], books: Collection[str], *args: Any, **options: Any) -> None:
        """Offer these lists, and those of their models and items that come from these `books`."""
        super().__init__(*args, **options)
        self.armies = armies
        self.names = {"models": _model_kinds(armies, books), "items": _item_kinds(armies, books)}
        for field, names in self.names.items():
            self.offer(field, list(names.items()))
            if not names:
                del self.fields[field]
        self.offer("lists", [(army.key, army.name) for army in armies])
        if len(armies) < 2:
            del self.fields["lists"]

    def clean(self) -> None:
        typed = self.cleaned_data
        if self.errors:
            return
        if not (typed.get("models") or typed.get("items")):
            raise forms.ValidationError("Tick some models, or some items.")
        if typed.get("models") and typed.get("items"):
            raise forms.ValidationError("Tick only models, or only items. One cap cannot count both.")
        if len(typed.get("models") or typed["items"]) > MOST_KINDS:
            raise forms.ValidationError(f"One cap may count {MOST_KINDS} kinds at most.")
        cap = self.cap()
        chosen = [army for army in self.armies if not cap.lists or army.key in cap.lists]
        if not any(_can_have(army, cap) for army in chosen):
            self.add_error("lists", f"None of these lists has {cap.name}.")

    def cap(self) -> Cap:
        typed = self.cleaned_data
        counts = "models" if typed.get("models") else "items"
        kinds = typed[counts]
        name = listed([self.names[counts][kind].removeprefix("Any: ") for kind in kinds], "or")
        if len(name) > LONGEST_NAME:
            name = f"{self.names[counts][kinds[0]].removeprefix('Any: ')[:80]} and {len(kinds) - 1} more"
        for_the_team = any(army.datasheet(TEAM).within_reach.intersection(kinds) for army in self.armies)
        fields = {"name": typed["name"] or name, "most": typed["most"], "counts": counts, "kinds": kinds}
        return Cap.model_validate(fields | {"lists": typed.get("lists", ()), "for_the_team": for_the_team})


def _can_have(army: ArmyList, cap: Cap) -> bool:
    return any(datasheet.within_reach.intersection(cap.kinds) for datasheet in army.datasheets)


def _model_kinds(armies: Sequence[ArmyList], books: Collection[str]) -> dict[str, str]:
    """Return the names of the model types by key, and then of the tags that several of them share."""
    models: dict[str, ModelEntry] = {}
    for army in armies:
        models |= {key: model for key, model in army.models.items() if model.book in books}
    tags = Counter[str]()
    for model in models.values():
        tags.update(model.tags)
    shared = {tag: f"Any: {tag.replace('-', ' ').capitalize()}" for tag, uses in tags.items() if uses > 1}
    return _by_name({key: model.name for key, model in models.items()}) | _by_name(shared)


def _item_kinds(armies: Sequence[ArmyList], books: Collection[str]) -> dict[str, str]:
    """Return the titles of the classes of item that can be bought, and then the items' names by key."""
    items = {}
    classes: dict[str, str] = {}
    for army in armies:
        titles = {item_class.name: item_class.title for item_class in army.book.classes}
        for datasheet in army.datasheets:
            for key, offer in datasheet.offers.items():
                if offer.item and offer.item.book in books:
                    items[key] = offer.item.name
                    classes |= {name: f"Any: {titles[name]}" for name in offer.labels.intersection(titles)}
    return _by_name(classes) | _by_name(items)


def _by_name(names: dict[str, str]) -> dict[str, str]:
    return dict(sorted(names.items(), key=lambda pair: pair[1].casefold()))
