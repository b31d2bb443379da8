"""A sheet arranged for paper: identical models on one card, and an appendix of the rules in use."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.engine.entries import RuleTextEntry
from rules.engine.fields import Origin
from rules.engine.judge import JudgedRoster
from rules.engine.sheet import Card, CardLine, Game, Kind, Problem, Sheet, Weapon

LONG_TEXT = 600  # characters of the player's own, beyond which a card needs the page's whole width


@dataclass(frozen=True, slots=True)
class PrintedCard:
    card: Card  # with the count, points and problems of them all
    members: tuple[Card, ...]

    @property
    def roll(self) -> list[str]:
        """Who shares the card, where its heading alone would lose a name or the size of a Pack."""
        if len(self.members) == 1 or not any(member.own_name or member.count > 1 for member in self.members):
            return []
        unnamed = sum(not member.own_name and member.count == 1 for member in self.members)
        names = [
            member.own_name if member.count == 1 else f"{member.own_name or 'a group'} of {member.count}"
            for member in self.members
            if member.own_name or member.count > 1
        ]
        return names + [f"{unnamed} unnamed"] * bool(unnamed)

    @property
    def is_long(self) -> bool:
        return len(self.card.notes) + sum(len(write_in.text) for write_in in self.card.write_ins) > LONG_TEXT


@dataclass(frozen=True, slots=True)
class Explanation:
    name: str
    text: str
    detail: str = ""
    origin: Origin | None = None


def cards(sheet: Sheet) -> list[PrintedCard]:
    """In the roster's order, each where its first member stands."""
    groups: list[tuple[Card, list[Card]]] = []
    for card in sheet.cards:
        likeness = _likeness(card)
        if alike := next((members for other, members in groups if other == likeness), None):
            alike.append(card)
        else:
            groups.append((likeness, [card]))
    return [PrintedCard(_merged(members), tuple(members)) for _, members in groups]


def _likeness(card: Card) -> Card:
    """The card without who it is, how many it is, or the order in which things were chosen."""
    lines = tuple(sorted(card.lines, key=lambda line: (line.kind, line.key, line.source, line.on)))
    return replace(
        card, id="", name="", own_name="", count=1, points=0, resizable=False, parent="", problems=(), lines=lines
    )


def _merged(members: list[Card]) -> Card:
    first = members[0]
    if len(members) == 1:
        return first
    problems = {problem.message: problem for member in members for problem in member.problems}
    return replace(
        first,
        name=first.model_name,
        own_name="",
        count=sum(member.count for member in members),
        points=sum(member.points for member in members),
        problems=tuple(problems.values()),
    )


def roster_problems(sheet: Sheet) -> list[Problem]:
    """Those that no card shows."""
    return [problem for problem in sheet.problems if not any(problem in card.problems for card in sheet.cards)]


def _headings(game: Game) -> dict[Kind, str]:
    """A game with no prices keeps its models' abilities among their items."""
    items = "Wargear" if game.has_points else "Abilities and gear"
    return {"item": items, "skill": "Skills", "power": "Powers", "injury": "Injuries"}


def by_kind(lines: Iterable[CardLine], game: Game) -> dict[str, list[tuple[CardLine, int]]]:
    """Under their headings, with copies counted and not repeated."""
    lines, headings = list(lines), _headings(game)
    copies = Counter(map(repr, lines))
    grouped: dict[str, list[tuple[CardLine, int]]] = {heading: [] for heading in headings.values()}
    for likeness, line in {repr(line): line for line in lines}.items():
        grouped[headings[line.kind]].append((line, copies[likeness]))
    return {heading: found for heading, found in grouped.items() if found}


def equipment_weapons(sheet: Sheet) -> list[Weapon]:
    return [weapon for line in sheet.equipment if not line.state for weapon in line.weapons]


def rules_in_use(hearing: JudgedRoster) -> list[RuleTextEntry]:
    """The list's rules, less those about something that this roster lacks."""
    held = {label for resolved in hearing.members for label in (*resolved.labels, *resolved.datasheet.labels)}
    held |= {resolved.datasheet.becomes.key for resolved in hearing.members if resolved.datasheet.becomes}
    return [rule for rule in hearing.army.rules if not rule.about or not held.isdisjoint(rule.about)]


def appendix(sheet: Sheet, list_rules: Iterable[RuleTextEntry] = ()) -> dict[str, list[Explanation]]:
    """By heading, each once: the list's own rules as the book orders them, then what the roster holds, A to Z."""
    sections: dict[str, list[Explanation]] = {}
    for rule in list_rules:
        sections.setdefault(rule.heading, []).append(Explanation(rule.name, rule.text, origin=rule.origin))
    lines = [line for card in sheet.cards for line in card.lines]
    weapons = [*(weapon for card in sheet.cards for weapon in card.weapons), *equipment_weapons(sheet)]
    headings = _headings(sheet.game)
    held = {
        "Command": [Explanation(card.command.name, card.command.text) for card in sheet.cards if card.command],
        **{heading: [_explain(line) for line in lines if line.kind == kind] for kind, heading in headings.items()},
        "Equipment": [_explain(line) for line in sheet.equipment],
        "Weapon rules": _weapon_rules(weapons),
    }
    for heading, found in held.items():
        if explained := sorted({entry for entry in found if entry.text}, key=lambda e: (e.name.casefold(), e.text)):
            sections.setdefault(heading, []).extend(explained)
    return sections


def _explain(line: CardLine) -> Explanation:
    return Explanation(line.name, line.text, line.detail if line.kind == "power" else "")


def _weapon_rules(weapons: Iterable[Weapon]) -> list[Explanation]:
    """Rules that differ only by a figure in their names share one text, so it is printed once."""
    names: dict[str, set[str]] = {}
    for weapon in weapons:
        for rule in weapon.rules:
            names.setdefault(rule.text, set()).add(rule.name)
    return [Explanation(", ".join(sorted(alike)), text) for text, alike in names.items()]
