"""The models and equipment chosen for one game. The choice is kept in the session, and never changes the roster."""

from collections import Counter
from dataclasses import asdict, dataclass, field

from django.http import HttpRequest

from rules.engine.army import ArmyList
from rules.engine.fingerprints import fingerprint
from rules.engine.judge import JudgedRoster
from rules.engine.roster import TEAM, Choice, Member, Roster

MOST_CHOSEN = 40  # models, and likewise pieces of equipment
MOST_REMEMBERED = 20  # rosters for which one browser keeps a selection
_SESSION_KEY = "selections"


@dataclass(slots=True)
class Selection:
    models: list[str] = field(default_factory=list)  # for each model, its member's id or a key from `recruits`
    equipment: list[str] = field(default_factory=list)  # item keys


def may_select(army: ArmyList) -> bool:
    """Tell whether this game's players choose their models afresh for each battle."""
    return army.book.has("team-only")


def whole(roster: Roster) -> Selection:
    """Return the selection that is the roster as it stands."""
    selection = Selection(equipment=[choice.item for choice in roster.equipment])
    for member in roster.members:
        selection.models += [member.id] * member.count
    return selection


def recruits(army: ArmyList) -> dict[str, Member]:
    """Return a member for each of the list's model types with each of its loadouts, by an id that never changes."""
    found = {}
    for model in army.models.values():
        for loadout in model.loadouts or [()]:
            member_id = f"any-{fingerprint([model.key, sorted(loadout)])[:12]}"
            found[member_id] = Member(id=member_id, model=model.key, items=tuple(Choice(item=key) for key in loadout))
    return found


def judge_selection(judged: JudgedRoster, selection: Selection) -> JudgedRoster:
    """Judge the selection under the roster's terms. Whatever has since left the roster or the list is left out."""
    roster = judged.roster
    counts = Counter(selection.models)
    members = []
    for member in (*roster.members, *roster.reserves):
        if counts[member.id]:
            members.append(member.but(count=min(counts[member.id], member.count)))
    for member in recruits(judged.army).values():
        if counts[member.id]:
            members.append(member.but(count=counts[member.id]))

    equipment = [choice for choice in roster.equipment if choice.item in selection.equipment]
    owned = {choice.item for choice in equipment}
    for key in judged.army.datasheet(TEAM).offers:
        if key in selection.equipment and key not in owned:
            equipment.append(Choice(item=key))
    return judged.after_edit(roster.but(members=members, equipment=equipment, reserves=()))


def remembered(request: HttpRequest, roster_id: str) -> Selection | None:
    """Return what this browser has chosen from the roster, if it has."""
    for kept_id, fields in request.session.get(_SESSION_KEY, []):
        if kept_id == roster_id:
            return Selection(**fields)
    return None


def remember(request: HttpRequest, roster_id: str, selection: Selection | None) -> None:
    """Keep the selection for this browser, or with None forget it."""
    kept = [pair for pair in request.session.get(_SESSION_KEY, []) if pair[0] != roster_id]
    if selection:
        kept.append([roster_id, asdict(selection)])
    request.session[_SESSION_KEY] = kept[-MOST_REMEMBERED:]


def as_selected(request: HttpRequest, roster_id: str, judged: JudgedRoster) -> JudgedRoster:
    """Return the team that this browser has chosen from the roster, or else `judged` itself."""
    selection = remembered(request, roster_id) if may_select(judged.army) else None
    return judge_selection(judged, selection) if selection else judged
