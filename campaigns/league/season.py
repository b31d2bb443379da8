"""An organiser's steps over a season: announcing, finishing, reopening, and copying it for the next."""

from dataclasses import asdict

from django.db import transaction
from django.utils import timezone

from campaigns import limits, mail
from campaigns.access import CampaignAccess
from campaigns.log import campaign_lock, record
from campaigns.models import Battle, Campaign, Pairing, new_secret
from campaigns.standings import Standing, standings
from rules.engine.errors import RefusedError
from rules.engine.wording import counted, listed

MOST_ANNOUNCEMENTS = 100
_COPIED = (
    *("description", "book_id", "lists", "limit", "fresh", "refund", "approves_itself", "fixes_team_only"),
    *("format", "tie_breaks", "win_points", "draw_points", "loss_points"),
    *("price_version", "prices", "banned", "caps"),
)


def announce(visit: CampaignAccess, text: str) -> None:
    """Put `text` on the overview, and mail it to the players."""
    announcements = visit.campaign.announcements
    with campaign_lock(visit):
        if announcements.count() >= MOST_ANNOUNCEMENTS:
            raise RefusedError(f"A campaign holds {MOST_ANNOUNCEMENTS} announcements at most. Remove an old one first.")
        announcements.create(author=visit.actor, text=text)
        record(visit, "made an announcement")
        _tell_players(visit, f"{visit.actor} made an announcement", text)


def remove_announcement(visit: CampaignAccess, announcement_id: int) -> None:
    with campaign_lock(visit):
        announcement = visit.campaign.announcements.filter(id=announcement_id).first()
        if announcement is None:
            raise RefusedError("That announcement has already been removed.")
        announcement.delete()
        record(visit, f"removed the announcement “{announcement.text}”")


def winners(table: list[Standing]) -> list[str]:
    """Return the names of all who are in first place."""
    return [row.name for row in table if row.place == 1]


def loose_ends(campaign: Campaign) -> list[str]:
    """Return what would not count if the campaign finished now, in words."""
    games = Pairing.objects.filter(round__campaign=campaign, round__published=True).exclude(second=None)
    unplayed = games.filter(battle=None, forfeit="").count()
    unsettled = campaign.battles.filter(state__in=(Battle.State.REPORTED, Battle.State.DISPUTED)).count()
    ends = []
    if unplayed:
        ends.append(f"{counted(unplayed, 'paired game')} with no result")
    if unsettled:
        ends.append(counted(unsettled, "unconfirmed report"))
    return ends


def finish(visit: CampaignAccess) -> None:
    """Freeze the table, and tell the players who won."""
    campaign = visit.campaign
    with campaign_lock(visit):
        if campaign.finished:
            return
        table = standings(campaign)
        if not any(row.won or row.drawn or row.lost for row in table):
            raise RefusedError("No game has a result yet, so there is no winner to name.")
        campaign.finished_at = timezone.now()
        campaign.final_table = [asdict(row) for row in table]
        campaign.save(update_fields=["finished_at", "final_table"])
        won = f"{listed(winners(table))} won"
        record(visit, f"finished the campaign, which {won}")
        _tell_players(visit, f"The campaign has finished, and {won}")


def reopen(visit: CampaignAccess) -> None:
    campaign = visit.campaign
    with campaign_lock(visit):
        if campaign.finished:
            campaign.finished_at = None
            campaign.final_table = None
            campaign.save(update_fields=["finished_at", "final_table"])
            record(visit, "reopened the campaign")


def copy_campaign(visit: CampaignAccess, name: str, with_players: bool = False) -> Campaign:
    """Make a campaign with this one's settings, house rules and organisers, and perhaps its unretired players."""
    old = visit.campaign
    with transaction.atomic():
        limits.must_be_free_to_organise(visit.user_id)
        new = Campaign.objects.create(name=name, **{field: getattr(old, field) for field in _COPIED})
        new.organisers.set(old.organisers.all())
        copying = CampaignAccess(new, visit.actor, visit.user_id, organises=True, own_seat=None)
        record(copying, f"created the campaign as a copy of “{old.name}”")
        if with_players:
            for seat in old.seats.filter(retired=False):
                claim = None if seat.player_id else new_secret()
                new.seats.create(name=seat.name, player_id=seat.player_id, claim=claim)
            _tell_players(copying, f"{visit.actor} gave you a seat", f"This campaign follows {old.name}.")
    return new


def _tell_players(visit: CampaignAccess, news: str, detail: str = "") -> None:
    letters = []
    for seat in visit.campaign.seats.filter(retired=False).select_related("player"):
        letters += mail.letters_to_player(visit, seat, news, detail, visit.campaign.get_absolute_url())
    mail.send(letters)
