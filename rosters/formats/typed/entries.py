"""What the lines about one model type say, before it is settled how many there are and who carries what."""

from dataclasses import dataclass, field

from rosters.formats.placing import FileData
from rules.engine.datasheet import Datasheet
from rules.engine.entries import ItemEntry

THE_REST = -1  # a group's count: whoever is in no other


@dataclass
class Gear:
    """One mention of an item."""

    item: ItemEntry
    on: str = ""
    count: int | None = None
    is_kit: bool = False  # so nothing is bought
    count_follows: bool = False  # as in "bolter x5", where it may count the models
    article: bool = False  # as in "a flamer"
    singular: bool = False
    for_each: bool = False  # the line says so
    after_group: "Group | None" = None  # that it follows, after a comma, and so may belong to
    is_implied: bool = False  # by the model's nickname, and not written

    @property
    def data(self) -> FileData:
        return {"item": self.item.name, "on": self.on}


@dataclass
class Group:
    """Some of an entry's models, as in "2 with flamers"."""

    count: int
    gear: list[Gear] = field(default_factory=list)
    is_added: bool = False  # it follows "and" or "+", so it may not be among the entry's count


@dataclass
class Entry:
    where: str
    text: str
    depth: int
    datasheet: Datasheet
    fields: FileData = field(default_factory=dict)  # of the roster file's member, but for its count and items
    count: int | None = None
    counts_squads: bool = False  # as in "2 squads of Marines", so the count is not of models
    plural: bool = False
    gear: list[Gear] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    price: int | None = None
    price_is_for_each: bool = False
    figures: list[int] = field(default_factory=list)  # bare numbers, each a count or a price
    numeral: int | None = None  # that it starts with, which may only be its place in a numbered list
    suffix: int | None = None  # straight after its model type, as in "Marine 2", which may only number the model
    below: list["Entry"] = field(default_factory=list)  # that it may be the heading of

    @property
    def may_be_several(self) -> bool:
        return self.datasheet.model.role == "trooper" and not self.fields.get("upgraded")
