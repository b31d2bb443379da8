"""A roster as it stands on the table: every model by itself, with what its game keeps track of."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.engine.entries import RuleTextEntry
from rules.engine.fielded import ResolvedMember
from rules.engine.judge import JudgedRoster
from rules.engine.play import Injured, Play
from rules.engine.sheet import Card, Sheet, Statistic, Weapon

WORST_ROLL = 6


@dataclass(slots=True)
class Piece:
    """One model."""

    member: str
    place: str  # within its member; with the member's id, it outlasts edits to the roster
    name: str
    note: str
    figures: tuple[Statistic, ...]
    counts: bool  # towards the roster's size
    card: Card | None = None  # a companion has none
    may_hide: bool = False
    wounds: int = 0  # none if they are not counted
    injured_figures: tuple[Statistic, ...] = ()
    injured_weapons: tuple[Weapon, ...] = ()


@dataclass(slots=True)
class Team:
    play: Play
    pieces: list[Piece]
    ploys: list[RuleTextEntry]
    other_rules: list[RuleTextEntry]

    @property
    def hiding_limit(self) -> int:
        return sum(piece.counts for piece in self.pieces) // self.play.hiding.one_in if self.play.hiding else 0


def team_of(hearing: JudgedRoster, sheet: Sheet) -> Team:
    play, rules = hearing.army.book.play or Play(), hearing.army.rules
    members = zip(hearing.members, sheet.cards, strict=True)
    pieces = [piece for resolved, card in members for piece in _pieces(play, resolved, card)]
    _number_namesakes(pieces)
    for piece in pieces:
        piece.wounds = _wounds(play, piece.figures)
        if play.injured:
            piece.injured_figures = tuple(_slowed(play.injured, figure) for figure in piece.figures)
            weapons = piece.card.weapons if piece.card else ()
            piece.injured_weapons = tuple(_worsened(play.injured, sheet.game.weapon_stats, one) for one in weapons)
    ploys = [rule for rule in rules if rule.section.endswith("ploy")]
    return Team(play, pieces, ploys, [rule for rule in rules if rule not in ploys])


def _pieces(play: Play, resolved: ResolvedMember, card: Card) -> Iterator[Piece]:
    datasheet = resolved.datasheet
    model = datasheet.model
    armed = dict.fromkeys(line.name for line in card.bought if line.weapons)
    note = ", ".join([card.model_name] if card.own_name else armed)
    companions = Counter(held.item.companion for held in resolved.holdings if held.item and held.item.companion)

    def may_hide(tags: tuple[str, ...]) -> bool:
        return play.hiding is not None and set(tags).isdisjoint(play.hiding.unless)

    for number in range(card.count):
        yield Piece(card.id, str(number), card.name, note, card.figures, model.size > 0, card, may_hide(model.tags))
        for key, count in companions.items():
            other = datasheet.army.datasheet(key)
            kind = other.model
            for nth in range(count):
                place, master = f"{number}:{key}:{nth}", f"With {card.name}"
                yield Piece(card.id, place, kind.name, master, other.figures, kind.size > 0, None, may_hide(kind.tags))


def _number_namesakes(pieces: list[Piece]) -> None:
    uses, seen = Counter(piece.name for piece in pieces), Counter[str]()
    for piece in pieces:
        if uses[piece.name] > 1:
            seen[piece.name] += 1
            piece.name = f"{piece.name} {seen[piece.name]}"


def _wounds(play: Play, figures: tuple[Statistic, ...]) -> int:
    wounds = next((one.value for one in figures if one.stat == play.wounds and isinstance(one.value, int)), 0)
    # Where states say what became of a model, a single wound adds nothing to them.
    return 0 if wounds == 1 and play.states and not play.fallen else wounds


def _slowed(injured: Injured, figure: Statistic) -> Statistic:
    if figure.stat not in injured.stats or not isinstance(figure.value, int):
        return figure
    value = max(figure.value + injured.stats[figure.stat], 0)
    return Statistic(figure.stat, value, figure.shown.replace(str(figure.value), str(value), 1), injured.name)


def _worsened(injured: Injured, names: tuple[str, ...], weapon: Weapon) -> Weapon:
    def worse(name: str, shown: str) -> str:
        if name in injured.rolls and re.fullmatch(r"[0-9]\+", shown):
            return f"{min(int(shown[0]) + injured.rolls[name], WORST_ROLL)}+"
        return shown

    return replace(weapon, stats=tuple(map(worse, names, weapon.stats)))
