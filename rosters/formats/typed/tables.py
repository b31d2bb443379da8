"""A table whose first row names its columns. Each later row is written out as the line that a person would type."""

import re
from dataclasses import dataclass
from typing import Self

from rosters.formats.placing import Placer
from rosters.formats.quoting import Quotes, quoted
from rules.engine.names import fold

_HEADS = {
    "model": "model unit type operative species profile modeltype unittype",
    "name": "name nickname character",
    "count": "qty quantity count models size amount",
    "numeral": "# no number",  # a count, or only the row's place
    "gear": "wargear gear weapon weapons equipment loadout upgrades options mark",
    "price": "pts points cost price total subtotal totalpts totalpoints totalcost",
    "each": "each ppm ptseach pointseach costeach unitcost unitprice",
    "level": "level lvl",
    "other": "notes note comments painted role slot",
}
_COLUMN_OF = {head: column for column, heads in _HEADS.items() for head in heads.split()}


@dataclass(frozen=True)
class Table:
    separator: str
    columns: list[str]  # what each holds, as a key of `_HEADS`

    @classmethod
    def headed_by(cls, line: str, quotes: Quotes) -> Self | None:
        """Return the table of which this line names the columns, if it does."""
        for separator in "\t|;,":
            heads = [fold(quotes.text(cell)) for cell in _cells(line, separator)]
            known = [head for head in heads if head in _COLUMN_OF]
            if len(known) < 2 or 2 * len(known) <= len(list(filter(None, heads))):
                continue
            columns = [_COLUMN_OF.get(head, "other") for head in heads]
            if "model" not in columns and "name" in columns:
                columns[columns.index("name")] = "model"
            if columns.count("model") == 1:
                return cls(separator, columns)
        return None

    def as_typed(self, placer: Placer, quotes: Quotes, where: str, row: str) -> str:
        """Return a row as "3x Raptor: flamer - 99 pts". A line that does not fit the columns is returned as it is."""
        cells = [_unquoted(cell, quotes) for cell in _cells(row, self.separator)]
        filled = [(column, cell) for column, cell in zip(self.columns, cells, strict=False) if cell.strip("-–—: ")]
        values = dict(filled)  # Of two prices, the last is the row's total.
        if not 1 < len(cells) <= len(self.columns) or "model" not in values:
            return row
        if fold(values["model"]).endswith("total") and "price" in values:
            return f"{values['model']}: {values['price']}"
        if "count" in values or "name" in values:
            values.pop("numeral", None)
        if "price" in values:
            values.pop("each", None)
        gear = []
        for column, cell in filled:
            if column == "gear":
                gear.append(cell)
            elif column == "other" or values.get(column) != cell:
                placer.leave_out(where, cell)
        words = [
            values.get("numeral", ""),
            _with_unit(values.get("count", ""), "{}x"),
            quotes.mask(quoted(values["name"])) if "name" in values else "",
            values["model"],
            _with_unit(values.get("level", ""), "level {}"),
            f"- {', '.join(gear)}" if gear else "",
            _with_unit(values.get("price", ""), "- {} pts"),
            _with_unit(values.get("each", ""), "- {} pts each"),
        ]
        return " ".join(filter(None, words))


def _cells(line: str, separator: str) -> list[str]:
    if separator == "|":
        line = line.strip().removeprefix("|").removesuffix("|")
    return [cell.strip() for cell in line.split(separator)]


def _unquoted(cell: str, quotes: Quotes) -> str:
    """Return a cell without the quotes that a spreadsheet put round it. A NUL would be taken for a quotation."""
    return " ".join(quotes.text(cell).replace("\0", " ").split())


def _with_unit(cell: str, form: str) -> str:
    return form.format(cell) if re.fullmatch(r"\d+", cell) else cell
