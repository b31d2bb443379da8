"""Model types and items."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest

from rules.admin.forms import PriceForm, RowForm
from rules.admin.layout import book_key, book_of
from rules.admin.pages import EntryAdmin, RowInline
from rules.models import Armoury, ArmyList, Item, ModelType, Offer, WeaponProfile
from rules.pricing.weapon_shapes import unexplained_rules
from rules.store import current_catalogue

_ABOUT_FIELDING = (
    "Limits find a model type by its tags, under More. Give it those of one like it, or a cap may miss it "
    "and the team's equipment may not reach it."
)


@admin.register(ModelType)
class ModelTypeAdmin(EntryAdmin):
    list_display = ("name", "role", "points", "origin", "book", "on_offer")
    list_filter = ("book", "role", "origin", "profile_origin", "retired")
    sections = (
        (None, ("name", "role", ("points", "origin"), "text", "retired")),
        ("Who fields it", ("joins", "buys_from")),
        ("Profile", ("profile", "profile_origin", "source")),
        ("Equipment", ("kit", "loadouts")),
        ("More", ("tags", "upgradable", "becomes", "size", "weight", "half", "keywords", "base", "aliases", "key")),
    )

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        fieldsets = super().get_fieldsets(request, obj)
        if obj is None and not book_of(request).supplement:
            fields = list(_fielding_fields(book_key(request)))
            fieldsets.insert(1, ("Who fields it", {"fields": fields, "description": _ABOUT_FIELDING}))
        return fieldsets

    def form_for(self, request: HttpRequest, **more: Any) -> type[RowForm]:
        if not book_of(request).supplement:  # whose model types name their lists and armouries themselves
            more |= _fielding_fields(book_key(request))
        return super().form_for(request, **more)

    def save_more(self, form: Any) -> None:
        if not form.adding or "fielded_by" not in form.fields:
            return
        for army_list in form.cleaned_data["fielded_by"]:
            army_list.models.add(form.instance)
        for armoury in form.cleaned_data.get("buys_from", ()):
            armoury.buyers.add(form.instance)


def _fielding_fields(book: str) -> dict[str, forms.Field]:
    """Return the boxes with which a new model type joins its book's lists and armouries."""
    boxes = forms.CheckboxSelectMultiple(attrs={"class": "boxes"})
    lists = ArmyList.objects.filter(book=book, retired=False)
    fields: dict[str, forms.Field] = {}
    fields["fielded_by"] = forms.ModelMultipleChoiceField(
        lists,
        label="Lists",
        required=False,
        widget=boxes,
        initial=list(lists) if len(lists) == 1 else [],
        help_text="Players can add it only in these lists, and in any that extend them.",
    )
    armouries = Armoury.objects.filter(book=book, retired=False).exclude(access="team")
    if armouries:
        advice = "It becomes a buyer of these, and so is offered their wargear and choices."
        fields["buys_from"] = forms.ModelMultipleChoiceField(
            armouries, label="Armouries", required=False, widget=boxes, help_text=advice
        )
    return fields


class WeaponProfileInline(RowInline):
    model = WeaponProfile
    sections = ((None, ("stats", "rules", ("mode", "item_class", "bearer"), ("origin", "source", "retired"), "doubt")),)


class SoldInline(RowInline):
    model = Offer
    verbose_name = "price"
    verbose_name_plural = "Prices and buyers"
    row_form = PriceForm
    fixed = ("armoury",)
    sections = ((None, ("armoury", ("points", "origin"), "buyers", "retired")),)


@admin.register(Item)
class ItemAdmin(EntryAdmin):
    list_display = ("name", "item_class", "book", "on_offer")
    list_filter = ("book", "item_class", "retired")
    inlines = (WeaponProfileInline, SoldInline)
    sections = (
        (None, ("name", "item_class", "text", "retired")),
        ("Effects on the profile", ("effects",)),
        ("More", ("tags", "grants", "repeatable", "weight", "names", "mends", "companion", "origin", "aliases", "key")),
    )

    def get_inlines(self, request: HttpRequest, obj: Any) -> Any:
        return self.inlines if book_of(request).weapon_stats else (SoldInline,)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        catalogue = current_catalogue()
        super().save_related(request, form, formsets, change)
        rules = []
        for weapon in form.instance.weapons.filter(retired=False):
            rules += weapon.rules
        for warning in unexplained_rules(catalogue, form.instance.book_id, rules):
            messages.warning(request, warning)
