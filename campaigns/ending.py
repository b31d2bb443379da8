"""The end of a campaign: archiving it, which can be undone, and deleting it, which cannot."""

from django.urls import reverse
from django.utils import timezone

from campaigns import keeping, mail, submitting, terms
from campaigns.access import CampaignAccess
from campaigns.log import campaign_lock, record
from campaigns.models import Campaign, Comment, Seat, Submission
from campaigns.playing import what_plays
from rosters import writer
from rosters.models import SavedRoster
from rules.engine.roster import Roster
from rules.engine.wording import counted


def set_archived(visit: CampaignAccess, archived: bool) -> None:
    """Make the campaign read-only, or open it again."""
    campaign = visit.campaign
    with campaign_lock(visit, even_if_archived=True):
        if campaign.archived != archived:
            campaign.archived_at = timezone.now() if archived else None
            campaign.save(update_fields=["archived_at"])
            record(visit, "archived the campaign" if archived else "brought the campaign back from the archive")


def what_goes(campaign: Campaign) -> list[str]:
    """Return what deleting the campaign destroys, counted."""
    counts = {
        "seat": campaign.seats.count(),
        "submission": Submission.objects.filter(seat__campaign=campaign).count(),
        "battle": campaign.battles.count(),
        "comment": Comment.objects.filter(seat__campaign=campaign).count(),
        "log line": campaign.events.count(),
    }
    return [counted(count, noun) for noun, count in counts.items() if count]


def left_with_nothing(campaign: Campaign) -> list[Seat]:
    """Return the seats that have submitted a team of which no roster will remain: pasted text, or nobody's."""
    seats = []
    for seat in campaign.seats.filter(roster=None).exclude(submission=None):
        if seat.player_id is None or submitting.last_built(seat) is None:
            seats.append(seat)
    return seats


def delete_campaign(visit: CampaignAccess) -> None:
    """Delete the campaign, and leave each player their roster. The lock frees those rosters from its terms."""
    campaign = visit.campaign
    with campaign_lock(visit, even_if_archived=True):
        letters = []
        for seat in campaign.seats.exclude(player=None).select_related("player", "roster"):
            _leave_roster_with_player(campaign, seat)
            news = f"{visit.actor} deleted the campaign"
            letters += mail.letters_to_player(
                visit, seat, news, "Your rosters are still yours.", reverse("rosters:mine")
            )
        mail.send(letters)
        mail.tell_organisers(visit, f"{visit.actor} deleted the campaign", "", reverse("campaigns:mine"))
        campaign.delete()


def _leave_roster_with_player(campaign: Campaign, seat: Seat) -> None:
    """Make sure that the player owns their working copy, or else a copy of the warband that the campaign holds."""
    assert seat.player_id
    keeping.hand_over(SavedRoster.objects.filter(seat=seat), seat.player_id)
    if seat.roster and not seat.roster.deleted_at:
        return
    warband = _warband_of(seat)
    if warband is None:
        return
    own = SavedRoster.objects.filter(owner_id=seat.player_id, army_list=warband.army_list, deleted_at=None)
    if not any(saved.roster == warband for saved in own):
        writer.give(terms.catalogue_of(campaign), warband, seat.player_id)


def _warband_of(seat: Seat) -> Roster | None:
    """Return the roster that plays, or else the last that was submitted."""
    playing = what_plays(seat)
    if playing and playing.roster:
        return playing.roster
    sent = submitting.last_built(seat)
    return sent.roster if sent else None
