"""Walking the fields of an entry that refer to other entries."""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import BaseModel

from rules.engine.fields import Ref

M = TypeVar("M", bound=BaseModel)


def map_references(entry: M, visit: Callable[[str, Ref], str]) -> M:
    """Return a copy of the entry with `visit` applied to each reference, however deep."""

    def mapped(value: Any, ref: Ref) -> Any:
        if isinstance(value, tuple):
            return tuple(mapped(part, ref) for part in value)
        return visit(value, ref) if value else value

    changes = {}
    for name, field in type(entry).model_fields.items():
        value = getattr(entry, name)
        refs = [mark for mark in field.metadata if isinstance(mark, Ref)]
        if refs:
            changes[name] = mapped(value, refs[0])
        elif isinstance(value, BaseModel):
            changes[name] = map_references(value, visit)
    return entry.model_copy(update=changes)
