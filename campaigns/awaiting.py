"""What awaits someone, across all of their campaigns."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.urls import reverse

from campaigns.models import Battle, Campaign, Seat, Side, Submission
from rules.engine.wording import counted

State = Submission.State
_UNFINISHED = Q(battle__campaign__finished_at=None)
_TO_CONFIRM = _UNFINISHED & Q(battle__state=Battle.State.REPORTED, reports=False, agreed=False)
_TO_RECORD = Q(battle__state=Battle.State.CONFIRMED, aftermath_at=None, seat__veterans__isnull=False)


@dataclass(frozen=True)
class Notice:
    campaign: str
    text: str
    address: str
    deadline: datetime | None = None


def notices_for(user_id: int) -> list[Notice]:
    """Return all that awaits the user, in five queries however many campaigns they are in."""
    return [
        *_as_player(user_id),
        *_about_battles(user_id),
        *_as_organiser(user_id),
        *_for_absent_players(user_id),
        *_disputes(user_id),
    ]


def _as_player(user_id: int) -> list[Notice]:
    approved = Submission.objects.filter(seat=OuterRef("id"), state=State.APPROVED)
    missing = Q(submission=None) & ~Exists(approved)
    seats = Seat.objects.filter(missing | Q(submission__state=State.CHANGES), player=user_id, retired=False)
    notices = []
    for seat in seats.filter(campaign__archived_at=None, campaign__finished_at=None).select_related("campaign"):
        campaign = seat.campaign
        if campaign.past_deadline and not seat.reopened:
            continue  # There is nothing that they can do, and it would stay on their page for ever.
        text = "Changes were requested to your roster" if seat.submission_id else "Submit your roster"
        deadline = None if seat.reopened else campaign.deadline
        notices.append(Notice(campaign.name, text, seat.get_absolute_url(), deadline))
    return notices


def _as_organiser(user_id: int) -> list[Notice]:
    waiting = Count("seats", filter=Q(seats__retired=False, seats__submission__state=State.WAITING))
    campaigns = _running(user_id).annotate(waiting=waiting).filter(waiting__gt=0)
    return [
        Notice(name, f"{counted(count, 'roster')} to review", reverse("campaigns:board", args=[campaign_id]))
        for campaign_id, name, count in campaigns.order_by("-created_at").values_list("id", "name", "waiting")
    ]


def _about_battles(user_id: int) -> list[Notice]:
    awaited = _TO_CONFIRM | Q(_UNFINISHED, battle__state=Battle.State.DISPUTED, reports=True) | _TO_RECORD
    sides = Side.objects.filter(awaited, seat__player=user_id, seat__retired=False).annotate(enemy=_enemy_name())
    notices = []
    for side in sides.filter(battle__campaign__archived_at=None).select_related("battle__campaign"):
        battle = side.battle
        address = battle.get_absolute_url()
        if battle.state == Battle.State.REPORTED:
            text = f"Confirm your battle against {side.enemy}"
        elif battle.state == Battle.State.DISPUTED:
            text = f"Your report of the battle against {side.enemy} is disputed"
        else:
            text = f"Record your advances from the battle against {side.enemy}"
            address = side.aftermath_address
        notices.append(Notice(battle.campaign.name, text, address))
    return notices


def _for_absent_players(user_id: int) -> list[Notice]:
    """Return what an organiser must do for players who have no account, or have retired with a report unanswered."""
    absent = Q(seat__player=None)
    awaited = (_TO_CONFIRM & (absent | Q(seat__retired=True))) | (_TO_RECORD & absent & Q(seat__retired=False))
    sides = Side.objects.filter(awaited, battle__campaign__in=_running(user_id)).annotate(enemy=_enemy_name())
    notices = {}  # by address, so that a battle between two of them is listed once
    for side in sides.select_related("seat", "battle__campaign"):
        if side.battle.state == Battle.State.REPORTED:
            text = f"Confirm {side.seat.name}'s battle against {side.enemy}"
            address = side.battle.get_absolute_url()
        else:
            text = f"Record {side.seat.name}'s advances from the battle against {side.enemy}"
            address = side.aftermath_address
        notices[address] = Notice(side.battle.campaign.name, text, address)
    return list(notices.values())


def _running(user_id: int) -> QuerySet[Campaign]:
    """Return the campaigns that the user organises. Nothing awaits anyone in an archived one."""
    return Campaign.objects.filter(organisers=user_id, archived_at=None)


def _enemy_name() -> Subquery:
    enemy = Side.objects.filter(battle=OuterRef("battle")).exclude(id=OuterRef("id"))
    return Subquery(enemy.values("seat__name")[:1])


def _disputes(user_id: int) -> list[Notice]:
    disputed = Battle.objects.filter(campaign__in=_running(user_id), state=Battle.State.DISPUTED)
    return [
        Notice(
            battle.campaign.name, f"Settle the dispute over {battle.reported_by}'s report", battle.get_absolute_url()
        )
        for battle in disputed.filter(campaign__finished_at=None).select_related("campaign")
    ]
