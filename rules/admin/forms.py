"""The form behind every catalogue page: it changes what was edited, and nothing else."""

from typing import Any

from django import forms
from django.db.models import Q, QuerySet

from rules.admin.column_fields import ColumnFields
from rules.engine.names import fold
from rules.engine.wording import listed
from rules.models import Armoury, ModelType, Origin
from rules.web.forms import StepForm, WordsField

# Each figure, and the column that says where it is from.
ORIGIN_COLUMNS = {
    "points": "origin", "profile": "profile_origin", "stats": "origin", "min": "origin", "max": "origin",
    "lifted": "origin",
}  # fmt: skip


class RowForm(forms.ModelForm):  # type: ignore[type-arg]
    """The form of one row. A page makes a subclass for each request, and sets the attributes below."""

    book_key = ""
    column_fields: dict[str, ColumnFields] = {}
    fixed: tuple[str, ...] = ()  # chosen once, because the key is made from them
    refusal: tuple[str, ...] = ()  # why the save failed, when the page is drawn again

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.adding = self.instance._state.adding
        if self.adding:
            self.instance.book_id = self.book_key
        else:
            self._offer_present_choices()
            self._disable_fixed_fields()
        for column, fields in self.column_fields.items():
            self.initial.update(fields.initial(getattr(self.instance, column)))

    def _offer_present_choices(self) -> None:
        """Keep on offer what the row already names in another book, so that a save does not drop it."""
        for name, field in self.fields.items():
            present = self.initial.get(name)
            if isinstance(field, forms.ModelChoiceField) and field.queryset is not None and present:
                keys = [row.pk for row in present] if isinstance(present, list) else [present]
                field.queryset |= field.queryset.model.objects.filter(pk__in=keys)

    def _disable_fixed_fields(self) -> None:
        for name in self.fixed:
            field = self.fields.get(name)
            if isinstance(field, forms.ModelChoiceField):
                chosen = getattr(self.instance, name)
                field.disabled = True
                field.widget.choices = [(chosen.pk, field.label_from_instance(chosen))]

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        for reason in self.refusal:
            self.add_error(None, reason)
        if self.errors:
            return typed
        changed = set(self.changed_data)
        if not self.adding:
            self._keep_unedited_values(changed)
        changed |= self._set_json_columns(changed)
        self._mark_changed_figures_as_house(changed)
        if "name" in changed and "aliases" in typed and not self.adding:
            names = dict.fromkeys([*typed["aliases"], self.instance.name])  # the old name becomes an alias
            typed["aliases"] = [name for name in names if fold(name) != fold(typed["name"])]
        return typed

    def _keep_unedited_values(self, changed: set[str]) -> None:
        """Undo the cleaning of untouched fields, since an upgrade takes even a change of white space for an edit."""
        for field in self.instance._meta.concrete_fields:
            if field.is_relation or field.name == "key":
                continue
            if field.name in self.cleaned_data and field.name not in changed:
                self.cleaned_data[field.name] = getattr(self.instance, field.name)

    def _set_json_columns(self, changed: set[str]) -> set[str]:
        """Set each column of which a field has changed, and return the names of those columns."""
        columns = set()
        for column, fields in self.column_fields.items():
            typed = {name: self.cleaned_data[name] for name in fields.fields()}
            if changed & typed.keys():
                setattr(self.instance, column, fields.to_column(typed))
                columns.add(column)
        return columns

    def _mark_changed_figures_as_house(self, changed: set[str]) -> None:
        """Set the origin of each changed figure to "house", unless the editor has just chosen one."""
        for figure, origin in ORIGIN_COLUMNS.items():
            if figure not in changed or origin not in self.cleaned_data:
                continue
            if not (origin in changed and self.cleaned_data[origin]):
                self.cleaned_data[origin] = Origin.HOUSE


class PriceForm(RowForm):
    """The form of an offer or of a list's own price, in which the points are required."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "points" in self.fields:
            self.fields["points"].required = True
        buyers = self.fields.get("buyers")
        if not self.adding and isinstance(buyers, forms.ModelMultipleChoiceField):
            buyers.queryset = _buyers_of(self.instance.armoury)

    def clean(self) -> dict[str, Any]:
        typed = super().clean()
        armoury: Armoury | None = typed.get("armoury")
        if not armoury or "buyers" not in typed:
            return typed
        strangers = set(typed["buyers"]) - set(_buyers_of(armoury))
        if strangers:
            names = listed(sorted(map(str, strangers)))
            self.add_error("buyers", f"{armoury} does not sell to {names}. Choose an armoury that does.")
        return typed


def _buyers_of(armoury: Armoury) -> QuerySet[ModelType]:
    """Return the model types that the armoury names, and those of supplements that name it."""
    return ModelType.objects.filter(Q(pk__in=armoury.buyers.all()) | Q(buys_from=armoury)).distinct()


class SeenForm(StepForm):
    """The hidden field in which a page carries the fingerprints of the rows that it was filled from."""

    seen = WordsField(required=False)
