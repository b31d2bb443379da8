"""A roster: a player's choices by catalogue key, with no catalogue prices and no totals."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field

from rules.engine.directions import without_overrides
from rules.engine.fields import MOST_POINTS, Frozen
from rules.engine.fingerprints import fingerprint

MOST_MEMBERS = 100
MOST_RESERVES = 30
MOST_MODELS = 100
MOST_ENTRIES = 100
LONGEST_NAME = 100
LONGEST_NOTE = 5000
TEAM = "team"  # stands in for a member's id where the roster itself holds equipment


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("text cannot hold a NUL character")
    return text


def _without_overrides(text: str) -> str:
    """Drop direction overrides, unless that leaves nothing: a stored roster with such a name must still open."""
    plain = without_overrides(text)
    return plain if plain.strip() else text


def _one_line(text: str) -> str:
    if text.isascii() and text.isprintable():  # the usual case, which the picker meets for every offer
        return " ".join(text.split())
    return " ".join(_without_overrides(_storable(text)).split())


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("cannot be blank")
    return text


Label = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(_one_line)]
Title = Annotated[Label, AfterValidator(_not_blank)]
Note = Annotated[str, Field(max_length=LONGEST_NOTE), AfterValidator(_storable)]
Count = Annotated[int, Field(ge=1, le=MOST_MODELS)]
Amount = Annotated[int, Field(ge=0, le=MOST_POINTS)]
Change = Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS)]
FEW = Field(max_length=MOST_ENTRIES)


class Choice(Frozen):
    item: str
    on: Annotated[str, AfterValidator(_one_line)] = ""  # an item's key, or a write-in's name


class Skill(Frozen):
    category: Title
    name: Title


class WriteIn(Frozen):
    """An item that the player describes, because the catalogue lacks it."""

    name: Title
    points: Amount = 0
    text: Note = ""
    profile: dict[str, Change] = {}


class Member(Frozen):
    id: str
    model: str
    name: Label = ""
    count: Count = 1
    upgraded: bool = False
    items: Annotated[tuple[Choice, ...], FEW] = ()
    skills: Annotated[tuple[Skill, ...], FEW] = ()
    powers: Annotated[tuple[str, ...], FEW] = ()
    injuries: Annotated[tuple[Title, ...], FEW] = ()
    write_ins: Annotated[tuple[WriteIn, ...], FEW] = ()
    raises: dict[str, Amount] = {}
    level: Change = 0
    command: str = ""
    notes: Note = ""
    parent: str = ""  # the Pack that it was split from
    pack: str = ""  # the Pack that it counts with while it is injured
    spared: bool = False  # whether it may stay although losses in battle have lowered its cap on Packs

    def but(self, **changes: object) -> Self:
        return self.model_validate({**self.__dict__, **changes})


class Roster(Frozen):
    format: Literal[1] = 1
    army_list: str
    name: Label = ""
    limit: Amount | None = None
    members: Annotated[tuple[Member, ...], Field(max_length=MOST_MEMBERS)] = ()
    equipment: Annotated[tuple[Choice, ...], FEW] = ()
    reserves: Annotated[tuple[Member, ...], Field(max_length=MOST_RESERVES)] = ()  # outside the total and every limit

    def but(self, **changes: object) -> Self:
        return self.model_validate({**self.__dict__, **changes})

    def as_document(self) -> dict[str, Any]:
        return {"format": self.format, **self.model_dump(mode="json", exclude_defaults=True)}

    @property
    def digest(self) -> str:
        """The mark that a page sends back, to show which roster it was drawn from."""
        return fingerprint(self.as_document())

    def member(self, member_id: str) -> Member | None:
        if member_id == TEAM:
            return Member(id=TEAM, model=TEAM, items=self.equipment)
        for member in self.members:
            if member.id == member_id:
                return member
        return None
