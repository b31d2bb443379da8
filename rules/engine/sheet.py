"""A judged roster. Every page, print and report renders one of these, and needs no catalogue to do it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from rules.engine.fields import Code, Feature, Origin, Role, Source
from rules.engine.roster import WriteIn

Kind = Literal["item", "skill", "power", "injury"]
State = Literal["", "not-offered", "unusable", "mended"]

# By what a game totals. For a book, or a frozen sheet, that lists no features of its own.
USUAL_FEATURES: dict[str, tuple[Feature, ...]] = {
    "points": ("points", "advances", "pool"),
    "selections": ("pasted-teams",),
    "levels": (),
}


@dataclass(slots=True)
class Problem:
    rule: str
    code: Code
    message: str
    member: str | None = None  # the member to show it on
    subject: str = ""  # tells apart several breaches of one rule
    excess: int = 1
    short: bool = False  # a count is under its minimum, not over its maximum

    @property
    def id(self) -> str:
        """The same for as long as the same thing is wrong, however the numbers move."""
        return f"{self.rule}:{self.subject}"

    @property
    def breach(self) -> tuple[str, bool]:
        """Its id and its side. Too few and too many share an id, but neither is a step towards mending the other."""
        return self.id, self.short


@dataclass(slots=True)
class Reminder:
    """A choice that the player has yet to record. It never makes a roster illegal."""

    message: str
    member: str | None = None  # None is the team


@dataclass(slots=True)
class Gauge:
    """A cap, and how much of it is used."""

    rule: str
    name: str
    count: int
    min: int | None
    max: int | None
    origin: Origin
    note: str = ""
    is_total: bool = False

    @property
    def broken(self) -> bool:
        return self.count < (self.min or 0) or (self.max is not None and self.count > self.max)


@dataclass(slots=True)
class Statistic:
    stat: str
    value: int | str | None
    shown: str
    why: str = ""  # how it came to differ from its model type's, or why it is in doubt


@dataclass(slots=True)
class Term:
    name: str
    text: str


@dataclass(slots=True)
class Weapon:
    name: str
    stats: tuple[str, ...]
    rules: tuple[Term, ...]
    origin: Origin
    item: str = ""  # its name without the mode
    mode: str = ""
    item_class: str = ""
    doubt: str = ""

    @property
    def is_melee(self) -> bool:
        """Whether it fights and does not shoot: its class is `melee`, or its first figure, the range, is "Melee"."""
        return self.item_class == "melee" or self.stats[:1] == ("Melee",)


@dataclass(slots=True)
class CardLine:
    """One thing that a member has."""

    key: str
    name: str
    kind: Kind
    source: Source
    group: str = ""
    text: str = ""
    points: int | None = None
    origin: Origin | None = None  # of its price
    weapons: tuple[Weapon, ...] = ()
    detail: str = ""
    on: str = ""  # as the roster has it: what an item is on, or a skill's name
    state: State = ""
    order: int = 0  # of its class in the book
    from_team: bool = False  # granted by the team's equipment, or a weapon that its rules give

    @property
    def chosen(self) -> bool:
        return self.source in ("bought", "recorded")


@dataclass(slots=True)
class Companion:
    name: str
    count: int
    figures: tuple[Statistic, ...]
    origin: Origin | None


@dataclass(slots=True)
class Card:
    id: str
    name: str
    own_name: str
    model: str
    model_name: str
    role: Role
    title: str
    count: int
    resizable: bool
    has_loadouts: bool
    each: int
    points: int
    model_points: int | None
    price_origin: Origin | None
    profile_origin: Origin | None
    figures: tuple[Statistic, ...]
    lines: tuple[CardLine, ...]
    companions: tuple[Companion, ...]
    write_ins: tuple[WriteIn, ...]
    level: int
    raises: dict[str, int]
    parent: str
    command: Term | None
    keywords: tuple[str, ...]
    base: str
    notes: str
    problems: tuple[Problem, ...]
    pack: str = ""
    spared: bool = False
    has_choices: bool = False
    reminders: tuple[str, ...] = ()
    half: bool = False  # each takes half a selection, which `each` and `points` leave out

    @property
    def cost(self) -> str:
        """Its points or selections as shown, such as "14" or "1½"."""
        if not self.half:
            return str(self.points)
        whole, odd = divmod(self.count, 2)
        return f"{whole or ''}½" if odd else str(whole)

    @property
    def profile(self) -> dict[str, int | str | None]:
        return {figure.stat: figure.value for figure in self.figures}

    @property
    def spent(self) -> int:
        return sum(self.raises.values())

    @property
    def bought(self) -> list[CardLine]:
        return [line for line in self.lines if line.source == "bought"]

    @property
    def weapons(self) -> list[Weapon]:
        usable = {line.key: line for line in self.lines if not line.state}
        weapons: list[Weapon] = []
        for line in sorted(usable.values(), key=lambda line: line.order):
            weapons += line.weapons
        return weapons


@dataclass(slots=True)
class Game:
    """What a sheet needs to know of its book."""

    name: str
    total: Literal["points", "selections", "levels"]
    roster: str
    model: str
    member: str
    weapon_stats: tuple[str, ...]
    features: tuple[Feature, ...] | None = None

    @property
    def has_points(self) -> bool:
        return "points" in (USUAL_FEATURES[self.total] if self.features is None else self.features)


@dataclass(slots=True)
class Sheet:
    name: str
    army_list: str
    list_name: str
    game: Game
    points: int
    limit: int | None
    limit_origin: Origin | None  # none if the limit was chosen
    models: int
    gauges: tuple[Gauge, ...]
    cards: tuple[Card, ...]
    takes_equipment: bool
    equipment: tuple[CardLine, ...]
    problems: tuple[Problem, ...]
    waived: tuple[Problem, ...] = ()
    terms: str = ""  # whose house rules it was judged under
    pool: int | None = None  # its balance, where that limits spending
    benched: tuple[str, ...] = ()
    reminders: tuple[Reminder, ...] = ()
    takes_choices: bool = False  # besides its equipment
    format: int = 1
    reserves: tuple[Card, ...] = ()  # in no total, and checked by no rule
    supplements: tuple[str, ...] = ()  # the names of those that it uses

    @property
    def legal(self) -> bool:
        return not self.problems

    @property
    def total(self) -> str:
        if self.out_of is None:
            return f"{self.points} {self.game.total}"
        return f"{self.points} of {self.out_of} {self.game.total}"

    @property
    def total_gauge(self) -> Gauge | None:
        """The gauge of the roster's total, in a game that caps it and has no points limit."""
        for gauge in self.gauges:
            if gauge.is_total:
                return gauge
        return None

    @property
    def out_of(self) -> int | None:
        if self.total_gauge:
            return self.total_gauge.max
        return self.limit if self.pool is None else None

    @property
    def outlay(self) -> int:
        """What its changes take from the pool; negative if they add to it."""
        return 0 if self.pool is None or self.spare is None else max(self.pool, 0) - self.spare

    @property
    def spare(self) -> int | None:
        return None if self.limit is None else self.limit - self.points

    @property
    def equipment_title(self) -> str:
        return "Equipment and choices" if self.takes_choices else "Equipment"

    @property
    def team_reminders(self) -> list[str]:
        return [reminder.message for reminder in self.reminders if reminder.member is None]

    @property
    def write_ins(self) -> int:
        return sum(len(card.write_ins) for card in self.cards)

    @property
    def excesses(self) -> dict[str, int]:
        """Each problem's excess by its id, waived or not."""
        return {problem.id: problem.excess for problem in (*self.problems, *self.waived)}

    def excusing(self, waived: Mapping[str, int]) -> "Sheet":
        """Return a copy with these exceptions in place of its own. `waived` has the excess allowed, by problem id."""
        standing = []
        excused = []
        for problem in (*self.problems, *self.waived):
            if problem.excess > waived.get(problem.id, 0):
                standing.append(problem)
            else:
                excused.append(problem)
        cards = []
        for card in self.cards:
            own = tuple(problem for problem in standing if problem.member == card.id)
            cards.append(replace(card, problems=own))
        return replace(self, cards=tuple(cards), problems=tuple(standing), waived=tuple(excused))

    def card(self, member_id: str) -> Card | None:
        for card in self.cards:
            if card.id == member_id:
                return card
        return None


# Released names, kept for programs that use them.
Figure = Statistic
Line = CardLine
