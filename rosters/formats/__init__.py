"""Rosters as files and text, in and out. A format is told by its content, never by a file's name."""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field

from rosters.formats import archive, json_file, typed, unsupported
from rosters.formats.battlescribe import foreign_roster, from_json, from_text, from_xml, reads_text
from rosters.formats.placing import Reading
from rules.engine.catalogue import Catalogue
from rules.engine.names import did_you_mean
from rules.engine.roster import LONGEST_NAME, Roster
from rules.engine.roster_file import UnreadableError, read_roster
from rules.text import NotTextError, decode, tidy

LARGEST_FILE = archive.LARGEST_FILE
MOST_QUESTIONS = 500  # each is a field of the preview, and Django takes 1,000
MOST_UNREADABLE = 20

_FENCE = re.compile(r"\A\s*(`{3,}|~{3,}|\[code\])(?:[\w-]*[ \t]*\n)?", re.IGNORECASE)


@dataclass
class Contents:
    """The rosters in a file or paste, and the name of each file of an archive that cannot be read, with the reason."""

    readings: list[Reading]
    unreadable: list[tuple[str, str]] = field(default_factory=list)


def find_list(catalogue: Catalogue, name: str) -> str:
    """Return the key of the list on offer that has this key or name, or refuse it. A blank chooses no list."""
    if not name or catalogue.on_offer(name):
        return name
    name = name[:LONGEST_NAME]
    for entry in catalogue.named(catalogue.entries.lists, name):
        if catalogue.on_offer(entry.key):
            return entry.key
    hint = did_you_mean(name, (army.name for army in catalogue.armies))
    raise UnreadableError(f'There is no list called "{name}" to choose.{hint}')


def read(catalogue: Catalogue, data: bytes, list_key: str = "") -> Roster:
    """Return the file's one roster. Refuse it if anything is unplaced, since a script cannot be asked."""
    roster, _ = read_one(catalogue, data, list_key)
    return roster


def read_one(catalogue: Catalogue, data: bytes, list_key: str = "") -> tuple[Roster, Reading]:
    """Return the roster as `read` does, and also its reading, which says what was left out."""
    files = _files_in(data)
    if len(files) > 1:
        raise UnreadableError(f"This archive holds {len(files)} rosters. Unzip it, or import it on the site.")
    (reading,) = _Reader(catalogue, {}, find_list(catalogue, list_key), ()).read_files(files).readings
    if reading.roster is None or reading.unplaced:
        reasons = [str(unplaced) for unplaced in reading.unplaced[:5]]
        if len(reading.unplaced) > 5:
            reasons.append(f"And {len(reading.unplaced) - 5} more.")
        raise UnreadableError(" ".join(reasons))
    return reading.roster, reading


def read_all(
    catalogue: Catalogue, data: bytes | str, answers: Mapping[str, str] | None = None, list_key: str = ""
) -> list[Reading]:
    """Read every roster in a file or paste, or refuse them all. The arguments are those of `read_contents`."""
    contents = read_contents(catalogue, data, answers, list_key)
    if contents.unreadable:
        raise _refusal_of_archive(contents)
    return contents.readings


def read_contents(
    catalogue: Catalogue,
    data: bytes | str,
    answers: Mapping[str, str] | None = None,
    list_key: str = "",
    hidden_lists: Container[str] = (),
) -> Contents:
    """Read the rosters in a file or paste, passing over an archive's unreadable files unless there are no others.

    `answers` settles what was left unplaced, by `Unplaced.id`. `list_key` is the list of any roster that names none.
    `hidden_lists` are the keys of those hidden lists that a roster file may name.
    """
    files = _files_in(data)
    return _Reader(catalogue, answers or {}, find_list(catalogue, list_key), hidden_lists).read_files(files)


def _files_in(data: bytes | str) -> Sequence[tuple[str, bytes | str]]:
    """Return the name and content of each file of an archive, or else the data itself as one with no name."""
    if len(data) > LARGEST_FILE:
        raise UnreadableError("The file is larger than 5 MB.")
    if isinstance(data, str) or not archive.is_archive(data):
        return [("", data)]
    return archive.unpack(data)


def _must_be_within_limits(contents: Contents) -> None:
    """Refuse what has been read so far if too much is at fault. Unknown names are slow to look for."""
    if len(contents.unreadable) > MOST_UNREADABLE:
        first = _refusal_of_archive(contents)
        raise UnreadableError(f"More than {MOST_UNREADABLE} of the archive's files cannot be read. {first}")
    if sum(len(reading.unplaced) + len(reading.answered) for reading in contents.readings) > MOST_QUESTIONS:
        raise UnreadableError(f"More than {MOST_QUESTIONS} things fit nothing in the books. Import fewer at once.")


def _refusal_of_archive(contents: Contents) -> UnreadableError:
    name, reason = contents.unreadable[0]
    return UnreadableError(f"{name}, in the archive: {reason}")


@dataclass(frozen=True)
class _Reader:
    """Reads each file of one import, with the choices that hold for them all."""

    catalogue: Catalogue
    answers: Mapping[str, str]
    list_key: str
    hidden_lists: Container[str]

    def read_files(self, files: Sequence[tuple[str, bytes | str]]) -> Contents:
        """Read each file, passing over the unreadable ones unless there are no others."""
        contents = Contents([])
        if len(files) == 1:  # such as a paste, or a .rosz, which nobody thinks of as an archive
            _, content = files[0]
            contents.readings.append(self.read(content))
            _must_be_within_limits(contents)
            return contents
        for number, (name, content) in enumerate(files):
            try:
                contents.readings.append(self.read(content, f"{number}-"))
            except UnreadableError as error:
                contents.unreadable.append((name[:LONGEST_NAME], str(error)))
            _must_be_within_limits(contents)
        if not contents.readings:
            raise _refusal_of_archive(contents)
        return contents

    def read(self, data: bytes | str, prefix: str = "") -> Reading:
        """Read one roster. `prefix` keeps its questions' ids apart from other rosters'."""
        try:
            text = _without_fence(tidy(data) if isinstance(data, str) else decode(data))
        except NotTextError as error:
            raise UnreadableError(str(error)) from None
        if not text.strip():
            raise UnreadableError("The file is empty.")
        reading = self._by_format(text, prefix)
        if self.list_key and reading.roster and reading.roster.army_list != self.list_key:
            own = self.catalogue.army(reading.roster.army_list).name
            chosen = self.catalogue.army(self.list_key).name
            reading.remarks.insert(0, f"You chose {chosen}, but this roster names its own list, and keeps it: {own}.")
        return reading

    def _by_format(self, text: str, prefix: str) -> Reading:
        unsupported.refuse_web_page(text)
        if json_file.is_json(text):
            parsed = json_file.parse(text)
            if not (isinstance(parsed, dict) and isinstance(parsed.get("roster"), dict) and "members" not in parsed):
                return self._roster_file(parsed)
            export = from_json(parsed["roster"])
        elif text.lstrip().startswith("<"):
            export = from_xml(text)
        elif reads_text(self.catalogue, text, self.list_key):
            export = from_text(typed.lines_of(text))
        else:
            return typed.read(self.catalogue, text, self.answers, prefix, self.list_key)
        return foreign_roster(self.catalogue, export, self.answers, prefix, self.list_key)

    def _roster_file(self, parsed: object) -> Reading:
        unsupported.refuse_other_builders(parsed)
        if self.list_key and isinstance(parsed, dict):
            parsed.setdefault("list", self.catalogue.army(self.list_key).name)
        return Reading("a roster file", read_roster(self.catalogue, parsed, self.hidden_lists))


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
