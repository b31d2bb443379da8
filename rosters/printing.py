"""A sheet arranged for paper: identical models on one card, and an appendix of the rules in use."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from rosters.choices import by_class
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
        """The members that share the card. It is empty unless the heading would lose a name or a Pack's size."""
        names = []
        unnamed = 0
        for member in self.members:
            if member.count > 1:
                names.append(f"{member.own_name or 'a group'} of {member.count}")
            elif member.own_name:
                names.append(member.own_name)
            else:
                unnamed += 1
        if len(self.members) == 1 or not names:
            return []
        if unnamed:
            names.append(f"{unnamed} unnamed")
        return names

    @property
    def is_long(self) -> bool:
        return len(self.card.notes) + sum(len(write_in.text) for write_in in self.card.write_ins) > LONG_TEXT


@dataclass(frozen=True, slots=True)
class Explanation:
    name: str
    text: str
    detail: str = ""
    origin: Origin | None = None

    @property
    def lines(self) -> list[str]:
        """The text without its blank lines, which on paper would look like its end."""
        return [line for line in self.text.splitlines() if line]


def cards(sheet: Sheet) -> list[PrintedCard]:
    """Return one card for each set of identical members, in the roster's order."""
    likenesses: list[Card] = []  # A card cannot be hashed, so it cannot key a dict.
    groups: list[list[Card]] = []
    for card in sheet.cards:
        likeness = _likeness(card)
        if likeness in likenesses:
            groups[likenesses.index(likeness)].append(card)
        else:
            likenesses.append(likeness)
            groups.append([card])
    return [PrintedCard(_merged(members), tuple(members)) for members in groups]


def _likeness(card: Card) -> Card:
    """Return the card without its name, its count, or the order in which things were chosen."""
    lines = tuple(sorted(card.lines, key=lambda line: (line.kind, line.key, line.source, line.on)))
    nameless = replace(card, id="", name="", own_name="", parent="", pack="")
    return replace(nameless, count=1, points=0, resizable=False, problems=(), reminders=(), lines=lines)


def _merged(members: list[Card]) -> Card:
    first = members[0]
    if len(members) == 1:
        return first
    count = 0
    points = 0
    problems = {}
    for member in members:
        count += member.count
        points += member.points
        for problem in member.problems:
            problems[problem.message] = problem
    return replace(
        first,
        name=first.model_name,
        own_name="",
        count=count,
        points=points,
        problems=tuple(problems.values()),
    )


def roster_problems(sheet: Sheet) -> list[Problem]:
    """Return the problems that no card shows."""
    on_cards: list[Problem] = []
    for card in sheet.cards:
        on_cards.extend(card.problems)
    return [problem for problem in sheet.problems if problem not in on_cards]


def reminders(sheet: Sheet) -> list[tuple[str, int]]:
    """Return each different reminder, and how many times it applies."""
    return list(Counter(reminder.message for reminder in sheet.reminders).items())


def holdings(card: Card, game: Game) -> list[CardLine]:
    """Return the lines to list on a card. A weapon with no price is left to the weapon table."""
    return [line for line in card.lines if game.has_points or line.state or not line.weapons]


def _headings(game: Game) -> dict[Kind, str]:
    """Return the heading for each kind of line. In a game with no prices, items include abilities."""
    items = "Wargear" if game.has_points else "Abilities and gear"
    return {"item": items, "skill": "Skills", "power": "Powers", "injury": "Injuries"}


def by_kind(lines: Iterable[CardLine], game: Game) -> dict[str, list[tuple[CardLine, int]]]:
    """Group the lines by heading, each once and with its number of copies."""
    copies = Counter[str]()
    distinct = {}
    for line in lines:
        key = repr(line)
        copies[key] += 1
        distinct[key] = line
    grouped: dict[str, list[tuple[CardLine, int]]] = {}
    for kind, heading in _headings(game).items():
        for key, line in distinct.items():
            if line.kind == kind:
                grouped.setdefault(heading, []).append((line, copies[key]))
    return grouped


def equipment_weapons(sheet: Sheet) -> list[Weapon]:
    """Return the weapons among the team's own equipment."""
    weapons: list[Weapon] = []
    for line in sheet.equipment:
        if not line.state:
            weapons.extend(line.weapons)
    return weapons


def rules_in_use(hearing: JudgedRoster) -> list[RuleTextEntry]:
    """Return the list's rules, less those about something that this roster lacks."""
    labels: set[str] = set()
    for resolved in hearing.members:
        labels.update(resolved.labels, resolved.datasheet.labels)
        if resolved.datasheet.becomes:
            labels.add(resolved.datasheet.becomes.key)
    return [rule for rule in hearing.army.rules if not rule.about or labels.intersection(rule.about)]


def appendix(
    sheet: Sheet, list_rules: Iterable[RuleTextEntry] = (), notes: Mapping[str, str] | None = None
) -> dict[str, list[Explanation]]:
    """Return explanations by heading: the list's rules in the book's order, then what the roster holds, A to Z.

    `notes` has what the roster's choices say of a rule, by its key. Each is printed with that rule, and not again.
    """
    sections: dict[str, list[Explanation]] = {}
    noted = set()
    for rule in list_rules:
        note = (notes or {}).get(rule.key, "")
        noted.add((rule.name, note))
        sections.setdefault(rule.heading, []).append(Explanation(rule.name, rule.text, note.rstrip("."), rule.origin))
    for heading, explanations in _explain_holdings(sheet).items():
        distinct = {each for each in explanations if each.text and (each.name, each.text) not in noted}
        if distinct:
            in_order = sorted(distinct, key=lambda explanation: (explanation.name.casefold(), explanation.text))
            sections.setdefault(heading, []).extend(in_order)
    return sections


def _explain_holdings(sheet: Sheet) -> dict[str, list[Explanation]]:
    """Return an explanation of everything that the roster holds, by heading, with repeats."""
    commands = []
    lines: list[CardLine] = []
    weapons: list[Weapon] = []
    for card in sheet.cards:
        if card.command:
            commands.append(Explanation(card.command.name, card.command.text))
        lines.extend(card.lines)
        weapons.extend(card.weapons)
    sections = {"Command": commands}
    for kind, heading in _headings(sheet.game).items():
        sections[heading] = [_explain(line) for line in lines if line.kind == kind]
    for title, held in by_class(sheet.equipment).items():
        sections.setdefault(title, []).extend(Explanation(line.name, line.text, line.detail) for line in held)
    sections["Weapon rules"] = _weapon_rules(weapons + equipment_weapons(sheet))
    return sections


def _explain(line: CardLine) -> Explanation:
    return Explanation(line.name, line.text, line.detail if line.kind == "power" else "")


def _weapon_rules(weapons: Iterable[Weapon]) -> list[Explanation]:
    """Explain the weapons' rules. Those that share a text are printed once, under all their names."""
    names: dict[str, set[str]] = {}
    for weapon in weapons:
        for rule in weapon.rules:
            names.setdefault(rule.text, set()).add(rule.name)
    explanations = []
    for text, alike in names.items():
        explanations.append(Explanation(", ".join(sorted(alike)), text))
    return explanations
