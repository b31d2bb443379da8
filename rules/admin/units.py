"""Model types and items."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from rules.admin.forms import PriceForm
from rules.admin.layout import book_of
from rules.admin.pages import EntryAdmin, RowInline
from rules.models import Item, ModelType, Offer, WeaponProfile


@admin.register(ModelType)
class ModelTypeAdmin(EntryAdmin):
    list_display = ("name", "role", "points", "origin", "book", "on_offer")
    list_filter = ("book", "role", "origin", "profile_origin", "retired")
    sections = (
        (None, ("name", "role", ("points", "origin"), "text", "retired")),
        ("Profile", ("profile", "profile_origin", "source")),
        ("Equipment", ("kit", "loadouts")),
        ("More", ("tags", "upgradable", "becomes", "size", "weight", "half", "keywords", "base", "aliases", "key")),
    )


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
