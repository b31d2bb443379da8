"""One search over the whole reference."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from django.urls import reverse

from rules.engine.army import ArmyList
from rules.engine.catalogue import Catalogue
from rules.engine.entries import NamedEntry, current
from rules.engine.names import fold, nearest
from rules.reference import lists, sections

MOST_RESULTS = 50


@dataclass
class Article:
    kind: str
    game: str
    name: str
    text: str
    aliases: tuple[str, ...] = ()
    places: dict[str, str] = field(default_factory=dict)  # the pages that have it, and their addresses
    names: list[str] = field(init=False)  # folded, as is `words`
    words: str = field(init=False)

    def __post_init__(self) -> None:
        self.names = [fold(name) for name in (self.name, *self.aliases)]
        self.words = " ".join([*self.names, *dict.fromkeys(map(fold, f"{self.kind} {self.text}".split()))])

    def rank(self, query: str) -> int | None:
        """Return 0 if the query is a name, 1 if a name has all its words, 2 if the article does, or else None."""
        words = [fold(word) for word in query.split()]
        if fold(query) in self.names:
            return 0
        for name in self.names:
            if all(word in name for word in words):
                return 1
        return 2 if all(word in self.words for word in words) else None


def find(catalogue: Catalogue, query: str) -> dict[str, Any]:
    """Return the template context for a search: the best results, or else the nearest names."""
    articles = _articles(catalogue) if query else []
    longest = max(map(fold, query.split()), key=len, default="")
    by_rank: dict[int, list[Article]] = {0: [], 1: [], 2: []}
    for article in articles:
        rank = article.rank(query) if longest in article.words else None
        if rank is not None:
            by_rank[rank].append(article)
    results = by_rank[0] + by_rank[1] + by_rank[2]
    suggestions = [] if results else nearest(query, {article.name: None for article in articles})
    return {"results": results[:MOST_RESULTS], "count": len(results), "suggestions": suggestions}


@lru_cache(maxsize=1)
def _articles(catalogue: Catalogue) -> list[Article]:
    found: dict[tuple[str, str, str], Article] = {}
    for article, place, address in _mentions(catalogue):
        found.setdefault((article.kind, article.name, article.text), article).places[place] = address
    return list(found.values())


def _mentions(catalogue: Catalogue) -> Iterator[tuple[Article, str, str]]:
    """Yield each article with the title and address of a page that has it."""
    for army in catalogue.armies:
        address = reverse("reference:list", args=[army.key])
        for article, anchor in _list_articles(army):
            yield article, army.name, address + anchor
    for power in current(catalogue.entries.powers):
        article = _article(catalogue, f"{power.discipline} powers", power)
        yield article, "Psychic powers", f"{reverse('reference:powers')}#{power.key}"
    for route, title, books in (
        ("reference:glossary", "Glossary", sections.glossary(catalogue)),
        ("reference:scenarios", "Scenarios", sections.texts(catalogue, "scenario")),
        ("reference:rulings", "Our rulings", sections.rulings(catalogue)),
    ):
        for _, entries in books:
            for entry in entries:
                yield _article(catalogue, title, entry), title, f"{reverse(route)}#{entry.key}"


def _list_articles(army: ArmyList) -> Iterator[tuple[Article, str]]:
    """Yield each article on a list's page, with its anchor."""
    catalogue = army.catalogue
    items = catalogue.entries.items
    page = lists.page(army)
    yield _article(catalogue, "List", army.entry), ""
    for unit in page["units"]:
        model = unit.datasheet.model
        yield _article(catalogue, army.game.model.capitalize(), model), f"#model-{model.key}"
        for line in unit.lines:
            yield _article(catalogue, line.group, items[line.key]), f"#model-{model.key}"
    lines = []
    for stock in page["stocks"]:
        lines += [line for line, _ in stock.offers]
    for line in lines + page["granted"]:
        if line.kind == "item":
            yield _article(catalogue, line.group, items[line.key]), f"#item-{line.key}"
    for limit, _ in page["limits"]:
        yield Article("Limit", army.game.name, limit.rule.name, limit.rule.text), "#limits"
    for rule in army.rules:
        yield _article(catalogue, rule.heading, rule), f"#{rule.key}"
    for kind, rules in (("Glossary", page["terms"]), ("Our rulings", page["rulings"])):
        for rule in rules:
            yield _article(catalogue, kind, rule), f"#{rule.key}"


def _article(catalogue: Catalogue, kind: str, entry: NamedEntry) -> Article:
    return Article(kind, catalogue.book(entry.book).game, entry.name, entry.text, entry.aliases)
