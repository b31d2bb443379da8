from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Exists, F, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns import standings, terms
from campaigns.access import CampaignAccess, is_member, requires
from campaigns.house_rules import Rulebook, newer_version
from campaigns.league.season import MOST_ANNOUNCEMENTS
from campaigns.league.showing import next_games
from campaigns.models import Campaign, Seat
from campaigns.organising import list_names
from campaigns.playing import Playing, what_plays_for_each
from rules.store import current_catalogue

LATEST_BATTLES = 5
CAMPAIGNS_A_PAGE = 30


@login_required
@require_safe
def mine(request: HttpRequest) -> HttpResponse:
    campaigns = Campaign.objects.select_related("book").annotate(
        organises=Exists(Campaign.objects.filter(id=OuterRef("id"), organisers=request.user.pk)),
        plays=Exists(Seat.objects.filter(campaign=OuterRef("id"), player=request.user.pk)),
    )
    joined = campaigns.filter(Q(organises=True) | Q(plays=True)).order_by(
        F("archived_at").desc(nulls_first=True), "-created_at"
    )
    own = Paginator(joined, CAMPAIGNS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": own,
        "campaigns": [campaign for campaign in own if not campaign.archived],
        "archived": [campaign for campaign in own if campaign.archived],
    }
    return render(request, "campaigns/setup/mine.html", context)


def page(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    campaign = visit.campaign
    catalogue = terms.catalogue_of(campaign)
    seats = campaign.seats.select_related("submission").defer("submission__frozen_sheet", "submission__document")
    playing = what_plays_for_each(campaign, list(seats))
    context = {
        "visit": visit,
        "campaign": campaign,
        "announcements": list(campaign.announcements.all()),
        "most_announcements": MOST_ANNOUNCEMENTS,
        "typed": request.POST,
        "next_games": next_games(visit.user_id, campaign) if visit.own_seat else [],
        "lists": list_names(campaign.lists, catalogue),
        "supplements": [
            book.name for book in terms.catalogue_of(campaign).supplements if book.key in campaign.supplements
        ],
        "newer_version": newer_version(campaign) if visit.organises else None,
        "house_rules": Rulebook(current_catalogue(), campaign).in_force(),
        "players": [_as_seen(visit, seat, playing.get(seat.id)) for seat in seats],
        "standings": standings.standings(campaign),
        "battles": standings.with_headlines(standings.battle_log(campaign)[:LATEST_BATTLES]),
    }
    return render(request, "campaigns/setup/overview.html", context)


@requires(is_member)
@require_safe
def overview(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    return page(request, visit)


def _as_seen(visit: CampaignAccess, seat: Seat, playing: Playing | None) -> dict[str, object]:
    """Return only what the visitor may know of a seat, so that no more reaches the template."""
    submission = playing.submission if playing else seat.submission
    seen: dict[str, object] = {"name": seat.name, "retired": seat.retired, "submitted": bool(submission)}
    if submission and visit.sees_list_of(seat):
        submission.seat = seat
        readable = playing is not None or visit.speaks_for(seat)
        seen |= {"list_name": submission.list_name, "sheet": readable and submission.get_absolute_url()}
    if seat.has_fought and visit.sees_list_of(seat):  # the warband that plays, whatever draft is waiting
        seen["sheet"] = reverse("campaigns:warband", args=[visit.campaign.id, seat.id])
    return seen
