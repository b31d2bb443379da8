"""An export as a tree, and its XML and JSON forms. Real ones fail the published schema, so both are read leniently."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from rules.engine.roster_file import UnreadableError

DEEPEST = 30
MOST_SELECTIONS = 5000
# A real export of 5 MB has about half as many of each.
MOST_ELEMENTS = 100_000
MOST_ATTRIBUTES = 300_000


@dataclass
class Selection:
    name: str
    where: str = ""
    id: str = ""
    number: int | None = None  # already multiplied by its parent's; none where the export does not say
    custom_name: str = ""
    notes: str = ""
    children: list["Selection"] = field(default_factory=list)
    aside: str = ""  # its whole line, if that stands outside the body of a text and so may be a title or chatter

    def names_below(self) -> list[str]:
        """Return the names of all that it holds, at any depth."""
        names = []
        for child in self.children:
            names += [child.name, *child.names_below()]
        return names


@dataclass
class Export:
    name: str = ""
    game: str = ""
    game_id: str = ""
    notes: str = ""
    teams: list[tuple[str, str]] = field(default_factory=list)  # each force's catalogue: its id and name
    selections: list[Selection] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)  # a text's headings, any of which may name a game
    remarks: list[str] = field(default_factory=list)


def from_xml(text: str) -> Export:
    _refuse_if_crowded(text)
    try:
        # The text is decoded already, whatever encoding it declares.
        root = ElementTree.fromstring(re.sub(r"\A\s*<\?xml[^>]*\?>", "", text), forbid_dtd=True)
    except DefusedXmlException:
        raise UnreadableError("The XML has a document type or entity declaration, which no roster needs.") from None
    except (ParseError, ValueError) as error:
        raise UnreadableError(f"This is not valid XML: {error}.") from None
    kind = _tag(root)
    if kind != "roster":
        raise UnreadableError(f"This XML is a <{kind[:50]}>, not a roster. Export the roster itself.")
    return from_json(_as_data(root, 0))


def _refuse_if_crowded(text: str) -> None:
    """Count the marks that start elements and attributes, which costs nothing beside building their tree."""
    if text.count("<") - text.count("</") > MOST_ELEMENTS:
        raise UnreadableError(f"The XML has more than {MOST_ELEMENTS:,} elements, which no roster needs.")
    if text.count("=") > MOST_ATTRIBUTES:
        raise UnreadableError(f"The XML has more than {MOST_ATTRIBUTES:,} attributes, which no roster needs.")


def _tag(element: Element) -> str:
    """Return the element's tag without its namespace."""
    return element.tag.rpartition("}")[2]


def _as_data(element: Element, depth: int) -> dict[str, Any]:
    """Return the element in the shape of the JSON form, leaving out profiles and costs."""
    check_depth(depth)
    data: dict[str, Any] = dict(element.attrib)
    for child in element:
        if _tag(child) in ("forces", "selections"):
            data.setdefault(_tag(child), []).extend(_as_data(entry, depth + 1) for entry in child)
        elif _tag(child) == "customNotes":
            data["customNotes"] = child.text or ""
    return data


def check_depth(depth: int) -> None:
    if depth > DEEPEST:
        raise UnreadableError(f"The roster is nested more than {DEEPEST} deep.")


def from_json(roster: dict[str, Any]) -> Export:
    export = Export(
        name=_text(roster, "name"),
        game=_text(roster, "gameSystemName"),
        game_id=_text(roster, "gameSystemId"),
        notes=_text(roster, "customNotes"),
    )
    indexes = itertools.count(1)
    for force in _forces(roster, 0):
        export.teams.append((_text(force, "catalogueId"), _text(force, "catalogueName")))
        for data in _entries(force, "selections"):
            export.selections.append(_selection(data, 0, indexes))
    return export


def _selection(data: dict[str, Any], depth: int, indexes: Iterator[int]) -> Selection:
    """Return the selection with its children. `indexes` numbers the selections of the whole roster."""
    check_depth(depth)
    index = next(indexes)
    if index > MOST_SELECTIONS:
        raise UnreadableError(f"The roster has more than {MOST_SELECTIONS:,} selections.")
    name = _text(data, "name")
    number = _text(data, "number") or "1"
    if not re.fullmatch(r"[0-9]{1,6}", number):
        raise UnreadableError(f'Selection {index}, {name[:100]}: "{number[:20]}" is not a number of them.')
    return Selection(
        name=name,
        where=f"Selection {index}",
        id=_text(data, "entryId").rpartition("::")[2],
        number=int(number),
        custom_name=_text(data, "customName"),
        notes=_text(data, "customNotes"),
        children=[_selection(child, depth + 1, indexes) for child in _entries(data, "selections")],
    )


def _forces(parent: dict[str, Any], depth: int) -> Iterator[dict[str, Any]]:
    check_depth(depth)
    for force in _entries(parent, "forces"):
        yield force
        yield from _forces(force, depth + 1)


def _text(data: dict[str, Any], name: str) -> str:
    value = data.get(name)
    if not isinstance(value, str | int | float):
        return ""
    # JSON can hold half of a surrogate pair, which cannot be stored or shown.
    return str(value).strip().encode(errors="replace").decode()


def _entries(data: dict[str, Any], name: str) -> list[dict[str, Any]]:
    entries = data.get(name) or []
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise UnreadableError(f'The roster\'s "{name}" must be a list of objects.')
    return entries
