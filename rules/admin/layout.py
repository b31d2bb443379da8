"""What pages and their inlines share: fields that fit one book, and no way to delete."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib.admin.utils import unquote
from django.db import models
from django.http import HttpRequest
from django.utils.text import capfirst

from rules.admin.fields import NamesField, ProseField, TagsField, select
from rules.admin.forms import RowForm
from rules.admin.spreads import SPREADS, Spread
from rules.engine.entries import BookEntry
from rules.engine.fields import MOST_POINTS
from rules.engine.wording import listed
from rules.models import Armoury
from rules.store import current_catalogue

FieldLine = str | tuple[str, ...]
Section = tuple[str | None, tuple[FieldLine, ...]]

FOLDED = ("Effects on the profile", "More")


def book_key(request: HttpRequest) -> str:
    """Every key starts with its book's. A page that adds an entry is told the book."""
    key = request.resolver_match and request.resolver_match.kwargs.get("object_id")
    return unquote(key).partition(".")[0] if key else request.GET.get("book", "")


def book_of(request: HttpRequest) -> BookEntry:
    return current_catalogue().entries.books[book_key(request)]


def _with_buyers(armoury: Armoury) -> str:
    buyers = [model.name for model in armoury.buyers.all()]
    shown = buyers if len(buyers) <= 5 else [*buyers[:4], f"{len(buyers) - 4} more"]
    who = f"{listed(shown)}{' (Leaders and Upgraded only)' * (armoury.access == Armoury.Access.ARMOURY)}"
    return f"{armoury}: {who if buyers else armoury.get_access_display()}"


class BookLayout:
    """In `sections`, the name of a column in SPREADS stands for all of its fields."""

    sections: tuple[Section, ...] = ()
    fixed: tuple[str, ...] = ()
    row_form = RowForm

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def _spreads(self, request: HttpRequest) -> dict[str, Spread]:
        columns = (line for _, lines in self.sections for line in lines if isinstance(line, str) and line in SPREADS)
        return {column: SPREADS[column](current_catalogue(), book_key(request)) for column in columns}

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        spreads, priced = self._spreads(request), book_of(request).has_points

        def expanded(lines: tuple[FieldLine, ...]) -> Iterator[FieldLine]:
            for line in lines:
                if isinstance(line, str) and line in spreads:
                    yield from (tuple(row) for row in spreads[line].rows() if row)
                elif priced or "points" not in line:
                    yield line

        return [
            (title, {"fields": fields, "classes": ["collapse"] * (title in FOLDED)})
            for title, lines in self.sections
            if (fields := list(expanded(lines)))
        ]

    def form_for(self, request: HttpRequest, **more: Any) -> type[RowForm]:
        spreads = self._spreads(request)
        fields = {name: field for spread in spreads.values() for row in spread.rows() for name, field in row.items()}
        settings = {"book_key": book_key(request), "spreads": spreads, "fixed": self.fixed}
        return type("BookForm", (self.row_form,), fields | settings | more)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> forms.Field | None:
        if not db_field.editable:
            return None
        if db_field.is_relation:
            return _relation(db_field, book_key(request))
        words = {"label": capfirst(db_field.verbose_name), "help_text": db_field.help_text}
        if field := _from_the_book(db_field, request, words):
            return field
        if isinstance(db_field, models.JSONField):
            return (TagsField if db_field.name == "tags" else NamesField)(**words)
        if isinstance(db_field, models.TextField):
            return ProseField(required=False, **words)
        if isinstance(db_field, models.IntegerField):
            return db_field.formfield(max_value=MOST_POINTS)
        plain: forms.Field | None = db_field.formfield()
        return plain


def _relation(db_field: Any, book: str) -> forms.Field:
    choices = db_field.related_model.objects.filter(book=book)
    boxes = {"widget": forms.CheckboxSelectMultiple(attrs={"class": "boxes"})} if db_field.many_to_many else {}
    field: forms.ModelChoiceField[Any] = db_field.formfield(queryset=choices, **boxes)
    if db_field.related_model is Armoury:
        field.queryset = choices.prefetch_related("buyers")
        field.label_from_instance = _with_buyers  # type: ignore[method-assign, assignment]
    return field


def _from_the_book(db_field: Any, request: HttpRequest, words: dict[str, Any]) -> forms.Field | None:
    match db_field.name:
        case "item_class":
            classes = [(kind.name, kind.title) for kind in book_of(request).classes]
            return select(classes, required=not db_field.blank, **words)
        case "category":
            return select([(name, name) for name in book_of(request).skill_categories], required=False, **words)
        case "disciplines":
            powers, book = current_catalogue().entries.powers.values(), book_key(request)
            choices = sorted({(power.discipline, power.discipline) for power in powers if power.book == book})
            boxes = forms.CheckboxSelectMultiple(attrs={"class": "boxes"})
            return forms.MultipleChoiceField(choices=choices, widget=boxes, required=False, **words)
    return None
