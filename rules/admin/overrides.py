"""The limits in force for one list, as fields on its page. A changed figure becomes the list's own."""

from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.utils.html import format_html

from rules.admin.fields import whole_number_field
from rules.engine.army import ArmyList as CompiledList
from rules.engine.catalogue import Catalogue
from rules.models import ArmyList, Limit, Origin
from rules.store import current_catalogue

THIS_LIST = "this list"

# The figures that each kind of rule reads.
FIGURES = {"count": ("max", "min"), "points": ("max",), "raises": ("max",), "command": ("max",), "choice": ("max",)}


@dataclass(frozen=True)
class LimitLine:
    slug: str
    fields: dict[str, forms.Field]


def _field_name(slug: str, column: str) -> str:
    return f"limit_{slug}_{column}"


def limit_lines(army_list: ArmyList) -> list[LimitLine]:
    """Return the fields for each limit, those with figures first. Lifted limits are included, to be put back."""
    catalogue = current_catalogue()
    army = catalogue.army(army_list.key)
    unlifted = {key: entry.model_copy(update={"lifted": False}) for key, entry in catalogue.entries.limits.items()}
    limits = Catalogue(replace(catalogue.entries, limits=unlifted)).army(army.key).limits
    set_for = _where_limits_are_set(army)
    lines = []
    for slug, limit in sorted(limits.items(), key=lambda pair: (pair[1].max is None, pair[1].rule.name)):
        lifted = slug not in army.limits
        if not (army.in_play(limit) or lifted or set_for[slug] == THIS_LIST):
            continue
        name = limit.rule.name
        advice = format_html("{} Set for {}. Origin: {}.", limit.rule.text, set_for[slug], limit.origin)
        figures = FIGURES.get(getattr(limit.rule, "kind", ""), ())
        fields: dict[str, forms.Field] = {}
        if "max" in figures:
            fields[_field_name(slug, "max")] = whole_number_field(
                label=f"{name}, at most", initial=limit.max, help_text=advice
            )
        if "min" in figures and limit.min is not None:
            fields[_field_name(slug, "min")] = whole_number_field(label="at least", initial=limit.min)
        if fields:
            box = forms.BooleanField(label="does not apply", required=False, initial=lifted)
        else:  # The first field of a line names the limit.
            box = forms.BooleanField(label=f"{name}: does not apply", required=False, initial=lifted, help_text=advice)
        fields[_field_name(slug, "lifted")] = box
        lines.append(LimitLine(slug, fields))
    return lines


def _where_limits_are_set(army: CompiledList) -> dict[str, str]:
    """Return, for each limit's slug, words for the nearest list that sets it."""
    owners: dict[str | None, str] = {None: "every list"}
    for entry in army.lineage:
        owners[entry.key] = THIS_LIST if entry.key == army.key else entry.name
    rows = army.catalogue.in_book(army.catalogue.entries.limits, army.book.key)
    set_for = {}
    for owner, name in owners.items():
        for row in rows:
            if row.army_list == owner:
                set_for[row.slug] = name
    return set_for


def save_overrides(form: Any) -> None:
    """Save each limit that was edited on a list's page as that list's own."""
    edited_slugs = {name.split("_")[1] for name in form.changed_data if name.startswith("limit_")}
    for slug in edited_slugs:
        limit = _own_limit(form.instance, slug)
        for column in ("min", "max"):
            name = _field_name(slug, column)
            if name in form.changed_data:
                setattr(limit, column, form.cleaned_data[name])
        limit.lifted = form.cleaned_data[_field_name(slug, "lifted")]
        limit.origin = Origin.HOUSE
        limit.save()


def _own_limit(army_list: ArmyList, slug: str) -> Limit:
    """Return the list's own row for a limit: a blank one if it has none, or only a retired one."""
    # The loader's own key: if a release ships this list the same limit, the two must merge and not both stand.
    key = f"{army_list.key}.{slug}"
    limit = army_list.limits.filter(key=key).first()
    if limit is None:
        return Limit(key=key, book_id=army_list.book_id, army_list=army_list, slug=slug)
    if limit.retired:
        limit.retired = False
        limit.rule = limit.min = limit.max = None
    return limit
