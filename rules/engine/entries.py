"""What the books say, as flat records. The fixtures and the database both reduce to these."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import Field, model_validator

from rules.engine.book import BookEntry as BookEntry
from rules.engine.book import ItemClass as ItemClass
from rules.engine.book import Stat as Stat
from rules.engine.book import Words as Words
from rules.engine.fields import (
    Frozen,
    ItemKey,
    ItemKeys,
    ListKey,
    ListKeys,
    MaybeListKey,
    MaybeModelKey,
    ModelKey,
    ModelKeys,
    Name,
    Origin,
    Ref,
    Role,
    StatValue,
    Tag,
    Whole,
)
from rules.engine.kinds import Rule
from rules.engine.rolling import Dice, Purpose, RollResult, result_faults
from rules.engine.wording import listed

MOST_LOADOUTS = 200
LAST_POSITION = 100_000  # of an entry that an admin adds

Key = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9.-]*$", max_length=200)]
Section = Literal["special", "faction", "strategy-ploy", "firefight-ploy", "glossary", "scenario", "ruling"]


class Entry(Frozen):
    key: Key
    book: str
    position: Whole = 0
    retired: bool = False


class NamedEntry(Entry):
    name: Name
    aliases: tuple[Name, ...] = ()
    text: str = ""


class PricedEntry(Entry):
    points: Whole | None = None
    origin: Origin | None = None
    source: str = ""

    @model_validator(mode="after")
    def _a_price_has_an_origin(self) -> Self:
        if self.points is not None and self.origin is None:
            raise ValueError("a price needs an origin: book, codex or house")
        return self


class Effects(Frozen):
    add: dict[str, int] = {}
    best: dict[str, StatValue] = {}
    match: dict[str, str] = {}


class ItemEntry(NamedEntry):
    item_class: Tag
    tags: tuple[Tag, ...] = ()
    effects: Effects | None = None
    grants: ItemKeys = ()
    names: str = ""
    mends: str = ""
    companion: MaybeModelKey = None
    repeatable: bool = False
    weight: Whole = 1
    origin: Origin = "book"


class WeaponEntry(Entry):
    item: ItemKey
    mode: str = ""
    item_class: str = ""  # where it differs from the item's, as for a weapon that both shoots and fights
    bearer: MaybeModelKey = None
    stats: dict[str, str | int]
    rules: tuple[Name, ...] = ()
    origin: Origin
    source: str = ""
    doubt: str = ""  # why its figures are uncertain


class ModelEntry(NamedEntry, PricedEntry):
    role: Literal["trooper", "leader", "character"] = "trooper"
    profile: dict[str, StatValue]
    profile_origin: Origin | None = None
    doubts: dict[str, str] = {}  # why a figure is uncertain, by statistic
    kit: ItemKeys = ()
    loadouts: Annotated[tuple[tuple[str, ...], ...], Field(max_length=MOST_LOADOUTS), Ref(("items",))] = ()
    tags: tuple[Tag, ...] = ()
    upgradable: bool = False
    becomes: MaybeModelKey = None
    size: Whole = 1
    weight: Whole = 1
    half: bool = False  # it takes half a selection, in place of its weight
    keywords: tuple[Name, ...] = ()
    base: str = ""
    # These let a supplement add to lists and armouries that it cannot change.
    joins: ListKeys = ()
    buys_from: Annotated[tuple[str, ...], Ref(("armouries",))] = ()

    @model_validator(mode="after")
    def _a_profile_has_an_origin(self) -> Self:
        if self.profile and self.profile_origin is None:
            raise ValueError("a profile needs a profile_origin: book, codex or house")
        return self


class ArmouryEntry(NamedEntry):
    access: Literal["armoury", "options", "team"]
    buyers: ModelKeys = ()
    lists: ListKeys = ()

    @property
    def title(self) -> str:
        return f"{self.name} armoury" if self.access == "armoury" else self.name


class OfferEntry(PricedEntry):
    armoury: Annotated[str, Ref(("armouries",))]
    item: ItemKey
    buyers: ModelKeys = ()
    item_class: str = ""
    tags: tuple[Tag, ...] = ()


class SkillTableEntry(NamedEntry):
    origin: Origin


class SkillRowEntry(NamedEntry):
    table: Annotated[str, Ref(("skill_tables",))]
    caps: tuple[Whole | Literal["A"], ...]
    models: ModelKeys = ()


class SkillEntry(NamedEntry):
    category: str = ""
    origin: Origin = "book"


class PowerEntry(NamedEntry):
    discipline: Name
    difficulty: Whole
    phase: Name
    tags: tuple[Tag, ...] = ()


class RollTableEntry(NamedEntry):
    """A table that is rolled on after a battle."""

    purpose: Purpose
    dice: Dice
    role: tuple[Role, ...] = ()  # who rolls on it; empty is everyone
    after: tuple[Literal["win", "draw", "loss"], ...] = ()  # empty is any battle
    results: Annotated[tuple[RollResult, ...], Field(max_length=36)]
    origin: Origin

    @model_validator(mode="after")
    def _covers_each_roll_once(self) -> Self:
        faults = list(result_faults(self.dice, self.purpose, self.results))
        if faults:
            raise ValueError(" ".join(faults).removesuffix("."))
        if self.role and self.purpose == "earnings":
            raise ValueError("an earnings table is for the whole roster, so it has no role")
        return self

    def is_for(self, purpose: Purpose, role: Role, result: str) -> bool:
        """Tell whether a member in this role rolls on it, after a battle with this result."""
        if self.purpose != purpose or (self.role and role not in self.role):
            return False
        return not self.after or result in self.after

    @property
    def rolled_by(self) -> str:
        """In words, who rolls on it and when, or "" if it is for everyone after any battle."""
        roles = {"leader": "Leaders", "upgraded": "Upgraded models", "pack": "Packs"}
        who = f"for {listed(roles.get(role, role) for role in self.role)}" if self.role else ""
        when = f"after a {listed(self.after, 'or')}" if self.after else ""
        return f"{who} {when}".strip()

    def result_of(self, total: int) -> RollResult:
        return next(result for result in self.results if result.low <= total <= result.high)


class RuleTextEntry(NamedEntry):
    section: Section
    origin: Origin = "book"
    about: Annotated[tuple[str, ...], Ref(("models", "items", "skills"), tags=True)] = ()
    joins: ListKeys = ()

    @property
    def heading(self) -> str:
        title = self.section.replace("-", " ").capitalize()
        return f"{title}s" if self.section.endswith("ploy") else f"{title} rules"


class ListEntry(NamedEntry):
    extends: MaybeListKey = None
    hidden: bool = False
    group: str = ""
    models: ModelKeys = ()
    rules: Annotated[tuple[str, ...], Ref(("rules",))] = ()
    disciplines: tuple[Name, ...] = ()
    sample: dict[str, Any] | None = None


class ListPriceEntry(PricedEntry):
    army_list: ListKey
    model: ModelKey


class LimitEntry(Entry):
    """A rule and its figures, for a book or one list. One with no rule changes the figures that it inherits."""

    army_list: MaybeListKey = None
    slug: Tag
    min: Whole | None = None
    max: Whole | None = None
    lifted: bool = False
    origin: Origin
    rule: Rule | None = None


@dataclass
class Entries:
    """Every table, by key. A table comes after those that it cannot exist without."""

    books: dict[str, BookEntry] = field(default_factory=dict)
    models: dict[str, ModelEntry] = field(default_factory=dict)
    items: dict[str, ItemEntry] = field(default_factory=dict)
    weapons: dict[str, WeaponEntry] = field(default_factory=dict)
    rules: dict[str, RuleTextEntry] = field(default_factory=dict)
    lists: dict[str, ListEntry] = field(default_factory=dict)
    list_prices: dict[str, ListPriceEntry] = field(default_factory=dict)
    limits: dict[str, LimitEntry] = field(default_factory=dict)
    armouries: dict[str, ArmouryEntry] = field(default_factory=dict)
    offers: dict[str, OfferEntry] = field(default_factory=dict)
    skill_tables: dict[str, SkillTableEntry] = field(default_factory=dict)
    skill_rows: dict[str, SkillRowEntry] = field(default_factory=dict)
    skills: dict[str, SkillEntry] = field(default_factory=dict)
    powers: dict[str, PowerEntry] = field(default_factory=dict)
    roll_tables: dict[str, RollTableEntry] = field(default_factory=dict)

    def table(self, name: str) -> dict[str, Any]:
        table: dict[str, Any] = getattr(self, name)
        return table

    def has_key(self, key: str) -> bool:
        return any(key in self.table(name) for name in ENTRY_TYPES)

    def books_touched(self) -> set[str]:
        """Return the keys of the books that any of these entries belongs to."""
        books = set(self.books)
        for name in ENTRY_TYPES.keys() - {"books"}:
            books.update(entry.book for entry in self.table(name).values())
        return books

    def overlaid(self, changes: "Entries") -> "Entries":
        """Return a copy in which the changes are added, each in place of any entry with its key."""
        return Entries(**{name: self.table(name) | changes.table(name) for name in ENTRY_TYPES})


ENTRY_TYPES: dict[str, type[Frozen]] = {table.name: table.type.__args__[1] for table in fields(Entries)}  # type: ignore[union-attr]

E = TypeVar("E", bound=Entry)


def current(table: Mapping[str, E], book: str | None = None) -> list[E]:
    """Return a table's entries that are not retired, in their books' order. With `book`, only that book's."""
    entries = (entry for entry in table.values() if not entry.retired and book in (None, entry.book))
    return sorted(entries, key=lambda entry: (entry.position, entry.key))
