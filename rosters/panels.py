"""The panel beside the sheet: which tabs a member has, and what each needs."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from rosters import fixes, legalising, loadout_parts, merging, picker, quick_adding, shopping, swaps
from rosters.edits.members import Split, Upgrade
from rosters.edits.rejoining import Rejoin
from rosters.edits.series import Batch
from rosters.shortcuts import Trials
from rules.engine import packs
from rules.engine.fielded import ResolvedMember
from rules.engine.judge import JudgedRoster
from rules.engine.kinds.base import BaseRule
from rules.engine.kinds.raises import LevelRule, RaisesRule, SpreadRule
from rules.engine.kinds.ranks import CommandRule
from rules.engine.roster import TEAM

ADD = "add"  # opens the panel on the list's model types, not on a member
PROBLEMS = "problems"
_SEARCHES = {"fits": shopping.what_fits, "everyone": shopping.for_everyone}
Context = dict[str, Any]


@dataclass(frozen=True)
class Tab:
    name: str
    title: str
    applies: Callable[[ResolvedMember], object]
    context: Callable[[JudgedRoster, ResolvedMember], Context]


def _wargear(judged: JudgedRoster, resolved: ResolvedMember) -> Context:
    return {"options": picker.wargear(judged, resolved), **_pack_edits(judged, resolved)}


def _skills(judged: JudgedRoster, resolved: ResolvedMember) -> Context:
    learned = resolved.recorded("skill")
    counts = Counter(line.group for line in learned)
    allowances = []
    for category, cap in resolved.datasheet.skill_caps.items():
        allowances.append((category, counts[category], cap))
    skills = resolved.member.skills
    return {
        "options": picker.skills(judged, resolved),
        "allowances": allowances,
        "learned": learned,
        "last_category": skills[-1].category if skills else "",
    }


def _powers(judged: JudgedRoster, resolved: ResolvedMember) -> Context:
    return {"options": picker.powers(judged, resolved)}


def _profile(judged: JudgedRoster, resolved: ResolvedMember) -> Context:
    items = judged.army.catalogue.in_book(resolved.datasheet.entries.items, judged.army.book.key)
    mendable = {item.mends for item in items if item.mends}
    return {
        "steppers": picker.steppers(judged, resolved),
        "injuries": sorted(mendable),
        "suffered": resolved.recorded("injury"),
    }


def _loadout(judged: JudgedRoster, resolved: ResolvedMember) -> Context:
    slots = loadout_parts.slots(judged, resolved)
    return {"slots": slots, "alternatives": [] if slots else picker.loadouts(judged, resolved)}


def _swap(judged: JudgedRoster, resolved: ResolvedMember) -> Context:
    found = swaps.swaps(judged, resolved)
    return {"shelves": found.shelves, "cut_short": found.cut_short}


def _design(judged: JudgedRoster, resolved: ResolvedMember) -> Context:
    member = resolved.member
    spreads = []
    for _, rule in judged.army.of_kind(SpreadRule):
        spreads.append((rule, *rule.tally(member.raises)))
    return {
        "levels": picker.levels(judged, resolved),
        "left": member.level - sum(member.raises.values()),
        "spreads": spreads,
        "steppers": picker.steppers(judged, resolved) if _is_ruled_by(RaisesRule, resolved) else [],
    }


def _command(judged: JudgedRoster, resolved: ResolvedMember) -> Context:
    return {"alternatives": picker.commands(judged, resolved)}


def _is_ruled_by(kind: type[BaseRule], resolved: ResolvedMember) -> bool:
    """Return whether the member has a profile, and its list has a limit of this kind."""
    return bool(resolved.figures and resolved.datasheet.army.of_kind(kind))


def _pack_edits(judged: JudgedRoster, resolved: ResolvedMember) -> Context:
    """Return the attempts to split a model off and to upgrade one, where the member allows them."""
    member = resolved.member
    can_upgrade = resolved.datasheet.role == "pack" and resolved.datasheet.model.upgradable
    return {
        "split": picker.attempt(judged, Split(member=member.id)) if member.count > 1 else None,
        "upgrade": picker.attempt(judged, Upgrade(member=member.id)) if can_upgrade else None,
    }


def _details(judged: JudgedRoster, resolved: ResolvedMember) -> Context:
    """Return the Pack's edits, with the Pack that a split-off member counts with and the attempt to rejoin it."""
    member = resolved.member
    context = _pack_edits(judged, resolved)
    for original, *split_off in packs.by_pack(judged.members):
        if any(other is resolved for other in split_off):
            context["counts_with"] = original
    if resolved.datasheet.stacks and packs.pack_to_rejoin(judged.roster, member):
        context["rejoin"] = picker.attempt(judged, Rejoin(member=member.id))
    like = merging.like_packs(judged, member)
    if like:
        merge = Batch.of([merging.merge_of(member, like)], judged.roster)
        context["merge"] = picker.attempt(judged, merge, f"Merge {len(like) + 1} Packs into one")
    return context


