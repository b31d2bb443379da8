"""What the pages ask before they accept a battle that may be a slip. Nothing here refuses a step."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from campaigns import battles, pool, standings, terms
from campaigns.access import CampaignAccess
from campaigns.battles import Report, SideReport
from campaigns.models import Battle, Campaign, Seat, Side
from rules.engine.fingerprints import fingerprint
from rules.engine.wording import counted

LATELY = timedelta(days=3)


@dataclass(frozen=True)
class Question:
    text: str
    answer: str  # the label of the tick that says to go ahead
    twins: Sequence[tuple[Battle, str]] = ()  # each with its headline

    @property
    def mark(self) -> str:
        """The value of its tick, so that an answer to one question never stands for another."""
        return fingerprint(self.text, [battle.id for battle, _ in self.twins])


def twins_of(campaign: Campaign, seats: Sequence[Seat], battle: Battle | None = None) -> list[tuple[Battle, str]]:
    """Return the other battles between two seats that are open, or were confirmed lately, with their headlines.

    "Lately" is counted from the report of `battle`, or else from now.
    """
    since = (battle.reported_at if battle else timezone.now()) - LATELY
    recent = Q(state__in=battles.OPEN) | Q(state=Battle.State.CONFIRMED, confirmed_at__gte=since)
    twins = standings.battle_log(campaign).filter(recent).filter(sides__seat=seats[0]).filter(sides__seat=seats[1])
    if battle:
        twins = twins.exclude(id=battle.id)
    return standings.with_headlines(twins)


def before_reporting(visit: CampaignAccess, seats: Sequence[Seat]) -> list[Question]:
    """Ask whether a new report is of a battle that has been reported already."""
    twins = twins_of(visit.campaign, seats)
    if not twins:
        return []
    text = "A battle between these two has been reported already. If it is this one, open it instead."
    return [Question(text, "This is a different battle", twins)]


def about_report(visit: CampaignAccess, seats: Sequence[Seat], told: Report) -> list[Question]:
    """Ask about a winner with the lower score, and about more casualties than a side has models."""
    asked = []
    sides = list(zip(seats, told.accounts, strict=True))
    for (seat, own), (rival, theirs) in (sides, sides[::-1]):
        asked += _about_score(seat, own, rival, theirs)
        if visit.sees_list_of(seat):
            asked += _about_casualties(visit.campaign, seat, own)
        else:
            asked += _about_hidden_casualties(visit.campaign, seat, own, reporter=rival)
    return asked


def before_confirming(visit: CampaignAccess, battle: Battle) -> list[Question]:
    """Ask about a twin that counts already, and check the casualties of each side that the visitor answers for."""
    sides = battles.sides_of(battle)
    asked = about_counted_twins(visit, battle)
    for side in battles.awaited(sides):
        if visit.speaks_for(side.seat):
            asked += _about_casualties(visit.campaign, side.seat, side)
    return asked


def about_counted_twins(visit: CampaignAccess, battle: Battle) -> list[Question]:
    """Ask whether an open report is of a battle that has been confirmed already."""
    seats = [side.seat for side in battles.sides_of(battle)]
    confirmed = []
    for twin, headline in twins_of(visit.campaign, seats, battle):
        if twin.state == Battle.State.CONFIRMED:
            confirmed.append((twin, headline))
    if not confirmed:
        return []
    text = "A battle between these two counts already. If this is the same one, dispute or withdraw this report."
    return [Question(text, "This is a different battle", confirmed)]


def _about_score(seat: Seat, own: SideReport, rival: Seat, theirs: SideReport) -> list[Question]:
    if own.result != Side.Result.WIN or own.score is None or theirs.score is None or own.score >= theirs.score:
        return []
    text = f"{seat.name} is the winner, but has the lower score: {own.score} to {rival.name}'s {theirs.score}."
    return [Question(text, f"{seat.name} did win")]


def _about_casualties(campaign: Campaign, seat: Seat, told: SideReport | Side) -> list[Question]:
    size = _size_of(campaign, seat)
    if size is None or told.killed + told.out_of_action <= size:
        return []
    text = f"{_casualties_in_words(seat, told)}, but the warband has only {counted(size, 'model')}."
    return [Question(text, "Those casualties are right")]


def _about_hidden_casualties(campaign: Campaign, seat: Seat, told: SideReport, reporter: Seat) -> list[Question]:
    """Measure a hidden side against the reporter's own, because whether we ask must not depend on its size."""
    size = _size_of(campaign, reporter)
    if size is None or told.killed + told.out_of_action <= size:
        return []
    text = f"{_casualties_in_words(seat, told)}, which is more models than your own warband has."
    return [Question(text, "Those casualties are right")]


def _casualties_in_words(seat: Seat, told: SideReport | Side) -> str:
    return f"The report gives {seat.name} {told.killed} killed and {told.out_of_action} out of action"


def _size_of(campaign: Campaign, seat: Seat) -> int | None:
    """Return the number of models in the warband that plays, or None for a team that was pasted in."""
    if seat.has_fought:
        return terms.judge_veterans(campaign, seat).sheet().models
    approved = pool.last_approved(seat)
    return approved.sheet.models if approved and approved.sheet else None
