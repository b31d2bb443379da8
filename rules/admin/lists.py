"""Army lists: what they field, their limits and their own prices."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import quote, unquote
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from rules.admin.copying import copy_list
from rules.admin.forms import PriceForm
from rules.admin.layout import book_of
from rules.admin.overrides import limit_lines, save_overrides
from rules.admin.pages import EntryAdmin, RowInline
from rules.changing import InconsistentError
from rules.engine.related_limits import related_groups
from rules.engine.wording import listed
from rules.models import ArmyList, CatalogueRow, Limit, ListPrice
from rules.store import current_catalogue
from rules.web.forms import posted

ABOUT_LIMITS = (
    "A change here holds for this list, and for any that extend it. Empty a box to take the inherited figure again."
)
ABOUT_RELATED = "A roster must keep to all of these, so to allow more you may need to raise more than one."


class ListPriceInline(RowInline):
    model = ListPrice
    template = "admin/edit_inline/tabular.html"
    verbose_name_plural = "Models that cost something else in this list"
    row_form = PriceForm
    fixed = ("model",)
    sections = ((None, ("model", ("points", "origin"), "retired")),)


def _limit_fieldsets(army_list: ArmyList) -> list[Any]:
    """Return a section of the limits that stand alone, and then one for each set that count the same things."""
    lines = {line.slug: tuple(line.fields) for line in limit_lines(army_list)}
    sections = []
    for group in related_groups(current_catalogue().army(army_list.key)):
        fields = [lines.pop(limit.key) for limit in group if limit.key in lines]
        title = f"Limits that work together: {listed(limit.rule.name for limit in group)}"
        sections.append((title, {"fields": fields, "description": ABOUT_RELATED, "classes": ["limits"]}))
    alone = {"fields": list(lines.values()), "description": ABOUT_LIMITS, "classes": ["limits"]}
    return [("Limits in force", alone), *sections]


class CopyForm(forms.Form):
    name = forms.CharField(label="Name of the new list", max_length=100)


@admin.register(ArmyList)
class ArmyListAdmin(EntryAdmin):
    change_form_template = "admin/rules/armylist/change_form.html"
    list_display = ("name", "group", "extends", "released", "book", "on_offer")
    list_filter = ("book", "hidden", "group", "retired")
    list_select_related = ("book", "extends")
    readonly_fields = ("inherited", "key")  # type: ignore[assignment]
    inlines = (ListPriceInline,)
    sections = (
        (None, ("name", "hidden", "text", "group", "retired")),
        ("What it fields", ("extends", "inherited", "models", "rules", "disciplines")),
        ("More", ("aliases", "drop_sample", "key")),
    )

    @admin.display(boolean=True, ordering="hidden")
    def released(self, army_list: ArmyList) -> bool:
        return not army_list.hidden

    @admin.display(description="inherited model types")
    def inherited(self, army_list: ArmyList) -> str:
        parent = army_list.extends_id
        models = current_catalogue().army(parent).models.values() if parent else ()
        return ", ".join(model.name for model in models) or "None"

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"hidden": True}

    def get_inlines(self, request: HttpRequest, obj: Any) -> Any:
        return self.inlines if book_of(request).has_points else ()

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        fieldsets = super().get_fieldsets(request, obj)
        if obj:
            fieldsets[2:2] = _limit_fieldsets(obj)
        return fieldsets

    def more_fields(self, row: Any) -> dict[str, Any]:
        fields: dict[str, forms.Field] = {}
        if row:
            for line in limit_lines(row):
                fields.update(line.fields)
        advice = "Do this if the list has changed so much that its sample is no longer legal."
        fields["drop_sample"] = forms.BooleanField(label="Drop the sample", required=False, help_text=advice)
        return fields

    def save_more(self, form: Any) -> None:
        save_overrides(form)
        if form.cleaned_data["drop_sample"]:
            form.instance.sample = None
            form.instance.save()

    def rows_shown(self, row: Any) -> Iterator[CatalogueRow]:
        yield from super().rows_shown(row)
        lineage = [row]
        while lineage[-1].extends:
            lineage.append(lineage[-1].extends)
        books = (row.book_id, row.book.parent_id)
        yield from Limit.objects.filter(Q(army_list=None) | Q(army_list__in=lineage), book__in=books)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.copy_view)
        return [path("<path:object_id>/copy/", view, name="rules_armylist_copy"), *super().get_urls()]

    def copy_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        original = get_object_or_404(ArmyList, pk=unquote(object_id))
        form = CopyForm(posted(request))
        if form.is_valid():
            try:
                copy = copy_list(original.key, form.cleaned_data["name"], request.user.get_username())
            except InconsistentError as error:
                form.add_error("name", error.reasons[0])
            else:
                self.log_addition(request, copy, f"Copied from {original}.")
                messages.success(request, f"{copy} is ready. Players cannot choose it until you untick Hidden.")
                return redirect(f"{self.admin_site.name}:rules_armylist_change", quote(copy.key))
        context = {"title": f"Copy {original}", "form": form}
        return TemplateResponse(
            request, "admin/rules/armylist/copy.html", self.admin_site.each_context(request) | context
        )
