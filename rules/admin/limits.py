"""Pages for the figures of limits. Only a book's files can change what a limit counts."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from rules.admin.overrides import FIGURES
from rules.admin.pages import EntryAdmin
from rules.models import Limit


@admin.register(Limit)
class LimitAdmin(EntryAdmin):
    list_display = ("name", "holds_for", "min", "max", "applies", "origin", "on_offer")
    list_filter = ("book", "origin", "retired", "army_list")
    list_select_related = ("book", "army_list")
    search_fields = ("slug", "rule__name", "army_list__name", "book__name")
    ordering = ("book__order", "slug", "army_list__name")
    readonly_fields = ("holds_for", "meaning", "key")  # type: ignore[assignment]

    def has_add_permission(self, request: HttpRequest) -> bool:
        """Allow none here: a limit is added by overriding an inherited one on a list's page."""
        return False

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        figures = FIGURES.get(obj.rule_in_force.get("kind"), ())
        meaning = ["meaning"] if self.meaning(obj) else []
        return [(None, {"fields": ["holds_for", *meaning, *figures, "lifted", "origin", "retired", "key"]})]

    @admin.display(description="list", ordering="army_list__name")
    def holds_for(self, limit: Limit) -> str:
        return str(limit.army_list or f"Every list of {limit.book}")

    @admin.display(boolean=True, ordering="lifted")
    def applies(self, limit: Limit) -> bool:
        return not limit.lifted

    def meaning(self, limit: Limit) -> str:
        return str(limit.rule_in_force.get("text", ""))
