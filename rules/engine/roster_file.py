"""The roster file: a roster by names, as a person would type it, and how it resolves to one by keys."""

from collections.abc import Container, Mapping
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from rules.engine.army import ArmyList
from rules.engine.catalogue import Catalogue
from rules.engine.entries import NamedEntry
from rules.engine.errors import explain
from rules.engine.names import did_you_mean, fold
from rules.engine.roster import (
    FEW,
    MOST_ENTRIES,
    MOST_MEMBERS,
    MOST_RESERVES,
    TEAM,
    Amount,
    Change,
    Choice,
    Count,
    Label,
    Member,
    Note,
    Roster,
    Skill,
    Title,
    WriteIn,
)

FORMAT = 1
N = TypeVar("N", bound=NamedEntry)


class UnreadableError(Exception):
    """The input cannot be read as a roster. Breaking a game's rule never raises this."""


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class FileItem(Strict):
    item: Title
    on: Label | None = None


class FileSkill(Strict):
    category: Title
    name: Title


class FileWriteIn(Strict):
    name: Title
    points: Amount = 0
    text: Note = ""
    profile: Annotated[dict[Title, Change], FEW] = {}


class FileLoss(Strict):
    """What one of a member's injuries takes from its statistics."""

    injury: Title
    profile: Annotated[dict[Title, Change], FEW]


def _as_object(item: object) -> object:
    if not isinstance(item, str | dict):
        raise ValueError('must be a name, or an object with "item" and "on"')
    return {"item": item} if isinstance(item, str) else item


FileItems = Annotated[list[Annotated[FileItem, BeforeValidator(_as_object)]], FEW]


class FileMember(Strict):
    model: Title
    name: Label = ""
    count: Count = 1
    upgraded: bool = False
    items: FileItems = []
    skills: Annotated[list[FileSkill], FEW] = []
    powers: Annotated[list[Title], FEW] = []
    injuries: Annotated[list[Title], FEW] = []
    lowered: Annotated[list[FileLoss], FEW] = []
    write_ins: Annotated[list[FileWriteIn], FEW] = []
    raises: Annotated[dict[Title, Amount], FEW] = {}
    level: Change = 0
    command: Literal["general", "subcommander"] | None = None
    notes: Note = ""
    pack: Annotated[int, Field(ge=1, le=MOST_MEMBERS)] | None = None  # the same for all parts of a split Pack
    spared: bool = False


class RosterFile(Strict):
    format: Annotated[int, Field(ge=1)] = FORMAT
    name: Label = ""
    army_list: Title = Field(alias="list")
    limit: Amount | None = None
    equipment: FileItems = []
    # Stopping at the first faulty member keeps a file of nothing but faults cheap to refuse.
    members: list[FileMember] = Field(max_length=MOST_MEMBERS, fail_fast=True)
    reserves: Annotated[list[FileMember], Field(max_length=MOST_RESERVES, fail_fast=True)] = []


def read_roster(catalogue: Catalogue, data: object, hidden_lists: Container[str] = ()) -> Roster:
    """Return the roster that parsed JSON describes, or raise `UnreadableError`.

    A hidden list may be unreleased, so it counts as unknown unless its key is among `hidden_lists`.
    """
    file = _validated(data)
    lists = catalogue.entries.lists
    for entry in sorted(catalogue.named(lists, file.army_list), key=lambda entry: entry.hidden):
        if not entry.hidden or entry.key in hidden_lists:
            return _Resolver(catalogue.army(entry.key)).roster(file)
    hint = did_you_mean(file.army_list, (army.name for army in catalogue.armies))
    raise UnreadableError(f'list: no book has a list called "{file.army_list}".{hint}')


def sample_roster(army: ArmyList) -> Roster | None:
    sample: dict[str, Any] | None = army.entry.sample
    return _Resolver(army).roster(_validated({**sample, "list": army.name})) if sample else None


def _validated(data: object) -> RosterFile:
    if not isinstance(data, dict):
        raise UnreadableError('A roster file is one JSON object, with a "list" and "members".')
    version = data.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise UnreadableError(f"format: this file is newer than format {FORMAT}, which is read here. Update Skirmish.")
    try:
        return RosterFile.model_validate(data)
    except ValidationError as error:
        raise UnreadableError(explain(error)) from None


def _in_their_packs(members: list[Member], numbers: list[int | None]) -> tuple[Member, ...]:
    """Return the members, with the injured ones counting with the first sound member of the same `pack` number."""
    numbered = list(zip(members, numbers, strict=True))
    originals: dict[tuple[int | None, str], str] = {}
    for member, number in sorted(numbered, key=lambda pair: bool(pair[0].injuries)):
        originals.setdefault((number, member.model), member.id)
    placed = []
    for member, number in numbered:
        placed.append(member.but(pack=originals[number, member.model]) if number and member.injuries else member)
    return tuple(placed)


