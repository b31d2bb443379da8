"""What goes on the cards that fit a sleeve: each member's figures, wound boxes, weapons and rules in full."""

from collections.abc import Iterable, Sequence

from rosters import printing
from rosters.card_layout import WIDTH, Block, Face, deal
from rosters.templatetags.sheets import ORIGIN_MARKS, state_words, subtitle
from rules.engine.fields import Origin
from rules.engine.sheet import Card, CardLine, Game, Sheet, Statistic, Weapon

MOST_BOXES = 45  # for one model; a write-in can give it any number of wounds
BOXES_IN_A_ROW = 15
BOX = 3.4  # mm, with the space after it
BETWEEN_MODELS = 1.6


def faces(sheet: Sheet, wounds: str) -> list[list[Face]]:
    """Return the cards of each set of identical members. `wounds` names the statistic that gets boxes."""
    dealt = []
    for printed in printing.cards(sheet):
        card = printed.card
        name = f"{card.count} \u00d7 {card.name}" if card.count > 1 else card.name
        dealt.append(deal(name, _subtitle(card, sheet.game), _blocks(printed, sheet.game, wounds)))
    return dealt


def _mark(origin: Origin | None) -> str:
    return ORIGIN_MARKS.get(origin or "", "")


def _subtitle(card: Card, game: Game) -> str:
    parts = [card.title, card.command.name if card.command else "", subtitle(card, game)]
    if game.has_points:
        parts.append(f"{card.points}{_mark(card.price_origin)} pts")
    elif game.total == "levels":
        parts.append(f"level {card.level}")
    if card.profile_origin in ORIGIN_MARKS and game.has_points:
        parts.append(f"profile{_mark(card.profile_origin)}")
    return " · ".join(filter(None, parts))


def _blocks(printed: printing.PrintedCard, game: Game, wounds: str) -> list[Block]:
    card = printed.card
    blocks = _profile(card.figures, card.count, wounds)
    blocks += _weapons(card.weapons, game)
    if printed.roll:
        blocks += _texts("Who:", ", ".join(printed.roll))
    for problem in card.problems:
        blocks += _texts("Problem:", problem.message)
    if card.command:
        blocks += _texts(f"{card.command.name}.", card.command.text)
    blocks += _holdings(card.lines, game)
    for write_in in card.write_ins:
        changes = [f"{stat} {change:+d}" for stat, change in write_in.profile.items()]
        text = ". ".join(filter(None, [", ".join(changes), write_in.text]))
        blocks += _texts(f"{write_in.name} (write-in).", text)
    if card.notes:
        blocks += _texts("Notes:", card.notes)
    if card.keywords:
        blocks += _texts("", ", ".join(card.keywords) + (f" · {card.base} base" if card.base else ""))
    # Last, so that nothing of its master's comes under its profile.
    for companion in card.companions:
        name = f"{companion.count} \u00d7 {companion.name}{_mark(companion.origin)}"
        blocks.append(Block("text", name, "each" if card.count > 1 else "", opens=True))
        blocks += _profile(companion.figures, companion.count * card.count, wounds)
    return blocks


def _texts(lead: str, text: str) -> list[Block]:
    """Return a block for each line of the text, the first under its lead."""
    first, *others = [line for line in text.splitlines() if line.strip()] or [""]
    return [Block("text", lead, first), *(Block("text", text=line) for line in others)]


def _profile(figures: tuple[Statistic, ...], models: int, wounds: str) -> list[Block]:
    blocks = [Block("figures", figures=figures)] if figures else []
    for figure in figures:
        if figure.stat == wounds and isinstance(figure.value, int) and figure.value > 0:
            blocks += _wound_rows(min(figure.value, MOST_BOXES), models)
    return blocks


def _wound_rows(wounds: int, models: int) -> list[Block]:
    """Return rows of boxes: several models to a row, or several rows to a model."""
    rows = []
    if wounds > BOXES_IN_A_ROW:
        for first in range(0, wounds, BOXES_IN_A_ROW):
            rows.append(Block("wounds", boxes=(range(first, wounds)[:BOXES_IN_A_ROW],)))
        return rows * models
    in_a_row = int((WIDTH + BETWEEN_MODELS) / (wounds * BOX + BETWEEN_MODELS))
    for first in range(0, models, in_a_row):
        rows.append(Block("wounds", boxes=(range(wounds),) * min(in_a_row, models - first)))
    return rows


def _weapons(weapons: Sequence[Weapon], game: Game) -> list[Block]:
    blocks = [Block("weapon-head", cells=game.weapon_stats, opens=True)] if weapons else []
    for weapon in weapons:
        name = weapon.name
        if game.has_points:
            name += _mark(weapon.origin)
        rules = [rule.name for rule in weapon.rules]
        blocks.append(Block("weapon", name, ", ".join(rules), cells=weapon.stats, is_melee=weapon.is_melee))
    return blocks


def _holdings(lines: Iterable[CardLine], game: Game) -> list[Block]:
    """Return each thing that the member holds, with its text. A weapon's row is enough if it has no more to say."""
    blocks = []
    for held in printing.by_kind(lines, game).values():
        for line, copies in held:
            is_shared_weapon = line.source == "granted" and not game.has_points
            if line.weapons and not line.state and (is_shared_weapon or not line.text):
                continue
            name = f"{copies} \u00d7 {line.name}" if copies > 1 else line.name
            asides = [line.detail, state_words(line.state) if line.state else ""]
            if line.kind != "item":
                asides.insert(0, line.kind)
            if any(asides):
                name += f" ({'; '.join(filter(None, asides))})"
            blocks += _texts(f"{name}.", "" if line.state else line.text)
    return blocks
