"""Deals a member's blocks onto cards of 63 by 88 mm. The measures are in mm, and match `cards.css`."""

from dataclasses import dataclass, field, replace
from typing import Literal

from rosters.card_text import BOLD, wrap
from rules.engine.sheet import Statistic

WIDTH = 57.4  # inside the padding
HEIGHT = 82.4
TYPE_SIZE = 2.4
LINE = 2.8
NAME_SIZE = 3.3
NAME_LINE = 3.8
GAP = 0.8  # above each block
FIGURES = 7.0
BOX_ROW = 3.0
FIGURE_COLUMN = 7.5  # of a weapon with few enough figures to stand beside its name
MOST_BESIDE_NAME = 3
FEWEST_LINES = 4  # of a text that is worth starting at the foot of a card


@dataclass(frozen=True, slots=True)
class Block:
    """One piece of a card."""

    kind: Literal["figures", "wounds", "weapon-head", "weapon", "text"]
    lead: str = ""  # in bold
    text: str = ""
    figures: tuple[Statistic, ...] = ()
    cells: tuple[str, ...] = ()  # a weapon's figures, or their names
    boxes: tuple[range, ...] = ()  # for each model
    is_melee: bool = False
    opens: bool = False  # it names what follows, so never ends a card

    @property
    def is_wide(self) -> bool:
        return len(self.cells) > MOST_BESIDE_NAME

    @property
    def lines(self) -> list[str]:
        return wrap(self.text, WIDTH / TYPE_SIZE, self.lead)

    @property
    def height(self) -> float:
        if self.kind == "figures":
            return GAP + FIGURES
        if self.kind == "wounds":
            return GAP + BOX_ROW
        if self.kind == "text":
            return GAP + LINE * len(self.lines)
        return GAP + LINE * self._weapon_lines()

    def _weapon_lines(self) -> int:
        column = WIDTH / len(self.cells) if self.is_wide else FIGURE_COLUMN
        figures = max((len(wrap(cell, column / TYPE_SIZE)) for cell in self.cells), default=0)
        name_width = WIDTH if self.is_wide else WIDTH - column * len(self.cells)
        label = f"{self.lead} melee" if self.is_melee and not self.is_wide else self.lead
        name = len(wrap(label, name_width / TYPE_SIZE / BOLD)) if label else 0
        rules = len(wrap(self.text, WIDTH / TYPE_SIZE)) if self.text else 0
        return rules + (name + figures if self.is_wide else max(name, figures))


@dataclass(slots=True)
class Face:
    """One card of a member's."""

    name: str
    subtitle: str
    blocks: list[Block] = field(default_factory=list)
    room: float = field(init=False)

    def __post_init__(self) -> None:
        name_lines = len(wrap(self.name, WIDTH / NAME_SIZE / BOLD))
        subtitle_lines = len(wrap(f"{self.subtitle} · card 00 of 00", WIDTH / TYPE_SIZE))
        self.room = HEIGHT - NAME_LINE * name_lines - LINE * subtitle_lines - GAP

    def place(self, block: Block) -> None:
        self.blocks.append(block)
        self.room -= block.height


def deal(name: str, subtitle: str, blocks: list[Block]) -> list[Face]:
    """Return as many cards as the blocks need. A text may run on, and a weapon table repeats its head."""
    faces = [Face(name, subtitle)]
    waiting = blocks[::-1]
    weapon_head = None
    while waiting:
        face = faces[-1]
        block = waiting.pop()
        if block.kind == "weapon-head":
            weapon_head = block
        needed = block.height + (waiting[-1].height if block.opens and waiting else 0)
        is_fresh = all(placed.opens for placed in face.blocks)
        if needed <= face.room or (is_fresh and (block.kind != "text" or block.opens)):
            face.place(block)
            continue
        fitting = int((face.room - GAP) / LINE)
        if block.kind == "text" and not block.opens and (fitting >= FEWEST_LINES or is_fresh):
            lines = block.lines
            cut = max(1, min(fitting, len(lines) - 2))
            face.place(replace(block, text="".join(lines[:cut])))
            block = Block("text", text="".join(lines[cut:]))
        waiting.append(block)
        if block.kind == "weapon" and weapon_head:
            waiting.append(weapon_head)
        faces.append(Face(name, "Continued"))
    return faces
