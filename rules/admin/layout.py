"""What pages and their inlines share: fields that fit one book, and no way to delete."""

from typing import Any

from django import forms
from django.db import models
from django.http import HttpRequest
from django.utils.text import capfirst

from rules.admin.column_fields import FIELDS_BY_COLUMN, ColumnFields
from rules.admin.fields import NamesField, ProseField, TagsField, select_field
from rules.admin.forms import RowForm
from rules.engine.entries import BookEntry
from rules.engine.fields import MOST_POINTS
from rules.engine.wording import listed
from rules.models import Armoury, ModelType, RollTable
from rules.store import current_catalogue

FieldLine = str | tuple[str, ...]
Section = tuple[str | None, tuple[FieldLine, ...]]

COLLAPSED_SECTIONS = ("Effects on the profile", "More")
_ONLY_IN_SUPPLEMENTS = ("joins", "buys_from")
_MAY_NAME_TEAMS = ("joins", "buys_from", "lists", "buyers", "armoury")
_ROLLED_BY = {
    "role": [("leader", "Leaders"), ("upgraded", "Upgraded models"), ("pack", "Packs")],
    "after": [("win", "A win"), ("draw", "A draw"), ("loss", "A loss")],
}


def book_key(request: HttpRequest) -> str:
    """Return the key of the page's book: its row's, or `?book=` on a page that adds one."""
    return getattr(request, "book_key", None) or request.GET.get("book", "")


def book_of(request: HttpRequest) -> BookEntry:
    return current_catalogue().book(book_key(request))


def _applies_to(book: BookEntry, line: FieldLine) -> bool:
    if line in _ONLY_IN_SUPPLEMENTS:
        return book.supplement
    return book.has_points or "points" not in line


def _armoury_label(armoury: Armoury) -> str:
    """Return the armoury's name, and who may buy from it."""
    buyers = [model.name for model in armoury.buyers.all()]
    if not buyers:
        return f"{armoury}: {armoury.get_access_display()}"
    if len(buyers) > 5:
        buyers = [*buyers[:4], f"{len(buyers) - 4} more"]
    label = f"{armoury}: {listed(buyers)}"
    if armoury.access == Armoury.Access.ARMOURY:
        label += " (Leaders and Upgraded only)"
    return label


class BookLayout:
    """Lays a form out from `sections`, where a column in FIELDS_BY_COLUMN stands for all of its fields."""

    sections: tuple[Section, ...] = ()
    fixed: tuple[str, ...] = ()
    row_form = RowForm

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def _column_fields(self, request: HttpRequest) -> dict[str, ColumnFields]:
        found = {}
        for _, lines in self.sections:
            for line in lines:
                if isinstance(line, str) and line in FIELDS_BY_COLUMN:
                    found[line] = FIELDS_BY_COLUMN[line](current_catalogue(), book_key(request))
        return found

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        column_fields = self._column_fields(request)
        book = book_of(request)
        fieldsets = []
        for title, lines in self.sections:
            fields: list[FieldLine] = []
            for line in lines:
                if isinstance(line, str) and line in column_fields:
                    fields += [tuple(row) for row in column_fields[line].rows() if row]
                elif _applies_to(book, line):
                    fields.append(line)
            if fields:
                classes = ["collapse"] if title in COLLAPSED_SECTIONS else []
                fieldsets.append((title, {"fields": fields, "classes": classes}))
        return fieldsets

    def form_for(self, request: HttpRequest, **more: Any) -> type[RowForm]:
        """Return a subclass of `row_form` with the fields of the page's book, and any `more` attributes."""
        column_fields = self._column_fields(request)
        attributes: dict[str, Any] = {
            "book_key": book_key(request),
            "column_fields": column_fields,
            "fixed": self.fixed,
        }
        for fields in column_fields.values():
            attributes.update(fields.fields())
        return type("BookForm", (self.row_form,), attributes | more)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> forms.Field | None:
        if not db_field.editable:
            return None
        if db_field.is_relation:
            return _relation_field(db_field, book_of(request))
        wording = {"label": capfirst(db_field.verbose_name), "help_text": db_field.help_text}
        field = _book_choice_field(db_field, request, wording)
        if field:
            return field
        if isinstance(db_field, models.JSONField):
            return TagsField(**wording) if db_field.name == "tags" else NamesField(**wording)
        if isinstance(db_field, models.TextField):
            return ProseField(required=False, **wording)
        if isinstance(db_field, models.URLField):
            return db_field.formfield(assume_scheme="https")
        if isinstance(db_field, models.IntegerField):
            return db_field.formfield(max_value=MOST_POINTS)
        plain: forms.Field | None = db_field.formfield()
        return plain


def _relation_field(db_field: Any, book: BookEntry) -> forms.Field:
    """Return a field that offers the rows of one book and its game. A supplement may add to the game's teams too."""
    books = set(book.lineage)
    reaches_teams = book.supplement and db_field.name in _MAY_NAME_TEAMS
    if reaches_teams:
        books.update(other.key for other in current_catalogue().books if other.is_team and other.parent == book.parent)
    choices = db_field.related_model.objects.filter(book__in=books)
    boxes = {"widget": forms.CheckboxSelectMultiple(attrs={"class": "boxes"})} if db_field.many_to_many else {}
    field: forms.ModelChoiceField[Any] = db_field.formfield(queryset=choices, **boxes)
    if db_field.related_model is Armoury:
        field.queryset = choices.prefetch_related("buyers")
        field.label_from_instance = _armoury_label  # type: ignore[method-assign, assignment]
    elif reaches_teams and db_field.related_model is ModelType:
        # A join would decode each book's JSON again for every one of its model types.
        field.queryset = choices.prefetch_related("book").order_by("book__name", "name")
        field.label_from_instance = _label_with_team  # type: ignore[method-assign, assignment]
    return field


def _label_with_team(model: ModelType) -> str:
    return f"{model.book}: {model}" if model.book.parent_id else str(model)


def _book_choice_field(db_field: Any, request: HttpRequest, wording: dict[str, Any]) -> forms.Field | None:
    """Return a field for a column whose choices the book sets, or None for any other column."""
    match db_field.name:
        case "item_class":
            classes = [(kind.name, kind.title) for kind in book_of(request).classes]
            return select_field(classes, required=not db_field.blank, **wording)
        case "category":
            return select_field([(name, name) for name in book_of(request).skill_categories], required=False, **wording)
        case "disciplines":
            powers = current_catalogue().entries.powers.values()
            books = book_of(request).lineage
            choices = sorted({(power.discipline, power.discipline) for power in powers if power.book in books})
            boxes = forms.CheckboxSelectMultiple(attrs={"class": "boxes"})
            return forms.MultipleChoiceField(choices=choices, widget=boxes, required=False, **wording)
        case "role" | "after" if db_field.model is RollTable:
            boxes = forms.CheckboxSelectMultiple(attrs={"class": "boxes"})
            return forms.MultipleChoiceField(choices=_ROLLED_BY[db_field.name], widget=boxes, required=False, **wording)
    return None
