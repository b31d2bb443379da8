"""The error that refuses a step, and pydantic's findings in words that name the place and the cause."""

from collections.abc import Sequence

from pydantic import ValidationError
from pydantic_core import ErrorDetails

_MOST_LOOKED_AT = 5000
_REASONS = {
    "missing": "is missing",
    "extra_forbidden": "is not a known field",
    "int_type": "must be a whole number",
    "int_parsing": "must be a whole number",
    "int_parsing_size": "is too large",
    "int_from_float": "must be a whole number",
    "string_type": "must be text",
    "string_unicode": "is not valid Unicode text",
    "bool_type": "must be true or false",
    "list_type": "must be a list",
    "tuple_type": "must be a list",
    "dict_type": "must be an object",
    "model_type": "must be an object",
    "model_attributes_type": "must be an object",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than_equal": "must be at most {le:,}",
    "string_too_long": "may have {max_length:,} characters at most",
    "string_too_short": "cannot be blank",
    "too_long": "may have {max_length:,} entries at most",
    "literal_error": "must be {expected}",
    "value_error": "{error}",
}


class RefusedError(Exception):
    """The step cannot be taken, and nothing has changed. The message is for the person who tried."""


def reason(error: ErrorDetails) -> str:
    """Return one validation error's cause, as words that follow the field's name."""
    template = _REASONS.get(error["type"])
    if template:
        return template.format(**error.get("ctx", {}))
    return error["msg"][0].lower() + error["msg"][1:]


def place(location: Sequence[int | str]) -> str:
    """Return a validation error's location as a path, such as `members[0].name`."""
    path = ""
    for part in location:
        path += f"[{part}]" if isinstance(part, int) else f".{part[:100]}"
    return path.lstrip(".")


def explain(error: ValidationError, most: int = 3) -> str:
    """Return a sentence for each of the first few errors, and say how many more there are."""
    if error.error_count() > _MOST_LOOKED_AT:  # Each takes a kilobyte to read.
        return f"More than {_MOST_LOOKED_AT:,} of its fields are unknown or wrong."
    found = error.errors()
    sentences = []
    for details in found[:most]:
        sentence = f"{reason(details)}."
        if details["loc"]:
            sentence = f"{place(details['loc'])}: {sentence}"
        if sentence not in sentences:
            sentences.append(sentence)
    text = " ".join(sentences)
    if len(found) > most:
        text += f" And {len(found) - most} more."
    return text
