"""Books, and their prose."""

from typing import Any

from django.contrib import admin
from django.core.validators import RegexValidator
from django.http import HttpRequest

from rules.admin.pages import EntryAdmin, RowAdmin
from rules.models import Book, RuleText

_SHAPES = {
    "as_of": RegexValidator(r"^[1-9][0-9]{3}-(0[1-9]|1[0-2])$", "Give a year and a month, such as 2026-08."),
    "url": RegexValidator(r"^https?://", "Give an address that starts with https:// or http://."),
}


@admin.register(Book)
class BookAdmin(RowAdmin):
    """Edits a book's name and sources. Its statistics and classes shape every entry, so only its files change them."""

    list_display = ("name", "parent", "as_of")
    list_select_related = ("parent",)
    search_fields = ("name",)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        of_the_game = () if obj.parent_id else ("game", "order")
        return [(None, {"fields": ["name", *of_the_game, "credit", "as_of", "url", "doubt", "key"]})]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if field and db_field.name in _SHAPES:
            shape = _SHAPES[db_field.name]
            field.validators.append(shape)
            field.error_messages["invalid"] = shape.message
        return field

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(RuleText)
class RuleTextAdmin(EntryAdmin):
    list_display = ("name", "section", "book", "on_offer")
    list_filter = ("book", "section", "origin", "retired")
    sections = ((None, ("name", "section", "text", "joins", "origin", "retired")), ("More", ("aliases", "key")))
