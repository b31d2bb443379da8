"""The `draw` tag, which calls a Jinja macro from a Django template.

Cards and the panel's rows repeat by the hundred, and Jinja draws them several times as fast. A macro sees only its
arguments. It has the same filters as the other templates.
"""

import threading
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any

import jinja2
from django import template
from django.conf import settings
from django.template import defaultfilters
from jinja2.environment import TemplateModule

from rosters.templatetags import looks, printing, sheets
from rules.web.indentation import unindented

register = template.Library()
_compiling = threading.Lock()


@register.simple_tag
def draw(name: str, *arguments: Any, **named: Any) -> str:
    """Draw a macro from `templates/macros/`. For `figures` in `parts.jinja`, the name is "parts.figures"."""
    file, macro = name.split(".")
    return getattr(_macros(file), macro)(*arguments, **named)  # type: ignore[no-any-return]


@cache
def _macros(file: str) -> TemplateModule:
    """Compile a file of macros. Requests that need it at the same moment wait for the first to do so."""
    with _compiling:
        return _environment().get_template(f"{file}.jinja").module


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_unindented_source), autoescape=True, undefined=jinja2.StrictUndefined
    )
    # A dot means an attribute and never a key, which is quicker, and makes a misspelt one fail at once.
    environment.getattr = getattr  # type: ignore[method-assign, assignment]
    for library in (looks, printing, sheets):
        environment.filters.update(library.register.filters)
    environment.filters.update(
        icon=sheets.icon,
        regroup=_regroup,
        urlencode=lru_cache(2000)(defaultfilters.urlencode),
        pluralize=defaultfilters.pluralize,
        linebreaks=lru_cache(2000)(defaultfilters.linebreaks_filter),  # only for the books' texts
        linebreaksbr=defaultfilters.linebreaksbr,
    )
    return environment


def _unindented_source(name: str) -> str:
    source = (settings.BASE_DIR / "templates" / "macros" / name).read_text(encoding="utf-8")
    return unindented(source)


def _regroup(things: Iterable[Any], attribute: str) -> list[tuple[Any, list[Any]]]:
    """Group neighbours by an attribute, as Django's tag does. Jinja's `groupby` would sort them first."""
    return [(value, list(group)) for value, group in groupby(things, attrgetter(attribute))]
