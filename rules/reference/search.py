"""One search over the whole reference."""

import re
from collections import Counter
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from django.urls import reverse

from rules.engine.army import ArmyList
from rules.engine.catalogue import Catalogue
from rules.engine.entries import ModelEntry, NamedEntry, current
from rules.engine.names import fold, nearest
from rules.engine.sheet import CardLine
from rules.reference import lists, sections

MOST_RESULTS = 50


def _word_starts(*texts: str) -> str:
    """Return the texts' folded words, each after a space, so that " word" finds one by its start."""
    words = []
    for text in texts:
        for word in text.split():
            words.append(word)
            if "-" in word:
                words += word.split("-")[1:]
    return "".join(f" {word}" for word in dict.fromkeys(map(fold, words)))


@dataclass
class Article:
    kind: str
    game: str
    name: str
    text: str
    aliases: tuple[str, ...] = ()
    places: dict[str, str] = field(default_factory=dict)  # the pages that have it, and their addresses
    keywords: tuple[str, ...] = ()
    owners: dict[str, str] = field(default_factory=dict)  # the words for each list among its places, and its faction
    traits: dict[str, list[str]] = field(default_factory=dict)  # its weapons' rules and types, folded, and where
    names: list[str] = field(init=False)  # folded, as are the rest
    name_words: str = field(init=False)
    words: str = field(init=False)

    def __post_init__(self) -> None:
        self.names = [fold(name) for name in (self.name, *self.aliases)]
        self.name_words = _word_starts(self.name, *self.aliases, *self.names)
        self.words = self.name_words + _word_starts(self.kind, self.text, *self.keywords)

    def rank(self, query: str) -> int | None:
        """Return how well the query matches, from 0 for its whole name, or None if it does not."""
        return self._match(_Query(query))[0]

    def _match(self, query: "_Query") -> tuple[int | None, list[str]]:
        """Return the rank, and the places that the query names if it needs them to match."""
        if query.whole in self.names or (self.kind == "Glossary" and query.term in self.names):
            return 0, []
        if self.kind == "List" and self._places_with(query.starts):
            return 1, []
        if query.whole in self.traits:
            return 3, self.traits[query.whole]
        not_in_name = [start for start in query.starts if start not in self.name_words]
        if not not_in_name:
            return 2, []
        if len(not_in_name) < len(query.starts) and (places := self._places_with(not_in_name)):
            return 3, places
        not_in_text = [start for start in not_in_name if start not in self.words]
        if not not_in_text:
            return 4, []
        if len(not_in_text) < len(query.starts) and (places := self._places_with(not_in_text)):
            return 5, places
        if any(all(word in name for word in query.words) for name in self.names):
            return 6, []
        return (7 if all(word in self.words for word in query.words) else None), []

    def _places_with(self, starts: list[str]) -> list[str]:
        return [place for place, words in self.owners.items() if all(start in words for start in starts)]


class _Query:
    def __init__(self, typed: str) -> None:
        self.whole = fold(typed)
        self.words = [fold(word) for word in typed.split()]
        self.starts = [f" {word}" for word in self.words]
        self.term = fold(re.sub(r"\d\S*$", "", typed))  # "Lethal 5+" is defined under "Lethal"


def find(catalogue: Catalogue, query: str) -> dict[str, Any]:
    """Return the template context for a search: the best results, or else the nearest names."""
    index = _index(catalogue) if query else []
    asked = _Query(query)
    longest = max((word for word in asked.words if word.isalpha()), key=len, default="")
    matches = []
    for article in [article for every_word, article in index if longest in every_word]:
        rank, places = article._match(asked)
        if rank is not None:
            matches.append((rank, article, places))
    matches.sort(key=lambda match: (match[0], match[0] == 0 and match[1].kind != "Glossary"))  # a definition leads
    results = [_only_in(article, places) for _, article, places in matches[:MOST_RESULTS]]
    suggestions = [] if results else nearest(query, {article.name: None for _, article in index})
    return {"results": results, "count": len(matches), "suggestions": suggestions}


def _only_in(article: Article, places: list[str]) -> Article:
    """Return the article with links to just these places, if there are any."""
    if not places:
        return article
    narrowed = copy(article)
    narrowed.places = {place: article.places[place] for place in places}
    return narrowed


@lru_cache(maxsize=1)
def _index(catalogue: Catalogue) -> list[tuple[str, Article]]:
    """Return each article, after every word by which it can be found."""
    owners = {army.name: _word_starts(army.name, army.entry.group, *_faction(army)) for army in catalogue.armies}
    found: dict[tuple[str, str, str], Article] = {}
    for mention, place, address in _mentions(catalogue):
        article = found.setdefault((mention.kind, mention.name, mention.text), mention)
        article.places[place] = address
        if mention.keywords and mention is not article:
            article.words += _word_starts(*mention.keywords)
        for trait in list(mention.traits):
            places = article.traits.setdefault(trait, [])
            if place not in places:
                places.append(place)
        if place in owners:
            article.owners[place] = owners[place]
    return [
        ("".join([article.words, *article.owners.values(), *article.traits]), article) for article in found.values()
    ]


def _faction(army: ArmyList) -> list[str]:
    """Return the keywords that most of a list's models have."""
    uses = Counter[str]()
    for model in army.models.values():
        uses.update(model.keywords)
    return [keyword for keyword, count in uses.items() if count * 2 > len(army.models)]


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
    page = lists.page(army)
    yield _article(catalogue, "List", army.entry), ""
    for unit in page["units"]:
        model = unit.datasheet.model
        yield _article(catalogue, army.game.model.capitalize(), model), f"#model-{model.key}"
        for line in unit.lines:
            yield _item_article(catalogue, line), f"#model-{model.key}"
    lines = []
    for stock in page["stocks"]:
        lines += [line for line, _ in stock.offers]
    for line in lines + page["granted"]:
        if line.kind == "item":
            yield _item_article(catalogue, line), f"#item-{line.key}"
    for limit, _ in page["limits"]:
        yield Article("Limit", army.game.name, limit.rule.name, limit.rule.text), "#limits"
    if page["skill_rows"]:
        text = f"The most skills in each category: {', '.join(army.book.skill_categories)}."
        yield Article("Skills", army.game.name, f"{army.name} skill table", text), "#skills"
    for rule in army.rules:
        yield _article(catalogue, rule.heading, rule), f"#{rule.key}"
    for kind, rules in (("Glossary", page["terms"]), ("Our rulings", page["rulings"])):
        for rule in rules:
            yield _article(catalogue, kind, rule), f"#{rule.key}"


def _item_article(catalogue: Catalogue, line: CardLine) -> Article:
    """Return an item's article, which its weapons' rules ("Piercing 1") and types ("Rapid Fire") also find."""
    article = _article(catalogue, line.group, catalogue.entries.items[line.key])
    for weapon in line.weapons:
        phrases = [rule.name for rule in weapon.rules]
        for stat in weapon.stats:
            phrases += [part for part in stat.split(", ") if part[:1].isalpha()]
        for phrase in phrases:
            article.traits[fold(phrase)] = []
    return article


def _article(catalogue: Catalogue, kind: str, entry: NamedEntry) -> Article:
    keywords = entry.keywords if isinstance(entry, ModelEntry) else ()
    return Article(kind, catalogue.book(entry.book).game, entry.name, entry.text, entry.aliases, keywords=keywords)
