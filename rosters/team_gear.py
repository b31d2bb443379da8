"""What a team's equipment and rules give its members, gathered so that a sheet can say it once."""

from dataclasses import dataclass, replace

from rules.engine.sheet import Card, CardLine, Sheet, Weapon


@dataclass(slots=True)
class TeamGear:
    """All that the equipment gives to one set of members."""

    holders: str
    lines: list[CardLine]

    @property
    def weapons(self) -> list[Weapon]:
        weapons: list[Weapon] = []
        for line in sorted(self.lines, key=lambda line: line.order):
            weapons += line.weapons
        return weapons


def team_gear(sheet: Sheet) -> list[TeamGear]:
    """Return what the team's equipment grants, grouped by who gets it."""
    lines: list[CardLine] = []
    for card in sheet.cards:
        for line in card.lines:
            if _is_shared(line) and line not in lines:
                lines.append(line)
    groups: dict[str, TeamGear] = {}
    for line in lines:
        holders = _holders_in_words(line, sheet.cards)
        groups.setdefault(holders, TeamGear(holders, [])).lines.append(line)
    return list(groups.values())


def without_team_gear(card: Card) -> Card:
    """Return the card with only the lines that `team_gear` leaves to it."""
    own = tuple(line for line in card.lines if not _is_shared(line))
    return card if len(own) == len(card.lines) else replace(card, lines=own)


def _is_shared(line: CardLine) -> bool:
    return line.from_team and not line.state


def _holders_in_words(line: CardLine, cards: tuple[Card, ...]) -> str:
    """Name those who have the line, or those who lack it if they are fewer."""
    having = [card for card in cards if line in card.lines]
    lacking = [card for card in cards if line not in card.lines]
    if not lacking:
        return "Everyone"
    if len(lacking) < len(having):
        return f"Everyone but {_names(lacking, having)}"
    return f"Only {_names(having, lacking)}"


def _names(cards: list[Card], others: list[Card]) -> str:
    """Return the cards' names, each once. One that is also among the `others` is told apart by its weapons."""
    taken = {card.name for card in others}
    names = []
    for card in cards:
        name = card.name
        own_weapons = without_team_gear(card).weapons
        if name in taken and own_weapons:
            name += f" ({', '.join(dict.fromkeys(weapon.item for weapon in own_weapons))})"
        if name not in names:
            names.append(name)
    return ", ".join(names)
