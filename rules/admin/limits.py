"""Pages for the figures of limits."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from rules.admin.overrides import FIGURES
from rules.admin.pages import EntryAdmin
from rules.engine.related_limits import related_groups
from rules.engine.wording import listed
from rules.models import Limit
from rules.store import current_catalogue


@admin.register(Limit)
class LimitAdmin(EntryAdmin):
    list_display = ("name", "holds_for", "min", "max", "applies", "origin", "on_offer")
    list_filter = ("book", "origin", "retired", "army_list")
    list_select_related = ("book", "army_list")
    search_fields = ("slug", "rule__name", "army_list__name", "book__name")
    ordering = ("book__order", "slug", "army_list__name")
    readonly_fields = ("holds_for", "meaning", "works_with", "key")  # type: ignore[assignment]

    def has_add_permission(self, request: HttpRequest) -> bool:
        """Allow none here: Add a cap makes a new limit, and a list's page overrides an inherited one."""
        return False

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        figures = FIGURES.get(obj.rule_in_force.get("kind"), ())
        notes = [name for name in ("meaning", "works_with") if getattr(self, name)(obj)]
        return [(None, {"fields": ["holds_for", *notes, *figures, "lifted", "origin", "retired", "key"]})]

    @admin.display(description="list", ordering="army_list__name")
    def holds_for(self, limit: Limit) -> str:
        return str(limit.army_list or f"Every list of {limit.book}")

    @admin.display(boolean=True, ordering="lifted")
    def applies(self, limit: Limit) -> bool:
        return not limit.lifted

    def meaning(self, limit: Limit) -> str:
        return str(limit.rule_in_force.get("text", ""))

    def works_with(self, limit: Limit) -> str:
        """Name the other limits of its list that count the same things."""
        if limit.army_list_id is None:
            return ""
        for group in related_groups(current_catalogue().army(limit.army_list_id)):
            others = [f"{other.rule.name} (at most {other.max})" for other in group if other.key != limit.slug]
            if len(others) < len(group):
                return f"{listed(others)}. A roster must keep to all of them; the list's page has them side by side."
        return ""