class _Resolver:
    def __init__(self, army: ArmyList) -> None:
        self.army = army
        self.entries = army.catalogue.entries

    def roster(self, file: RosterFile) -> Roster:
        everyone: list[Member] = []
        for field, listed in (("members", file.members), ("reserves", file.reserves)):
            for index, member in enumerate(listed):
                everyone.append(self._member(member, f"m{len(everyone) + 1}", f"{field}[{index}]"))
        placed = _in_their_packs(everyone, [member.pack for member in file.members + file.reserves])
        return Roster(
            army_list=self.army.key,
            name=file.name,
            limit=file.limit,
            members=placed[: len(file.members)],
            reserves=placed[len(file.members) :],
            equipment=self._choices(TEAM, file.equipment, "equipment", ()),
        )

    def _member(self, member: FileMember, member_id: str, where: str) -> Member:
        model = self._find(self.entries.models, member.model, f"{where}.model", "a model")
        if member.count > 1 and (member.upgraded or model.role != "trooper"):
            single = "an Upgraded model" if member.upgraded else f"a {model.role.replace('leader', 'Leader')}"
            raise UnreadableError(f"{where}.count: {model.name} is {single}, so its count must be 1.")
        write_ins = tuple(self._write_in(write_in, f"{where}.write_ins") for write_in in member.write_ins)
        return Member(
            id=member_id,
            model=model.key,
            name=member.name,
            count=member.count,
            upgraded=member.upgraded,
            items=self._choices(model.key, member.items, f"{where}.items", write_ins),
            skills=tuple(Skill(category=skill.category, name=skill.name) for skill in member.skills),
            powers=tuple(self._power_key(name, f"{where}.powers") for name in member.powers),
            injuries=tuple(member.injuries),
            write_ins=self._with_scars(member, write_ins, f"{where}.lowered"),
            raises=self._stats(member.raises, f"{where}.raises"),
            level=member.level,
            command=member.command or "",
            notes=member.notes,
            spared=member.spared,
        )

    def _with_scars(self, member: FileMember, write_ins: tuple[WriteIn, ...], where: str) -> tuple[WriteIn, ...]:
        scars = []
        for loss in member.lowered:
            if loss.injury not in member.injuries:
                raise UnreadableError(f'{where}: "{loss.injury}" is not among this member\'s injuries.')
            profile = self._stats(loss.profile, where)
            if max(profile.values(), default=0) >= 0:
                raise UnreadableError(f'{where}: "{loss.injury}" must lower a statistic, and raise none.')
            scars.append(WriteIn(name=loss.injury, profile=profile))
        if len(scars) + len(write_ins) > MOST_ENTRIES:
            raise UnreadableError(f"{where}: these and the write-ins may number {MOST_ENTRIES} at most.")
        return (*scars, *write_ins)

    def _choices(
        self, holder: str, items: list[FileItem], where: str, write_ins: tuple[WriteIn, ...]
    ) -> tuple[Choice, ...]:
        choices = []
        for item in items:
            key = self._held_key(holder, item.item, where)
            choice = Choice(item=key, on=self._target(item.on, where, write_ins) if item.on else "")
            # A weapon that both shoots and fights has two lines on its datacard, and people copy out both.
            if not (choice in choices and self.army.catalogue.has_two_uses(key)):
                choices.append(choice)
        return tuple(choices)

    def _held_key(self, holder: str, name: str, where: str) -> str:
        """Return the key of an item. Of several that share the name, prefer what the holder is offered or has."""
        namesakes = self.army.catalogue.index(self.entries.items).in_book(name, self.army.book.key)
        if len(namesakes) > 1:
            datasheet = self.army.datasheet(holder)
            for keys in (datasheet.offers, datasheet.model.kit):
                for item in namesakes:
                    if item.key in keys:
                        return item.key
        return self._item_key(name, where)

    def _target(self, name: str, where: str, write_ins: tuple[WriteIn, ...]) -> str:
        """Return what an item is put on: a write-in's name, or else an item's key."""
        for write_in in write_ins:
            if fold(write_in.name) == fold(name):
                return write_in.name
        return self._item_key(name, where)

    def _write_in(self, typed: FileWriteIn, where: str) -> WriteIn:
        return WriteIn(name=typed.name, points=typed.points, text=typed.text, profile=self._stats(typed.profile, where))

    def _item_key(self, name: str, where: str) -> str:
        return self._find(self.entries.items, name, where, "an item").key

    def _power_key(self, name: str, where: str) -> str:
        return self._find(self.entries.powers, name, where, "a power").key

    def _find(self, table: Mapping[str, N], name: str, where: str, kind: str) -> N:
        """Return the entry that the name best means, or refuse it with the nearest name."""
        index = self.army.catalogue.index(table)
        found = index.matches(name, self.army.book.key)
        if found:
            return found[0]
        hint = did_you_mean(name, index.names_in(self.army.book.key))
        if not hint:
            hint = did_you_mean(name, [entry.name for entry in table.values()])
        raise UnreadableError(f'{where}: no book has {kind} called "{name}".{hint}')

    def _stats(self, changes: Mapping[str, int], where: str) -> dict[str, int]:
        """Return the changes that are not zero, by each statistic's short name."""
        if not changes:
            return {}
        known = {}
        for book in (*self.army.catalogue.games, self.army.book):  # the list's own book last, so its spelling wins
            for stat in book.stats:
                known[fold(stat.title)] = stat.name
                known[fold(stat.name)] = stat.name
        stats: dict[str, int] = {}
        for name, change in changes.items():
            if fold(name) not in known:
                names = ", ".join(stat.name for stat in self.army.book.stats)
                raise UnreadableError(f'{where}: "{name}" is not a statistic. This book has {names}.')
            if known[fold(name)] in stats:
                raise UnreadableError(f"{where}: {known[fold(name)]} is given twice.")
            stats[known[fold(name)]] = change
        return {name: change for name, change in stats.items() if change}
