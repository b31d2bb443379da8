"""A sheet as JSON, for keeping. Stored sheets must open for ever, so a new field of `Sheet` needs a default."""

from typing import Any

from pydantic import TypeAdapter

from rules.engine.sheet import Sheet

_SHEET = TypeAdapter(Sheet)


def freeze(sheet: Sheet) -> dict[str, Any]:
    """Return the sheet as JSON data, leaving out fields that have their defaults."""
    return {**_SHEET.dump_python(sheet, mode="json", exclude_defaults=True), "format": sheet.format}


def thaw(data: dict[str, Any]) -> Sheet:
    """Return the sheet that `freeze` stored, in this release or an earlier one."""
    return _SHEET.validate_python(data)
