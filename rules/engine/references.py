"""Walking the fields of an entry that refer to other entries."""

from collections.abc import Callable, Iterator
from functools import cache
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
    for name, ref in _refs_by_field(type(entry)).items():
        value = getattr(entry, name)
        if ref:
            changes[name] = mapped(value, ref)
        elif isinstance(value, BaseModel):
            changes[name] = map_references(value, visit)
    return entry.model_copy(update=changes)


def references(entry: BaseModel) -> Iterator[tuple[str, Ref]]:
    """Yield each reference in the entry, however deep."""
    for name, ref in _refs_by_field(type(entry)).items():
        value = getattr(entry, name)
        if ref and value:
            for key in _flattened(value):
                yield key, ref
        elif isinstance(value, BaseModel):
            yield from references(value)


def _flattened(value: Any) -> Iterator[str]:
    if isinstance(value, tuple):
        for part in value:
            yield from _flattened(part)
    elif value:
        yield value


@cache
def _refs_by_field(entry_type: type[BaseModel]) -> dict[str, Ref | None]:
    found = {}
    for name, field in entry_type.model_fields.items():
        refs = [mark for mark in field.metadata if isinstance(mark, Ref)]
        found[name] = refs[0] if refs else None
    return found
