"""Parsing JSON, with errors that a player can act on."""

import json
from typing import Any

from rules.engine.roster_file import UnreadableError

_STRAIGHTENED = str.maketrans({"“": '"', "”": '"', "„": '"', "\u00a0": " "})


def parse(text: str) -> Any:
    """Return the parsed JSON. If it is invalid, try again with the curly quotes of a word processor straightened."""
    try:
        return _parse(text)
    except UnreadableError:
        straightened = text.translate(_STRAIGHTENED)
        if straightened == text:
            raise
        return _parse(straightened)


def _int_if_whole(digits: str) -> int | float:
    number = float(digits)
    return int(number) if number.is_integer() else number


def _parse(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_float=_int_if_whole)
    except json.JSONDecodeError as error:
        raise UnreadableError(
            f"This is not valid JSON: {error.msg}, line {error.lineno}, column {error.colno}."
        ) from None
    except RecursionError:
        raise UnreadableError("The JSON is nested too deeply.") from None
    except ValueError:
        raise UnreadableError("A number in the JSON is too long.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Return an object's fields, and refuse a repeated one, which the parser would silently overwrite."""
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise UnreadableError(f'The field "{name[:100]}" is given twice in one object.')
        fields[name] = value
    return fields
