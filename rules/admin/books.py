"""Books, and their prose."""

from django.contrib import admin
from django.http import HttpRequest

from rules.admin.pages import EntryAdmin, RowAdmin
from rules.models import Book, RuleText


@admin.register(Book)
class BookAdmin(RowAdmin):
    """Edits a book's name and credit. Its statistics and classes shape every entry, so only its files change them."""

    list_display = ("name", "game", "order")
    sections = ((None, ("name", "game", "credit", "order", "key")),)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(RuleText)
class RuleTextAdmin(EntryAdmin):
    list_display = ("name", "section", "book", "on_offer")
    list_filter = ("book", "section", "origin", "retired")
    sections = ((None, ("name", "section", "text", "origin", "retired")), ("More", ("aliases", "key")))
