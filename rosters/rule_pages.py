"""The printed pages of rules: a team's own on one page, and the rules that other rules name."""

import re
from collections.abc import Iterable

from rosters import printing
from rosters.choices import notes_on_rules
from rosters.printing import Explanation
from rules.engine.entries import NamedEntry
from rules.engine.judge import JudgedRoster

# Characters that fit one page of A4 or Letter, and the class of the type that they fit in.
_TYPE_SIZES = ((6500, "roomy"), (9500, "close"), (13000, "tight"))


def team_rules(judged: JudgedRoster) -> dict[str, list[Explanation]]:
    """Return by heading the list's rules and ploys, the equipment taken, and the team's own that was left."""
    sections: dict[str, list[Explanation]] = {}
    notes = notes_on_rules(judged)
    for rule in printing.rules_in_use(judged):
        note = notes.get(rule.key, "").rstrip(".")
        sections.setdefault(rule.heading, []).append(Explanation(rule.name, rule.text, note, rule.origin))
    taken = {held.line.key: held.line for held in judged.team.holdings}
    lines = list(taken.values())
    book = judged.army.book
    for key, offer in judged.team.datasheet.offers.items():
        is_teams_own = book.parent and offer.item and offer.item.book == book.key
        if is_teams_own and key not in taken and "choice" not in offer.labels:
            lines.append(offer.line)
    for line in sorted(lines, key=lambda line: line.order):
        if line.text not in notes.values():
            detail = (line.detail or "taken") if line.key in taken else ""
            sections.setdefault(line.group, []).append(Explanation(line.name, line.text, detail))
    return sections


def type_size(sections: dict[str, list[Explanation]]) -> str:
    """Return the class of the largest type in which the sections fit one page."""
    length = 0
    for explanations in sections.values():
        # The end of a paragraph wastes about as much as 40 characters, and a heading 100.
        length += 100 + sum(len(each.name + each.text) + 40 * (1 + each.text.count("\n")) for each in explanations)
    for most, size in _TYPE_SIZES:
        if length <= most:
            return size
    return "tightest"


def named_in(judged: JudgedRoster, printed: Iterable[Explanation]) -> list[Explanation]:
    """Return, A to Z, the rules that the printed ones name but that are not printed, and those that they name."""
    unexplained = _definitions(judged)
    if not unexplained:
        return []
    longest_first = sorted(unexplained, key=len, reverse=True)
    names = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})s?(?!\w)")
    unread = list(printed)
    texts = {each.text for each in unread}
    for each in unread:
        unexplained.pop(each.name, None)
    found = []
    while unread:
        for name in names.findall(unread.pop().text):
            entry = unexplained.pop(name, None)
            if entry and entry.text not in texts:
                found.append(Explanation(entry.name, entry.text))
                unread.append(found[-1])
    return sorted(found, key=lambda each: each.name.casefold())


def _definitions(judged: JudgedRoster) -> dict[str, NamedEntry]:
    """Return by name the terms, abilities, skills and rules that a text of this list could refer to."""
    army = judged.army
    catalogue = army.catalogue
    entries: list[NamedEntry] = []
    entries += [
        rule for rule in catalogue.in_book(catalogue.entries.rules, army.book.key) if rule.section == "glossary"
    ]
    entries += catalogue.in_book(catalogue.entries.skills, army.book.key)
    for item in catalogue.in_book(catalogue.entries.items, army.book.key):
        if item.key not in catalogue.weapons_of:
            entries.append(item)
    entries += army.rules
    # A team's own meaning of a name wins over its game's.
    entries.sort(key=lambda entry: entry.book == army.book.key)
    return {entry.name: entry for entry in entries if entry.text}
