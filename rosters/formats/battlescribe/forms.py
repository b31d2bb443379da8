"""The XML, JSON and text forms of an export. Real ones fail the published schema, so all are read leniently."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from rosters.formats.typed.words import without_count
from rules.engine.roster_file import UnreadableError

DEEPEST = 30
MOST_SELECTIONS = 5000
LONGEST_LINE = 5000

_COSTS_AND_BOLD = re.compile(r"\[[^\[\]]{0,50}\]|\*\*")
_HEADING = re.compile(r"[# ]*(\+{2,3}) ?([^+].*?) ?\+{2,3}")
_IGNORED_LINE = re.compile(r"[+#]|(?:Created|Exported) with |(?:\. )*Categories:")
_BULLETS = re.compile(r"^(?:[.•◦*-] ?)+")


@dataclass
class Selection:
    name: str
    where: str = ""
    id: str = ""
    number: int | None = None  # already multiplied by its parent's; none where the export does not say
    custom_name: str = ""
    notes: str = ""
    children: list["Selection"] = field(default_factory=list)


@dataclass
class Export:
    name: str = ""
    game: str = ""
    game_id: str = ""
    notes: str = ""
    teams: list[tuple[str, str]] = field(default_factory=list)  # each force's catalogue: its id and name
    selections: list[Selection] = field(default_factory=list)


def from_xml(text: str) -> Export:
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


def _tag(element: Element) -> str:
    """Return the element's tag without its namespace."""
    return element.tag.rpartition("}")[2]


def _as_data(element: Element, depth: int) -> dict[str, Any]:
    """Return the element in the shape of the JSON form, leaving out profiles and costs."""
    _check_depth(depth)
    data: dict[str, Any] = dict(element.attrib)
    for child in element:
        if _tag(child) in ("forces", "selections"):
            data.setdefault(_tag(child), []).extend(_as_data(entry, depth + 1) for entry in child)
        elif _tag(child) == "customNotes":
            data["customNotes"] = child.text or ""
    return data


def _check_depth(depth: int) -> None:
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
    _check_depth(depth)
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
    _check_depth(depth)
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


def from_text(lines: list[tuple[str, str]]) -> Export:
    """Read `++ Force (Team) ++` and `+ Category +` headings, `Unit [7pts]: gear, gear`, and children after a dot."""
    if sum(1 + line.count(",") + line.count("(") for _, line in lines) > MOST_SELECTIONS:
        raise UnreadableError(f"The roster has more than {MOST_SELECTIONS:,} selections.")
    export = Export()
    for where, raw in lines:
        if len(raw) > LONGEST_LINE:
            raise UnreadableError(f"{where} has more than {LONGEST_LINE:,} characters.")
        line = " ".join(_COSTS_AND_BOLD.sub("", raw).split())
        heading = _HEADING.fullmatch(line)
        if heading:
            _read_heading(export, heading[2], whole=len(heading[1]) == 3)
        elif line and not _IGNORED_LINE.match(line):
            _read_selection_line(export, line, where)
    return export


def _read_selection_line(export: Export, line: str, where: str) -> None:
    """Add a unit, or add to the last unit if the line starts with a dot or a bullet."""
    text = _BULLETS.sub("", line)
    if text != line and export.selections:
        export.selections[-1].children += _text_selections(text.replace(":", ","), where)
        return
    unit, _, gear = text.partition(":")
    name, number = without_count(unit.strip())
    export.selections.append(Selection(name, where, number=number, children=_text_selections(gear, where)))


def _read_heading(export: Export, heading: str, whole: bool) -> None:
    """Note the name and game from the whole roster's heading, or the team from a force's."""
    name, bracket, inside = heading.partition(" (")
    inside = inside.strip().removesuffix(")")
    if whole:
        export.name = name
        export.game = inside
    elif not name.lower().startswith("total"):
        export.teams.append(("", inside if bracket else name))


def _text_selections(text: str, where: str) -> list[Selection]:
    selections = []
    for piece in re.split(r"[,()]", text):
        part = piece.strip()
        if part:
            name, count = without_count(part)
            selections.append(Selection(name, where, number=None if name == part else count))
    return selections
