"""Rosters as files and text, in and out. A format is told by its content, never by a file's name."""

import re
from collections.abc import Mapping

from rosters.formats import archive, json_file, typed
from rosters.formats.battlescribe import foreign_roster, from_json, from_text, from_xml
from rosters.formats.placing import Reading
from rules.engine.catalogue import Catalogue
from rules.engine.roster import Roster
from rules.engine.roster_file import UnreadableError, read_roster
from rules.text import NotTextError, decode, tidy

LARGEST_FILE = 5 * 1024 * 1024

_JSON_START = re.compile(r"\{|\[\s*[\[\]{\"\d]")
_FENCE = re.compile(r"\A\s*(`{3,}|~{3,}|\[code\])(?:[\w-]*[ \t]*\n)?", re.IGNORECASE)


def read(catalogue: Catalogue, data: bytes) -> Roster:
    """Return the file's one roster. Refuse it if anything is unplaced, since a script cannot be asked."""
    reading, *others = read_all(catalogue, data)
    if others:
        raise UnreadableError(f"This archive holds {len(others) + 1} rosters. Unzip it, or import it on the site.")
    if reading.roster is None or reading.unplaced:
        reasons = [str(unplaced) for unplaced in reading.unplaced[:5]]
        if len(reading.unplaced) > 5:
            reasons.append(f"And {len(reading.unplaced) - 5} more.")
        raise UnreadableError(" ".join(reasons))
    return reading.roster


def read_all(catalogue: Catalogue, data: bytes | str, answers: Mapping[str, str] | None = None) -> list[Reading]:
    """Read every roster in a file or paste. `answers` settles what was left unplaced, by `Unplaced.id`."""
    if len(data) > LARGEST_FILE:
        raise UnreadableError("The file is larger than 5 MB.")
    answers = answers or {}
    if isinstance(data, str) or not archive.is_archive(data):
        return [_read_one(catalogue, data, answers, "")]
    files = archive.unpack(data)
    if len(files) == 1:  # such as a .rosz, which nobody thinks of as an archive
        _, content = files[0]
        return [_read_one(catalogue, content, answers, "")]
    readings = []
    for number, (name, content) in enumerate(files):
        try:
            readings.append(_read_one(catalogue, content, answers, f"{number}-"))
        except UnreadableError as error:
            raise UnreadableError(f"{name[:100]}, in the archive: {error}") from None
    return readings


def _read_one(catalogue: Catalogue, data: bytes | str, answers: Mapping[str, str], prefix: str) -> Reading:
    """Work out the format, and read one roster. `prefix` keeps its questions' ids apart from other rosters'."""
    try:
        text = _without_fence(tidy(data) if isinstance(data, str) else decode(data))
    except NotTextError as error:
        raise UnreadableError(str(error)) from None
    start = text.lstrip()[:200]
    if not start:
        raise UnreadableError("The file is empty.")
    if start.startswith("<"):
        return foreign_roster(catalogue, from_xml(text), answers, prefix)
    if _JSON_START.match(start):
        parsed = json_file.parse(text)
        if isinstance(parsed, dict) and isinstance(parsed.get("roster"), dict) and "members" not in parsed:
            return foreign_roster(catalogue, from_json(parsed["roster"]), answers, prefix)
        return Reading("a roster file", read_roster(catalogue, parsed))
    if _is_battlescribe_text(catalogue, text):
        return foreign_roster(catalogue, from_text(typed.lines_of(text)), answers, prefix)
    return typed.read(catalogue, text, answers, prefix)


def _is_battlescribe_text(catalogue: Catalogue, text: str) -> bool:
    """Return whether the text has BattleScribe's headings, such as `++ Force ++`."""
    headings = re.findall(r"\+ *$", text, re.MULTILINE)
    if len(headings) == 1 and typed.opens_with_a_list(catalogue, text):
        return False  # A person may type one such heading to name the list.
    return bool(re.search(r"^[# ]*\+\+", text, re.MULTILINE))


def _without_fence(text: str) -> str:
    """Remove the code fence or `[code]` tags that chats and forums put round a paste."""
    fence = _FENCE.match(text)
    if not fence:
        return text
    inside = text[fence.end() :].rstrip()
    closing = fence[1].lower().replace("[", "[/")
    if inside.lower().endswith(closing):
        inside = inside[: -len(closing)]
    return "\n" * fence[0].count("\n") + inside  # so that lines keep their numbers
