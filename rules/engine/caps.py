"""A new limit made from plain choices: at most so many models, or items, of these kinds, in these lists."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.engine.entries import LAST_POSITION, LimitEntry
from rules.engine.fields import Frozen, Name, Origin, Role, Whole
from rules.engine.fingerprints import fingerprint
from rules.engine.kinds.counts import CountRule
from rules.engine.names import slug
from rules.engine.wording import counted, fill

MOST_KINDS = 20


class Cap(Frozen):
    name: Name  # what is capped, in words: "Raptor or Chaos Biker"
    most: Whole
    counts: Literal["models", "items"]
    kinds: Annotated[tuple[str, ...], Field(min_length=1, max_length=MOST_KINDS)]  # keys, tags and classes
    lists: tuple[str, ...] = ()  # empty is every list
    for_the_team: bool = False  # some of its items are the roster's own equipment

    @property
    def slug(self) -> str:
        """The name of its limits. It is the same for any cap on the same things, so that one replaces another."""
        mark = fingerprint(self.counts, sorted(self.kinds))[:6]
        return f"local-{slug(self.name)[:30].strip('-') or 'cap'}-{mark}"

    @property
    def house_slug(self) -> str:
        """The name of its limits as a campaign's house rule."""
        return f"house-{fingerprint(self.counts, sorted(self.kinds), sorted(self.lists))[:10]}"

    @property
    def words(self) -> str:
        return f"{self.name}: at most {counted(self.most, self.counts.removesuffix('s'))}"

    @property
    def rule(self) -> CountRule:
        name = self.name.replace("{", "(").replace("}", ")")  # Braces would be read as placeholders.
        common = {"kind": "count", "code": "cap", "name": self.name, "gauge": "when-used"}
        if self.counts == "models":
            over = f"The cap on {name} is {{max model}}; you have {{count}}. Remove {{excess}}."
            return CountRule.model_validate({**common, "who": self.kinds, "over": over})
        return CountRule.model_validate(
            {
                **common,
                "text": "Each one that is bought or chosen counts. Standard kit does not.",
                "of": "copies",
                "having": self.kinds,
                "source": ["bought"],
                "role": get_args(Role) if self.for_the_team else (),
                "over": f"The cap on {name} is {{max item}}; you have {{count}}. Drop {{excess}}.",
            }
        )

    @property
    def example(self) -> str:
        """What a player who is one over it is told."""
        return fill(self.rule.over, {"max": self.most, "count": self.most + 1, "excess": 1})

    def limit(self, key: str, book: str, army_list: str | None, origin: Origin = "house") -> LimitEntry:
        """Return it as one book's entry, for one list or for all of that book's."""
        return LimitEntry(
            key=key,
            book=book,
            position=LAST_POSITION,
            army_list=army_list,
            slug=self.slug,
            max=self.most,
            origin=origin,
            rule=self.rule,
        )
