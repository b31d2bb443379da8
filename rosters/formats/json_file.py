"""Parsing JSON, with errors that a player can act on."""

import json
import re
from itertools import islice
from typing import Any

from rules.engine.roster_file import UnreadableError

MOST_VALUES = 250_000  # A real export of 5 MB has fewer.
MOST_FIELDS = 200

_STRINGS_AND_MARKS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[{,]')
_STRAIGHTENED = str.maketrans({"“": '"', "”": '"', "„": '"', "\u00a0": " "})
_START = re.compile(r"\{|\[\s*[\[\]{\"]|\[\s*\d[\d\s,.\[\]]*\Z")
_COMMENT = re.compile(r"\s*(?:(?://|#)[^\n]*|/\*.*?\*/|<!--.*?-->)", re.DOTALL)
_MOST_COMMENTS = 1000  # that are looked past
_COMMENT_MARKS = ("//", "/*", "#", "<!--")
_OBJECT = re.compile(r"\s*(?:\[\s*)?\{\s*(?:[\"“„'/#}]|\w+\s*:)")
_FIRST_FIELD = re.compile(r'\{\s*"\w+"\s*:')


def is_json(text: str) -> bool:
    """Tell whether the text is meant as JSON, even if comments or other words come before it."""
    start = text.lstrip()
    if _START.match(start):
        return True
    position = 0
    for _ in range(_MOST_COMMENTS):
        comment = _COMMENT.match(text, position)
        if not comment:
            break
        position = comment.end()
    if _OBJECT.match(text, position):
        return True
    return not start.startswith("<") and bool(_FIRST_FIELD.search(text))  # A note in XML may say anything.


def parse(text: str, most_values: int = MOST_VALUES) -> Any:
    """Return the parsed JSON. If it is invalid, try again with the curly quotes of a word processor straightened."""
    try:
        return _parse(text, most_values)
    except UnreadableError:
        straightened = text.translate(_STRAIGHTENED)
        if straightened == text:
            raise
        return _parse(straightened, most_values)


def _int_if_whole(digits: str) -> int | float:
    number = float(digits)
    return int(number) if number.is_integer() else number


def _refuse_if_crowded(text: str, most: int) -> None:
    """Count the values before any is built: each but the first follows a comma or a bracket that is in no string."""
    if text.count(",") + text.count("[") + text.count("{") <= most:
        return
    values = 0
    for found in islice(_STRINGS_AND_MARKS.finditer(text), 3 * most + 3):  # A value has two strings at most.
        values += text[found.start()] != '"'
        if values > most:
            raise UnreadableError(f"The JSON has more than {most:,} values, which no roster needs.")


def _parse(text: str, most_values: int) -> Any:
    _refuse_if_crowded(text, most_values)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_float=_int_if_whole)
    except json.JSONDecodeError as error:
        raise UnreadableError(f"This is not valid JSON: {_fault(text, error)}") from None
    except RecursionError:
        raise UnreadableError("The JSON is nested too deeply.") from None
    except ValueError:
        raise UnreadableError("A number in the JSON is too long.") from None


def _fault(text: str, error: json.JSONDecodeError) -> str:
    """Name the mistakes that people often make, for which the parser only says what it expected."""
    before, after = text[: error.pos].rstrip(), text[error.pos :]
    if after.startswith(_COMMENT_MARKS):
        return f"line {error.lineno} has a comment, which JSON does not allow. Remove it."
    # Python stops at the bracket before 3.13, and at the comma since.
    if (before.endswith(",") and after.startswith(("]", "}"))) or "trailing comma" in error.msg:
        line = error.lineno if after.startswith(",") else before.count("\n") + 1
        return f"line {line} has a trailing comma, with nothing after it but a closing bracket. Remove the comma."
    if not text.lstrip().startswith(("{", "[")):
        return f"line {error.lineno} has other text before the JSON. Remove everything before the first {{."
    if error.msg == "Extra data":
        return f"line {error.lineno} has other text after the JSON. Remove it, and import one roster at a time."
    return f"{error.msg}, line {error.lineno}, column {error.colno}."


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Return an object's fields, and refuse a repeated one, which the parser would silently overwrite."""
    if len(pairs) > MOST_FIELDS:
        raise UnreadableError(f"An object in the JSON has more than {MOST_FIELDS} fields, which no roster needs.")
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise UnreadableError(f'The field "{name[:100]}" is given twice in one object.')
        fields[name] = value
    return fields
