"""Whether a campaign's bans leave each of its lists a legal roster."""

from campaigns.house_rules import Rulebook
from rosters import picker
from rules.engine.army import ArmyList
from rules.engine.judge import JudgedRoster
from rules.engine.roster import Roster
from rules.engine.sheet import Problem
from rules.engine.terms import Terms

_MOST_MODELS = 40  # added in one try at a legal roster


def warnings(rulebook: Rulebook) -> list[str]:
    """Return a sentence for each allowed list that can be built without the bans, but not with them."""
    campaign = rulebook.campaign
    unbanned = Terms(caps=campaign.caps, added_caps=campaign.added_caps)
    banned = unbanned.model_copy(update={"banned": tuple(campaign.banned)})
    found = []
    for army in rulebook.armies:
        if _models_and_loadouts(army).isdisjoint(campaign.banned):
            continue
        left = _problems_left(army, banned)
        if left and not _problems_left(army, unbanned):
            found.append(
                f"We found no legal {army.name} {army.game.roster} under these bans. "
                f"Its player would be told: “{left[0].message}”"
            )
    return found


def _models_and_loadouts(army: ArmyList) -> set[str]:
    keys = set(army.models)
    for model in army.models.values():
        keys.update(*model.loadouts)
    return keys


def _problems_left(army: ArmyList, terms: Terms) -> list[Problem]:
    """Build a roster from nothing with models that cause no problem, and return the problems that it cannot mend."""
    judged = JudgedRoster.of(army.catalogue, Roster(army_list=army.key), terms)
    for _ in range(_MOST_MODELS):
        if not judged.problems:
            break
        steps = []
        for recruit in picker.recruits(judged):
            if not recruit.add.problems:
                steps.append(judged.after_edit(recruit.add.edit.applied_to(judged.roster, judged.army)))
        if not steps:
            break
        judged = min(steps, key=_shortfall)
    return judged.problems


def _shortfall(judged: JudgedRoster) -> int:
    return sum(problem.excess for problem in judged.problems)
