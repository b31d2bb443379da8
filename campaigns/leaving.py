"""What becomes of someone's campaigns when their account goes."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import Q, QuerySet

from campaigns import keeping, organising
from campaigns.log import campaign_lock, record
from campaigns.models import Campaign
from campaigns.seating import newcomer_access
from rules.engine.errors import RefusedError


def run_alone_by(user: AbstractBaseUser) -> list[Campaign]:
    """Return the campaigns that have no other organiser."""
    return [
        campaign for campaign in Campaign.objects.filter(organisers=user.pk) if not _other_organiser_id(campaign, user)
    ]


def has_other_players(campaign: Campaign, user: AbstractBaseUser) -> bool:
    return campaign.seats.exclude(player=None).exclude(player=user.pk).exists()


def leave_all(user: AbstractBaseUser) -> None:
    """Retire the user's seats, and delete campaigns that only they are in. Call in the account's deletion."""
    for campaign in _touched_by(user):
        visit = newcomer_access(campaign, user)
        with campaign_lock(visit, even_if_archived=True):
            if successor_id := _other_organiser_id(campaign, user):
                # A roster that they kept for another player is that player's, and must not go with them.
                keeping.relieve(campaign, user.pk, successor_id)
                campaign.seats.filter(player=user.pk).update(retired=True, abandoned=True)
                record(visit, "deleted their account")
                if campaign.organisers.filter(pk=user.pk).exists():
                    organising.replace_claim_links(visit)
            elif has_other_players(campaign, user):
                raise RefusedError(f"{campaign.name} has other players, and needs an organiser. Add one first.")
            else:
                campaign.delete()


def _touched_by(user: AbstractBaseUser) -> QuerySet[Campaign]:
    involved = Q(organisers=user.pk) | Q(seats__player=user.pk) | Q(seats__roster__owner=user.pk)
    # In one order for everyone, so that two leavers cannot each wait for the other's lock.
    return Campaign.objects.filter(id__in=Campaign.objects.filter(involved).values("id")).order_by("id")


def _other_organiser_id(campaign: Campaign, user: AbstractBaseUser) -> int | None:
    others = campaign.organisers.exclude(pk=user.pk).order_by("-is_active", "pk")
    return others.values_list("pk", flat=True).first()
