"""The check for a form that was filled in before somebody else changed what it showed.

A form carries a mark of each thing that it showed: a `fingerprint`, or a counter where the row has one.
Under the lock, the step compares those marks with today's.
"""

from collections.abc import Mapping

from rules.engine.errors import RefusedError


class StaleFormError(RefusedError):
    """What the form showed has changed since, so nothing has been done."""


def changed_since(seen: Mapping[str, object], now: Mapping[str, object]) -> list[str]:
    """Return the names in `now` whose marks are not those that the form carried."""
    return [name for name, mark in now.items() if seen.get(name) != mark]


def refuse_if_stale(seen: object, now: object, message: str, error: type[StaleFormError] = StaleFormError) -> None:
    """Refuse a form that showed just one thing, if that thing's mark has changed."""
    if seen != now:
        raise error(message)
