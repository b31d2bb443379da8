"""The `csrf_token` tag that takes the place of Django's, so that every posted form also carries a fresh token."""

import secrets

from django import template
from django.template.base import Parser, Token
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

FIELD = "form_token"

register = template.Library()


class _TokensNode(CsrfTokenNode):
    def render(self, context: template.Context) -> str:
        token = secrets.token_urlsafe(16)
        request = getattr(context, "request", None)
        if request:  # A page's forms share one, which compresses well. Their addresses and fields tell them apart.
            token = request.META.setdefault("FORM_TOKEN", token)
        return format_html('{}<input type="hidden" name="{}" value="{}">', super().render(context), FIELD, token)


@register.tag
def csrf_token(parser: Parser, token: Token) -> template.Node:
    return _TokensNode()
