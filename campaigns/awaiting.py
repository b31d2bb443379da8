"""What awaits someone, across all of their campaigns."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, OuterRef, Q, Subquery
from django.urls import reverse

from campaigns.models import Battle, Campaign, Seat, Side, Submission
from rules.engine.wording import counted

State = Submission.State


@dataclass(frozen=True)
class Notice:
    campaign: str
    text: str
    address: str
    deadline: datetime | None = None


def notices_for(user_id: int) -> list[Notice]:
    """Return all that awaits the user, in four queries however many campaigns they are in."""
    return [*_as_player(user_id), *_about_battles(user_id), *_as_organiser(user_id), *_disputes(user_id)]


def _as_player(user_id: int) -> list[Notice]:
    seats = Seat.objects.filter(Q(submission=None) | Q(submission__state=State.CHANGES), player=user_id, retired=False)
    notices = []
    for seat in seats.select_related("campaign"):
        campaign = seat.campaign
        if campaign.past_deadline and not seat.reopened:
            continue  # There is nothing that they can do, and it would stay on their page for ever.
        text = "Changes were requested to your roster" if seat.submission_id else "Submit your roster"
        deadline = None if seat.reopened else campaign.deadline
        notices.append(Notice(campaign.name, text, seat.get_absolute_url(), deadline))
    return notices


def _as_organiser(user_id: int) -> list[Notice]:
    waiting = Count("seats", filter=Q(seats__retired=False, seats__submission__state=State.WAITING))
    campaigns = Campaign.objects.filter(organisers=user_id).annotate(waiting=waiting).filter(waiting__gt=0)
    return [
        Notice(name, f"{counted(count, 'roster')} to review", reverse("campaigns:board", args=[campaign_id]))
        for campaign_id, name, count in campaigns.order_by("-created_at").values_list("id", "name", "waiting")
    ]


def _about_battles(user_id: int) -> list[Notice]:
    awaited = (
        Q(battle__state=Battle.State.REPORTED, reports=False)
        | Q(battle__state=Battle.State.DISPUTED, reports=True)
        | Q(battle__state=Battle.State.CONFIRMED, aftermath_at=None, seat__veterans__isnull=False)
    )
    enemy = Side.objects.filter(battle=OuterRef("battle")).exclude(id=OuterRef("id")).values("seat__name")
    sides = Side.objects.filter(awaited, seat__player=user_id, seat__retired=False).annotate(enemy=Subquery(enemy[:1]))
    notices = []
    for side in sides.select_related("battle__campaign"):
        battle = side.battle
        address = battle.get_absolute_url()
        if battle.state == Battle.State.REPORTED:
            text = f"Confirm your battle against {side.enemy}"
        elif battle.state == Battle.State.DISPUTED:
            text = f"Your report of the battle against {side.enemy} is disputed"
        else:
            text = f"Record your advances from the battle against {side.enemy}"
            address = reverse("campaigns:aftermath", args=[battle.campaign_id, battle.id, side.seat_id])
        notices.append(Notice(battle.campaign.name, text, address))
    return notices


def _disputes(user_id: int) -> list[Notice]:
    disputed = Battle.objects.filter(campaign__organisers=user_id, state=Battle.State.DISPUTED)
    return [
        Notice(
            battle.campaign.name, f"Settle the dispute over {battle.reported_by}'s report", battle.get_absolute_url()
        )
        for battle in disputed.select_related("campaign")
    ]
