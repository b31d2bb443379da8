"""A team's equipment and recorded choices, arranged for play and for paper."""

from collections.abc import Iterable

from rules.engine.judge import JudgedRoster
from rules.engine.sheet import CardLine


def by_class(lines: Iterable[CardLine]) -> dict[str, list[CardLine]]:
    """Group the lines under the titles of their classes, in the book's order."""
    grouped: dict[str, list[CardLine]] = {}
    for line in sorted(lines, key=lambda line: line.order):
        grouped.setdefault(line.group or "Equipment", []).append(line)
    return grouped


def notes_on_rules(judged: JudgedRoster) -> dict[str, str]:
    """Return the text of each recorded choice that is named after a ploy, by that ploy's key."""
    ploys = {rule.name: rule.key for rule in judged.army.rules if rule.section.endswith("ploy")}
    notes = {}
    for resolved in (judged.team, *judged.members):
        for held in resolved.holdings:
            if "choice" in held.labels and held.line.name in ploys:
                notes[ploys[held.line.name]] = held.line.text
    return notes