EQUIPMENT = Tab("equipment", "Equipment", lambda _: True, _wargear)
TABS = (
    Tab("loadout", "Loadout", lambda member: member.datasheet.model.loadouts, _loadout),
    Tab("design", "Design", lambda member: _is_ruled_by(LevelRule, member), _design),
    Tab("command", "Command", lambda member: _is_ruled_by(CommandRule, member), _command),
    Tab("wargear", "Wargear", lambda member: member.datasheet.book.has_points, _wargear),
    Tab("choices", "Choices", lambda member: member.datasheet.has_choices, _wargear),
    Tab("skills", "Skills", lambda member: member.datasheet.book.skill_categories and member.figures, _skills),
    Tab("powers", "Powers", lambda member: member.datasheet.skill_row and member.datasheet.powers, _powers),
    Tab(
        "profile",
        "Profile",
        lambda member: _is_ruled_by(RaisesRule, member) and not _is_ruled_by(LevelRule, member),
        _profile,
    ),
    Tab("swap", "Swap", lambda member: not _is_ruled_by(LevelRule, member), _swap),
    Tab("details", "Details", lambda _: True, _details),
)


@dataclass
class Panel:
    open: str  # a member's id, ADD, or nothing
    tab: str = ADD
    tabs: list[Tab] = field(default_factory=list)
    fielded: ResolvedMember | None = None
    context: Context = field(default_factory=dict)

    @property
    def template(self) -> str:
        return f"rosters/panel/{self.tab}.html"

    @property
    def query(self) -> str:
        """The query string that opens this panel again."""
        if not self.open:
            return ""
        return "?" + urlencode({"open": self.open, "tab": self.tab})


def _adding(judged: JudgedRoster, opened: str, tab: str) -> Panel:
    """Return the panel of model types, or the search on one of its other tabs."""
    if opened and tab in _SEARCHES:
        trials = Trials(judged)
        shelves = _SEARCHES[tab](trials)
        return Panel(opened, tab, context={"shelves": shelves, "cut_short": trials.spent})
    names, add_all = shopping.compulsory(judged)
    rows = quick_adding.rows(judged)
    context = {"rows": rows, "recruits": [row.recruit for row in rows], "compulsory": names, "add_compulsory": add_all}
    return Panel(opened, context=context)


def panel_for(hearing: JudgedRoster, opened: str, tab: str) -> Panel:
    """Return the panel for what is open. With no member open, it offers the list's model types."""
    if opened == PROBLEMS:
        offered = fixes.fixes(hearing)
        return Panel(PROBLEMS, PROBLEMS, context={"mending": offered, "plan": legalising.plan(hearing, offered)})
    resolved = hearing.fielded(opened)
    if resolved is None:
        return _adding(hearing, ADD if opened == ADD else "", tab)
    tabs = [EQUIPMENT] if opened == TEAM else [candidate for candidate in TABS if candidate.applies(resolved)]
    shown = next(candidate for candidate in tabs if candidate.name != "swap")
    for candidate in tabs:
        if candidate.name == tab:
            shown = candidate
    return Panel(opened, shown.name, tabs, resolved, shown.context(hearing, resolved))
