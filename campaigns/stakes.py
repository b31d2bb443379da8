"""What a campaign's game asks of a battle report, and what a scenario puts at stake."""

from collections.abc import Callable
from dataclasses import dataclass

from campaigns import pool, terms
from campaigns.access import CampaignAccess
from campaigns.models import Battle, Campaign, LedgerLine, Outcome, Seat, Side, Submission
from rosters import writer
from rosters.models import SavedRoster
from rules.engine.errors import RefusedError
from rules.engine.kinds.campaigning import AdvancesRule
from rules.engine.kinds.scenarios import StakeRule
from rules.engine.roster import MOST_MEMBERS, Member, Roster
from rules.store import current_catalogue


@dataclass(frozen=True)
class Game:
    grows: bool  # If not, a report is only a result and a score.
    scenarios: list[str]
    stakes: list[StakeRule]

    def stake_in(self, scenario: str) -> StakeRule | None:
        """Return the rule for a scenario that puts something at stake."""
        for rule in self.stakes:
            if rule.name.casefold() == scenario.casefold():
                return rule
        return None


def game_of(campaign: Campaign) -> Game:
    """Return what the campaign's game asks of a battle report."""
    catalogue = terms.catalogue_of(campaign)
    stakes = {}
    has_advances_rule = False
    for army in catalogue.armies_of(campaign.book_id):
        has_advances_rule |= bool(army.of_kind(AdvancesRule))
        for _, rule in army.of_kind(StakeRule):
            stakes[rule.name] = rule
    scenarios = set(stakes)
    for text in catalogue.entries.rules.values():
        if text.section == "scenario" and catalogue.book(text.book).game_key == campaign.book_id:
            scenarios.add(text.name)
    grows = catalogue.entries.books[campaign.book_id].has("advances") and has_advances_rule
    return Game(grows, sorted(scenarios), list(stakes.values()) if grows else [])


def bonuses(rule: StakeRule, defender: Side) -> tuple[int, int]:
    """Return the attacker's bonus and the defender's."""
    won = defender.result == Side.Result.WIN
    return rule.bonuses(routed=defender.routed, won=won, objective_met=defender.objective_met)


def pay_out(visit: CampaignAccess, battle: Battle, rule: StakeRule, attacker: Side, defender: Side) -> None:
    """Pay the scenario's bonus, and take what was at stake from a defender who routed."""
    for side, bonus in zip((attacker, defender), bonuses(rule, defender), strict=True):
        if bonus and side.seat.has_fought:
            pool.post(visit, side.seat, LedgerLine.Kind.EARNINGS, bonus, f"Bonus for {rule.name}", battle=battle)
    seat = defender.seat
    if not (defender.routed and seat.has_fought):
        return
    if lost := rule.at_stake(terms.judge_veterans(visit.campaign, seat).members):
        text = f"{lost.name} was lost in {rule.name}"
        defender.outcomes.create(kind=Outcome.Kind.LOSS, member=lost.member.id, text=text)
        _rewrite(seat, lambda roster: _without(roster, lost.member.id), text)


def correct_bonus(visit: CampaignAccess, rule: StakeRule, defender: Side, result: str) -> None:
    """Pay or take back the bonus of a defender whose result is about to become `result`."""
    won = result == Side.Result.WIN
    if won and defender.routed:
        raise RefusedError(f"A defender who routs cannot win {rule.name}. Void the battle, and report it again.")
    _, due = rule.bonuses(routed=defender.routed, won=won, objective_met=defender.objective_met)
    _, paid = bonuses(rule, defender)
    if due != paid and defender.seat.has_fought:
        text = f"Bonus for {rule.name}, corrected"
        pool.post(visit, defender.seat, LedgerLine.Kind.EARNINGS, due - paid, text, battle=defender.battle)


def give_back(side: Side) -> None:
    """Return each model that a void battle took, as it was last approved."""
    for outcome in side.outcomes.filter(kind=Outcome.Kind.LOSS):
        member = _as_last_approved(side.seat, outcome.member)
        if member and side.seat.has_fought:
            _return(side.seat, member)
        outcome.delete()


def _as_last_approved(seat: Seat, member_id: str) -> Member | None:
    for submission in seat.submissions.filter(state=Submission.State.APPROVED):
        member = submission.roster.member(member_id) if submission.roster else None
        if member:
            return member
    return None


def _return(seat: Seat, member: Member) -> None:
    def with_it(roster: Roster) -> Roster:
        if kept := roster.member(member.id):
            return _recounted(roster, kept, max(kept.count, min(kept.count + 1, member.count)))
        return roster.but(members=(*roster.members, member.but(count=1))[:MOST_MEMBERS])

    _rewrite(seat, with_it, "A void battle's loss was given back")


def _without(roster: Roster, member_id: str) -> Roster:
    member = roster.member(member_id)
    return _recounted(roster, member, member.count - 1) if member else roster


def _recounted(roster: Roster, member: Member, count: int) -> Roster:
    if count == 0:
        return roster.but(members=[other for other in roster.members if other is not member])
    return roster.but(members=[member.but(count=count) if other is member else other for other in roster.members])


def _rewrite(seat: Seat, change: Callable[[Roster], Roster], cause: str) -> None:
    """Change the veterans and the working copy alike, so that the difference is neither a purchase nor a sale."""
    veterans = seat.veteran_roster
    seat.veterans = change(veterans).as_document()
    seat.save(update_fields=["veterans"])
    saved = SavedRoster.objects.select_for_update().filter(seat=seat, army_list=veterans.army_list).first()
    if saved and (changed := change(saved.roster)) != saved.roster:
        writer.overwrite(current_catalogue(), saved, changed, cause)
