"""Who may see and do what in a campaign."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaigns.models import Campaign, Seat, Submission
from campaigns.playing import what_plays
from rosters import allowances
from rules.engine.errors import RefusedError

View = Callable[..., HttpResponse]


class ArchivedError(RefusedError):
    """The campaign is archived, and so nothing has changed."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__("Nothing was changed, because this campaign is archived. An organiser can bring it back.")
        self.campaign = campaign


@dataclass
class CampaignAccess:
    """Who is asking, their part in the campaign, and the seat or submission that the address names."""

    campaign: Campaign
    actor: str
    user_id: int
    organises: bool
    own_seat: Seat | None
    named_seat: Seat | None = None
    named_submission: Submission | None = None

    @property
    def seat(self) -> Seat:
        assert self.named_seat
        return self.named_seat

    @property
    def submission(self) -> Submission:
        assert self.named_submission
        return self.named_submission

    def speaks_for(self, seat: Seat) -> bool:
        """Tell whether they may read the seat's thread and all of its submissions."""
        return self.organises or seat.player_id == self.user_id

    def keeps(self, seat: Seat) -> bool:
        """Tell whether they may enter and submit its roster. Organisers do so for a player with no account."""
        return seat.player_id == self.user_id or (self.organises and seat.player_id is None)

    def sees_list_of(self, seat: Seat) -> bool:
        return self.speaks_for(seat) or not self.campaign.lists_hidden

    def reads(self, submission: Submission) -> bool:
        """Tell whether they may open the submission. Rivals may open only the one that plays."""
        seat = submission.seat
        if self.speaks_for(seat):
            return True
        playing = what_plays(seat)
        return self.sees_list_of(seat) and playing is not None and playing.submission == submission


def is_member(visit: CampaignAccess) -> bool:
    return True


def is_organiser(visit: CampaignAccess) -> bool:
    return visit.organises


def speaks_for_seat(visit: CampaignAccess) -> bool:
    return visit.speaks_for(visit.seat)


def keeps_seat(visit: CampaignAccess) -> bool:
    return visit.keeps(visit.seat)


def reads_submission(visit: CampaignAccess) -> bool:
    return visit.reads(visit.submission)


def requires(rule: Callable[[CampaignAccess], bool], even_if_archived: bool = False) -> Callable[[View], View]:
    """Guard a view: outsiders get 404, and members who fail `rule` get 403.

    The view is called with a `CampaignAccess` in place of the ids in its address.
    A post to an archived campaign ends on its overview, with the reason, unless it is taken `even_if_archived`.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(
            request: HttpRequest,
            campaign_id: str,
            seat_id: int | None = None,
            submission_id: int | None = None,
            **rest: Any,
        ) -> HttpResponse:
            visit = access_to(request, get_object_or_404(Campaign, id=campaign_id))
            if visit is None:
                raise Http404
            if seat_id is not None:
                visit.named_seat = get_object_or_404(visit.campaign.seats, id=seat_id)
            if submission_id is not None:
                submissions = Submission.objects.filter(seat__campaign=visit.campaign).select_related("seat")
                visit.named_submission = get_object_or_404(submissions, id=submission_id)
                visit.named_seat = visit.submission.seat
                visit.seat.campaign = visit.campaign
            if not rule(visit):
                raise PermissionDenied
            if request.method == "POST":
                allowances.CAMPAIGN_STEPS.spend(request)
            try:
                if request.method == "POST" and visit.campaign.archived and not even_if_archived:
                    raise ArchivedError(visit.campaign)
                return view(request, visit, **rest)
            except ArchivedError as refusal:  # The lock raises it too, if the campaign is archived meanwhile.
                messages.error(request, str(refusal))
                return redirect(refusal.campaign)

        return login_required(guarded)

    return decorate


def access_to(request: HttpRequest, campaign: Campaign) -> CampaignAccess | None:
    """Return the visitor's access to the campaign, or None for an outsider."""
    user_id = request.user.pk
    if user_id is None:
        return None
    organises = campaign.organisers.filter(pk=user_id).exists()
    seat = campaign.seats.filter(player_id=user_id).first()
    if not organises and seat is None:
        return None
    return CampaignAccess(campaign, request.user.get_username(), user_id, organises, seat)


# Released names, kept for programs that use them.
Visit = CampaignAccess
gate = requires
visit_to = access_to
member = is_member
organiser = is_organiser
party = speaks_for_seat
keeper = keeps_seat
reader = reads_submission
