"""A roster as it stands on the table: every model by itself, with what its game keeps track of."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rosters.choices import by_class, notes_on_rules
from rules.engine.entries import RuleTextEntry
from rules.engine.fielded import ResolvedMember
from rules.engine.judge import JudgedRoster
from rules.engine.packs import pack_of
from rules.engine.play import Injured, Play
from rules.engine.sheet import Card, CardLine, Sheet, Statistic, Weapon

WORST_ROLL = 6


@dataclass(slots=True)
class Piece:
    """One model on the table."""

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
    family: str = ""  # the Pack that it was split from, or else its member; its marks follow it within this
    unit: str = ""  # the member whose casualties it counts among
    kill_exempt: bool = False
    summoned: bool = False  # it starts off the table


@dataclass(slots=True)
class Team:
    play: Play
    pieces: list[Piece]
    ploys: list[RuleTextEntry]
    other_rules: list[RuleTextEntry]
    rule_notes: dict[str, str] = field(default_factory=dict)  # what a recorded choice says of a rule, by its key
    equipment: dict[str, list[CardLine]] = field(default_factory=dict)  # with its choices, by class
    common_ploys: list[RuleTextEntry] = field(default_factory=list)  # which every team has

    @property
    def usable_ploys(self) -> list[RuleTextEntry]:
        return self.ploys + self.common_ploys

    @property
    def summons(self) -> bool:
        """Whether any model starts off the table."""
        return any(piece.summoned for piece in self.pieces)

    @property
    def units(self) -> dict[str, str]:
        """The name of each unit, by its id."""
        names: dict[str, str] = {}
        for piece in self.pieces:
            if piece.card and piece.counts:
                names.setdefault(piece.unit, piece.card.name)
        return names

    @property
    def hiding_limit(self) -> int:
        """How many models may start the game hidden."""
        if not self.play.hiding:
            return 0
        return sum(piece.counts for piece in self.pieces) // self.play.hiding.one_in


def team_of(hearing: JudgedRoster, sheet: Sheet) -> Team:
    """Return the roster as separate models, with its list's ploys and other rules."""
    play = hearing.army.book.play or Play()
    pieces: list[Piece] = []
    for resolved, card in zip(hearing.members, sheet.cards, strict=True):
        for piece in _pieces(play, resolved, card):
            piece.family = card.parent or card.id
            piece.unit = pack_of(resolved.member)
            piece.summoned = not resolved.datasheet.labels.isdisjoint(play.summoned)
            pieces.append(piece)
    _number_namesakes(pieces)
    for piece in pieces:
        piece.wounds = _wounds(play, piece.figures)
        if play.injured:
            piece.injured_figures = tuple(_injured_figure(play.injured, figure) for figure in piece.figures)
            weapons = piece.card.weapons if piece.card else ()
            stat_names = sheet.game.weapon_stats
            piece.injured_weapons = tuple(_injured_weapon(play.injured, stat_names, weapon) for weapon in weapons)
    team = Team(play, pieces, [], [], notes_on_rules(hearing), by_class(sheet.equipment))
    for rule in hearing.army.rules:
        if rule.section.endswith("ploy"):
            team.ploys.append(rule)
        else:
            team.other_rules.append(rule)
    if play.command:
        catalogue = hearing.army.catalogue
        rules = catalogue.in_book(catalogue.entries.rules, hearing.army.book.key)
        team.common_ploys = [rule for rule in rules if rule.name in play.command.repeatable_ploys]
    return team


def _pieces(play: Play, resolved: ResolvedMember, card: Card) -> Iterator[Piece]:
    """Yield each of the member's models, followed by its companions."""
    model = resolved.datasheet.model
    weapon_names = [line.name for line in card.bought if line.weapons]
    note = card.model_name if card.own_name else ", ".join(dict.fromkeys(weapon_names))
    companions = Counter[str]()
    for held in resolved.holdings:
        if held.item and held.item.companion:
            companions[held.item.companion] += 1

    for number in range(card.count):
        yield Piece(
            member=card.id,
            place=str(number),
            name=card.name,
            note=note,
            figures=card.figures,
            counts=model.size > 0,
            card=card,
            may_hide=_may_hide(play, model.tags),
            kill_exempt=not resolved.datasheet.labels.isdisjoint(play.kill_exempt),
        )
        for key, count in companions.items():
            companion = resolved.datasheet.army.datasheet(key)
            for index in range(count):
                yield Piece(
                    member=card.id,
                    place=f"{number}:{key}:{index}",
                    name=companion.model.name,
                    note=f"With {card.name}",
                    figures=companion.figures,
                    counts=companion.model.size > 0,
                    may_hide=_may_hide(play, companion.model.tags),
                    kill_exempt=not companion.labels.isdisjoint(play.kill_exempt),
                )


def _may_hide(play: Play, tags: tuple[str, ...]) -> bool:
    return play.hiding is not None and set(tags).isdisjoint(play.hiding.unless)


def _number_namesakes(pieces: list[Piece]) -> None:
    """Add a number to each name that several pieces share."""
    uses = Counter(piece.name for piece in pieces)
    seen = Counter[str]()
    for piece in pieces:
        if uses[piece.name] > 1:
            seen[piece.name] += 1
            piece.name = f"{piece.name} {seen[piece.name]}"


def _wounds(play: Play, figures: tuple[Statistic, ...]) -> int:
    """Return how many wounds to track for a model, or 0 to track none."""
    for figure in figures:
        if figure.stat == play.wounds and isinstance(figure.value, int):
            # Where states say what became of a model, a single wound adds nothing to them.
            if figure.value == 1 and play.states and not play.fallen:
                return 0
            return figure.value
    return 0


def _injured_figure(injured: Injured, figure: Statistic) -> Statistic:
    """Return the statistic as it is while the model is injured."""
    if figure.stat not in injured.stats or not isinstance(figure.value, int):
        return figure
    floor = min(figure.value, injured.floors.get(figure.stat, 0))
    value = max(figure.value + injured.stats[figure.stat], floor)
    return Statistic(figure.stat, value, figure.shown.replace(str(figure.value), str(value), 1), injured.name)


def _injured_weapon(injured: Injured, stat_names: tuple[str, ...], weapon: Weapon) -> Weapon:
    """Return the weapon with the worse rolls of an injured model."""
    stats = []
    for name, shown in zip(stat_names, weapon.stats, strict=False):
        if name in injured.rolls and re.fullmatch(r"[0-9]\+", shown):
            roll = min(int(shown[0]) + injured.rolls[name], WORST_ROLL)
            stats.append(f"{roll}+")
        else:
            stats.append(shown)
    return replace(weapon, stats=tuple(stats))
