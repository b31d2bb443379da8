"""A sheet as JSON, for keeping. Stored sheets must open for ever, so a new field of `Sheet` needs a default."""

from typing import Any

from pydantic import TypeAdapter

from rules.engine.injuries import loss_in_words, with_scars
from rules.engine.sheet import Card, Sheet

_SHEET = TypeAdapter(Sheet)


def freeze(sheet: Sheet) -> dict[str, Any]:
    """Return the sheet as JSON data, leaving out fields that have their defaults."""
    return {**_SHEET.dump_python(sheet, mode="json", exclude_defaults=True), "format": sheet.format}


def thaw(data: dict[str, Any]) -> Sheet:
    """Return the sheet that `freeze` stored, in this release or an earlier one."""
    sheet = _SHEET.validate_python(data)
    for card in sheet.cards:
        if card.write_ins:
            _fold_scars(card)
    return sheet


def _fold_scars(card: Card) -> None:
    """Show on each injury's line what it lowers. Release 0.1.0 froze that as a write-in."""
    lines = [line for line in card.lines if line.kind == "injury" and not line.detail]
    suffered, card.write_ins = with_scars([line.name for line in lines], card.write_ins)
    for line, (_, scar) in zip(lines, suffered, strict=True):
        line.detail = loss_in_words(scar)
