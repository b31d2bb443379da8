"""Shortening a long list of differences for a page."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django import template

from rules.engine.wording import counted, listed
from rules.versioning.differences import Difference

register = template.Library()


@dataclass
class Summary:
    arrivals: list[tuple[str, str]] = field(default_factory=list)  # a heading, and the names under it
    rest: list[Difference] = field(default_factory=list)


@register.filter
def summarised(changes: Iterable[Difference]) -> Summary:
    """Gather the new books, and then the new glossary terms, apart from the other differences."""
    summary = Summary()
    books = []
    terms = []
    for change in changes:
        if change.is_new and change.table == "books":
            books.append(change.name)
        elif change.is_new and change.table == "rules" and change.entry.section == "glossary":
            terms.append(change.name)
        else:
            summary.rest.append(change)
    for noun, names in (("new book", books), ("new glossary term", terms)):
        if names:
            summary.arrivals.append((counted(len(names), noun), listed(names)))
    return summary
