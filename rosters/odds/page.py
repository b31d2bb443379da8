"""What the odds page shows: one weapon in full, and the attacker's others beside it."""

from typing import Any

from django.http import QueryDict

from rosters.odds.attackers import Attacker
from rosters.odds.forms import form_for
from rosters.odds.outcomes import Outcome, outcome_of
from rules.engine.army import ArmyList
from rules.engine.odds.weapons import method_for


def page(query: QueryDict, army: ArmyList, attacker: Attacker) -> dict[str, Any]:
    """Return the template's context. It has no `outcome` if the query is wrong, or there is nothing to work out."""
    method = method_for(army.game.weapon_stats)
    context: dict[str, Any] = {"attacker": attacker, "game": army.game, "method": method}
    weapon = attacker.weapon(query.get("weapon", ""))
    if not weapon:
        weapon = attacker.weapon("")
        context["weapon_has_gone"] = True
    if not (method and weapon):
        return context
    form = form_for(query, army)
    context |= {
        "form": form,
        "weapon": weapon,
        "figures": list(zip(army.game.weapon_stats, weapon.stats, strict=False)),
    }
    if not form.is_valid():
        return context

    defender = form.defender()
    compared: dict[str, list[Outcome]] = {}
    for heading, weapons in attacker.armaments.items():
        for other in sorted(weapons, key=lambda other: other.is_melee):
            outcome = outcome_of(method, other, attacker.profile, defender.profile, form.cleaned_data)
            if other == weapon:
                context["outcome"] = outcome
            if heading == "Carried" or not outcome.why_none:
                compared.setdefault(heading, []).append(outcome)
    return context | {"defender": defender, "compared": compared}
