"""What a campaign's game asks of a battle report, and what a scenario puts at stake."""

from collections.abc import Callable
from dataclasses import dataclass

from campaigns import pool, terms
from campaigns.access import CampaignAccess
from campaigns.models import Battle, Campaign, LedgerLine, Outcome, Seat, Side, Submission
from rosters import writer
from rosters.models import SavedRoster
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
        return next((rule for rule in self.stakes if rule.name.casefold() == scenario.casefold()), None)


def game_of(campaign: Campaign) -> Game:
    catalogue = current_catalogue()
    armies = [army for army in catalogue.armies if army.book.key == campaign.book_id]
    stakes = {rule.name: rule for army in armies for _, rule in army.of_kind(StakeRule)}
    texts = catalogue.entries.rules.values()
    written = {text.name for text in texts if text.book == campaign.book_id and text.section == "scenario"}
    grows = any(army.of_kind(AdvancesRule) for army in armies)
    return Game(grows, sorted({*written, *stakes}), list(stakes.values()) if grows else [])


def bonuses(rule: StakeRule, defender: Side) -> tuple[int, int]:
    """The attacker's and the defender's."""
    won = defender.result == Side.Result.WIN
    return rule.bonuses(routed=defender.routed, won=won, objective_met=defender.objective_met)


def pay_out(visit: CampaignAccess, battle: Battle, rule: StakeRule, attacker: Side, defender: Side) -> None:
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


def give_back(side: Side) -> None:
    """Each lost model returns as it was last approved."""
    for outcome in side.outcomes.filter(kind=Outcome.Kind.LOSS):
        approved = side.seat.submissions.filter(state=Submission.State.APPROVED)
        versions = (sent.roster.member(outcome.member) for sent in approved if sent.roster)
        if side.seat.has_fought and (member := next(filter(None, versions), None)):
            _return(side.seat, member)
        outcome.delete()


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
    members = [m.but(count=count) if m is member else m for m in roster.members if count or m is not member]
    return roster.but(members=members)


def _rewrite(seat: Seat, change: Callable[[Roster], Roster], cause: str) -> None:
    """The veterans and the working copy alike, so that the difference is neither a purchase nor a sale."""
    veterans = Roster.model_validate(seat.veterans)
    seat.veterans = change(veterans).as_document()
    seat.save(update_fields=["veterans"])
    saved = SavedRoster.objects.select_for_update().filter(seat=seat, army_list=veterans.army_list).first()
    if saved and (changed := change(saved.roster)) != saved.roster:
        writer.overwrite(current_catalogue(), saved, changed, cause)
