"""What a page outside the campaign, such as play mode, needs to know of a roster's battles."""

from django import template

from campaigns.models import Battle, Side

register = template.Library()


@register.simple_tag
def last_side(roster_id: str | None) -> Side | None:
    """Return the part that the roster's seat had in its last confirmed battle."""
    if roster_id is None:
        return None
    sides = Side.objects.filter(seat__roster=roster_id, battle__state=Battle.State.CONFIRMED)
    return sides.select_related("battle").order_by("battle_id").last()
