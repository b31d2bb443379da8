"""The general kinds of rule that the books' limits are written in."""

from typing import Annotated

from pydantic import Field

from rules.engine.kinds.campaigning import AdvancesRule, LockedRule
from rules.engine.kinds.choices import ChoiceRule
from rules.engine.kinds.counts import CountRule, PointsRule
from rules.engine.kinds.holdings import ExcludesRule, GrantRule, KitRule, NeedsRule
from rules.engine.kinds.raises import LevelRule, RaisesRule, SpreadRule
from rules.engine.kinds.ranks import CommandRule
from rules.engine.kinds.requirements import RequiresRule
from rules.engine.kinds.scenarios import StakeRule

Rule = Annotated[
    CountRule
    | PointsRule
    | NeedsRule
    | ExcludesRule
    | RequiresRule
    | ChoiceRule
    | GrantRule
    | KitRule
    | RaisesRule
    | LevelRule
    | SpreadRule
    | CommandRule
    | LockedRule
    | StakeRule
    | AdvancesRule,
    Field(discriminator="kind"),
]
