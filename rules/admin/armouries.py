"""Armouries, and what they sell."""

from django.contrib import admin

from rules.admin.forms import PriceForm
from rules.admin.pages import EntryAdmin, RowInline
from rules.models import Armoury, Offer


class StockInline(RowInline):
    model = Offer
    template = "admin/edit_inline/tabular.html"
    show_change_link = True
    row_form = PriceForm
    fixed = ("item",)
    sections = ((None, ("item", ("points", "origin"), "retired")),)


@admin.register(Armoury)
class ArmouryAdmin(EntryAdmin):
    list_display = ("name", "access", "book", "on_offer")
    list_filter = ("book", "access", "retired")
    inlines = (StockInline,)
    sections = ((None, ("name", "access", "buyers", "lists", "retired")), ("More", ("text", "aliases", "key")))


@admin.register(Offer)
class OfferAdmin(EntryAdmin):
    list_display = ("item", "armoury", "points", "origin", "on_offer")
    list_filter = ("book", "origin", "retired", "armoury")
    search_fields = ("item__name", "armoury__name", "book__name")
    ordering = ("item__name", "armoury__name")
    row_form = PriceForm
    fixed = ("item", "armoury")
    sections = (
        (None, ("item", "armoury", ("points", "origin"), "source", "buyers", "retired")),
        ("More", ("item_class", "tags", "key")),
    )
