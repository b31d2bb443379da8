"""The small grammar that problems' messages need."""

import re
from collections.abc import Iterable, Mapping

# {count} gives "2"; {count model} gives "2 models"; {count Boy|Boyz} gives "2 Boyz".
PLACEHOLDER = re.compile(r"\{(\w+)(?: ([^{}]+))?\}")


def counted(number: object, noun: str) -> str:
    """Return the number and its noun. A plural that is not made with s follows a bar."""
    singular, _, plural = noun.partition("|")
    return f"{number} {singular}" if number == 1 else f"{number} {plural or singular + 's'}"


def listed(names: Iterable[str], last: str = "and") -> str:
    """Join names as a sentence does: "A, B and C"."""
    names = list(names)
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {last} {names[-1]}"


def fill(template: str, values: Mapping[str, object]) -> str:
    """Return the template with its placeholders replaced by the values."""

    def value(match: re.Match[str]) -> str:
        found = values.get(match[1], "")
        return counted(found, match[2]) if match[2] else str(found)

    return PLACEHOLDER.sub(value, template)
