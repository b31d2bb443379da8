"""What every edit shares: the base classes, their errors, and reading one from a form's fields."""

import re
import secrets
from collections.abc import Callable, Mapping
from typing import Annotated, Any, ClassVar, Literal, TypeVar
from urllib.parse import quote_plus

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from rules.engine.army import ArmyList
from rules.engine.errors import RefusedError, reason
from rules.engine.roster import TEAM, Member, Roster
from rules.web.stale import StaleFormError

T = TypeVar("T")
_NEEDS_NO_QUOTING = re.compile(r"[a-z0-9.-]*")
Step = Annotated[Literal[-1, 1], BeforeValidator(lambda step: {"1": 1, "-1": -1}.get(step, step))]

# What the page calls a field, where that is not its name.
LABELS = {
    "by": "A step",
    "count": "A member's size",
    "limit": "The points limit",
    "members": "A roster",
    "items": "A member's wargear",
    "skills": "A member's list of skills",
    "powers": "A member's list of powers",
    "injuries": "A member's list of injuries",
    "write_ins": "A member's list of write-ins",
    "text": "The description",
    "points": "The cost",
    "profile": "A change to a statistic",
}


class EditError(RefusedError):
    """The edit makes no sense, and nothing has changed. An edit that only breaks a game rule is not refused."""


class StaleEditError(EditError, StaleFormError):
    """What the edit was aimed at has changed or gone, perhaps in another tab."""


def refusal(error: ValidationError) -> EditError:
    """Return pydantic's first finding as an error in the page's words."""
    first = error.errors()[0]
    field = str(first["loc"][0]) if first["loc"] else "edit"
    label = LABELS.get(field, f"The {field}")
    return EditError(f"{label} {reason(first)}.")


def _quoted(value: str) -> str:
    """Quote a value for a query string. Most are keys and ids, which need none, and a panel has hundreds."""
    return value if _NEEDS_NO_QUOTING.fullmatch(value) else quote_plus(value)


class Edit(BaseModel):
    model_config = ConfigDict(frozen=True)
    op: ClassVar[str]

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        if hasattr(cls, "op"):
            _KINDS[cls.op] = cls

    def applied_to(self, roster: Roster, army: ArmyList) -> Roster:
        """Return the edited roster, or raise `EditError`. Call this, and override `apply`."""
        try:
            return self.apply(roster, army)
        except ValidationError as error:
            raise refusal(error) from None

    def apply(self, roster: Roster, army: ArmyList) -> Roster:
        raise NotImplementedError

    @property
    def encoded(self) -> str:
        """The edit as a query string, for a button's value."""
        query = f"op={self.op}"
        for name, value in self.model_dump(exclude_defaults=True).items():
            query += f"&{name}={_quoted(str(value))}"
        return query


_KINDS: dict[str, type[Edit]] = {}


def parse(fields: Mapping[str, Any]) -> Edit:
    """Return the edit that a form's fields describe."""
    kind = _KINDS.get(fields.get("op", ""))
    if kind is None:
        raise EditError("That is not an edit that this page can make. Reload it and try again.")
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        raise refusal(error) from None


class MemberEdit(Edit):
    member: str
    reaches_team: ClassVar[bool] = False  # whether it may also change the team's own equipment

    def apply(self, roster: Roster, army: ArmyList) -> Roster:
        target = self.target(roster)
        result = self.change(target, army)
        members = result if isinstance(result, list) else [result]
        if target.id == TEAM:
            return roster.but(equipment=members[0].items)
        index = [member.id for member in roster.members].index(target.id)
        return roster.but(members=(*roster.members[:index], *members, *roster.members[index + 1 :]))

    def target(self, roster: Roster) -> Member:
        """Return the member to change, or refuse if it has gone."""
        target = roster.member(self.member)
        if target is None or (target.id == TEAM and not self.reaches_team):
            raise StaleEditError("That member has been removed, perhaps in another tab. The sheet is now up to date.")
        return target

    def change(self, member: Member, army: ArmyList) -> Member | list[Member]:
        """Return the member, or the members, to put in this one's place."""
        raise NotImplementedError


def new_member_id() -> str:
    return secrets.token_hex(4)


def known(table: Mapping[str, T], key: str, what: str) -> T:
    """Return the table's entry for the key, or refuse the edit."""
    if key not in table:
        raise EditError(f"No book has that {what}. Reload the page and try again.")
    return table[key]


def without(entries: tuple[T, ...], matches: Callable[[T], bool], what: str) -> tuple[T, ...]:
    """Return the entries without the last one that matches, or refuse if none does."""
    for index in reversed(range(len(entries))):
        if matches(entries[index]):
            return entries[:index] + entries[index + 1 :]
    raise StaleEditError(f"That {what} has already been removed. The sheet is now up to date.")


def unless_overtaken(current: str, was: str | None, typed: str, what: str) -> str:
    """Return the typed text, or refuse it if the text that it replaces (`was`) has changed since."""
    if was is not None and current.split() not in (was.split(), typed.split()):
        raise StaleEditError(
            f"The {what} changed in another tab, so yours was not saved. You had typed: {typed or 'nothing'}"
        )
    return typed
