"""Paging a list that is read from its end, such as a thread."""

from typing import Any

from django import template
from django.core.paginator import Page, Paginator

ROWS_A_PAGE = 50

register = template.Library()


@register.simple_tag(takes_context=True)
def latest_page(context: template.RequestContext, rows: Any) -> "Page[Any]":
    """Return the page of the rows that the address asks for, or else the last, which is never nearly empty."""
    paginator = Paginator(rows, ROWS_A_PAGE, orphans=ROWS_A_PAGE // 2)
    return paginator.get_page(context.request.GET.get("page", paginator.num_pages))
