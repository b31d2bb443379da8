"""What the templates need to show a colour, an emblem, a photo or the reserve."""

from dataclasses import replace

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from rosters import looks
from rules.engine.sheet import Card, Sheet

register = template.Library()
register.filter("look", looks.of_roster)
register.filter("list_look", looks.of_list)


@register.simple_tag
def emblem(name: str) -> SafeString:
    """Draw an emblem, in the colour of the nearest element that has a `hue-` class."""
    return format_html('<svg class="emblem" aria-hidden="true"><use href="{}#{}"/></svg>', static("emblems.svg"), name)


@register.filter
def photo_of(look: looks.Look | None, card: Card) -> str:
    """Return the address of the member's photo, if the page has a look and the member has one."""
    return look.photos.get(card.id, "") if look else ""


@register.filter
def reserves_alone(sheet: Sheet) -> Sheet:
    """Return the sheet with its reserves as its cards, to draw them as members are drawn."""
    return replace(sheet, cards=sheet.reserves)
