"""A player's steps: entering a roster, submitting it and withdrawing it."""

from typing import Any

from django.db.models import QuerySet

from campaigns import drafts, limits, mail, pool, reviewing, terms
from campaigns.access import CampaignAccess
from campaigns.log import campaign_lock, record
from campaigns.models import Campaign, Seat, Submission
from rosters import writer
from rosters.edits.members import AddMember
from rosters.models import SavedRoster
from rules.engine.army import ArmyList
from rules.engine.catalogue import Catalogue
from rules.engine.errors import RefusedError
from rules.engine.frozen import freeze
from rules.engine.roster import Roster
from rules.engine.roster_file import sample_roster
from rules.engine.sheet import Sheet
from rules.engine.supplements import allowing
from rules.engine.wording import counted
from rules.pricing.versions import catalogue_at
from rules.store import current_catalogue


def allowed_armies(catalogue: Catalogue, campaign: Campaign) -> list[ArmyList]:
    """Return the lists that the campaign allows, as its version has them."""
    pinned = allowing(catalogue_at(catalogue, campaign.price_version), campaign.supplements)
    armies = pinned.armies_of(campaign.book_id)
    return [army for army in armies if not campaign.lists or army.key in campaign.lists]


def _allowed_army(campaign: Campaign, list_key: str) -> ArmyList | None:
    for army in allowed_armies(current_catalogue(), campaign):
        if army.key == list_key:
            return army
    return None


def takes_unchecked(catalogue: Catalogue, campaign: Campaign) -> bool:
    """Tell whether the game lets a player paste in a team that we have no data for."""
    books = catalogue_at(catalogue, campaign.price_version).entries.books
    return books[books[campaign.book_id].game_key].has("pasted-teams")


def why_closed(visit: CampaignAccess, seat: Seat) -> str:
    """Return why the seat can neither submit nor withdraw, or "" if it can."""
    if seat.retired:
        return f"{seat.name} has retired from this campaign. An organiser can reinstate them."
    if visit.campaign.past_deadline and not seat.reopened and not seat.has_fought:
        return "The deadline has passed. An organiser can reopen submissions for one player."
    return ""


def enter(visit: CampaignAccess, rosters: QuerySet[SavedRoster], roster_id: str) -> SavedRoster:
    """Make one of the visitor's `rosters` the seat's working copy, in place of any other."""
    seat = visit.seat
    with campaign_lock(visit):
        _must_be_unfought(seat)
        saved = rosters.filter(id=roster_id, deleted_at=None).select_for_update().first()
        if saved is None:
            raise RefusedError("That roster is not one of yours, or is in the bin.")
        if Seat.objects.filter(roster=saved).exclude(id=seat.id).exists():
            raise RefusedError(f"{saved.name} is already entered elsewhere. Copy it, and enter the copy.")
        if not _allowed_army(visit.campaign, saved.army_list):
            raise RefusedError(f"{visit.campaign.name} does not allow the list that {saved.name} is from.")
        _replace_roster(visit, saved)
    return saved


def start(visit: CampaignAccess, list_key: str, from_sample: bool) -> SavedRoster:
    """Enter a new roster: the list's sample, or else its Leader alone."""
    with campaign_lock(visit):
        _must_be_unfought(visit.seat)
        army = _allowed_army(visit.campaign, list_key)
        if army is None:
            raise RefusedError(f"{visit.campaign.name} does not allow that list. Choose another.")
        roster = sample_roster(army) if from_sample else _leader_alone(army)
        if roster is None:
            raise RefusedError(f"{army.name} has no sample. Start from scratch.")
        saved = _create(visit, roster, visit.user_id)
        _replace_roster(visit, saved)
    return saved


def must_be_enterable(visit: CampaignAccess, roster: Roster) -> None:
    """Refuse a roster that the seat cannot enter."""
    _must_be_unfought(visit.seat)
    if not _allowed_army(visit.campaign, roster.army_list):
        name = terms.catalogue_of(visit.campaign).army(roster.army_list).name
        raise RefusedError(f"{visit.campaign.name} does not allow the {name} list.")


def enter_imported(visit: CampaignAccess, roster: Roster) -> SavedRoster:
    """Enter a new roster, which is the player's own if they have an account, whoever brought it in."""
    seat = visit.seat
    with campaign_lock(visit):
        must_be_enterable(visit, roster)
        owner_id = seat.player_id or visit.user_id
        saved = seat.roster
        if saved and not saved.deleted_at and saved.owner_id == owner_id and saved.roster == roster:
            return saved  # such as on a second click
        saved = _create(visit, roster, owner_id)
        _replace_roster(visit, saved, "imported a")
    return saved


def _create(visit: CampaignAccess, roster: Roster, owner_id: int) -> SavedRoster:
    """Save a new roster at the campaign's prices, so that it does not open with news that they changed."""
    return writer.create(terms.catalogue_of(visit.campaign), roster, owner_id=owner_id)


def _leader_alone(army: ArmyList) -> Roster:
    """Return a roster of just the Leader, or an empty one if the list has a choice of Leader."""
    roster = Roster(army_list=army.key)
    leaders = [key for key, model in army.models.items() if model.role != "trooper"]
    return AddMember(model=leaders[0]).applied_to(roster, army) if len(leaders) == 1 else roster


def take_over(visit: CampaignAccess) -> SavedRoster:
    """Enter the visitor's own copy of a roster that somebody else keeps, who is left with the original."""
    seat = visit.seat
    with campaign_lock(visit):
        if seat.roster is None:
            raise RefusedError("There is no roster to take over. Enter one first.")
        if seat.roster.owner_id == visit.user_id:
            return seat.roster
        saved = _create(visit, seat.roster.roster, visit.user_id)
        _replace_roster(visit, saved, "took over the")
    return saved


def start_again(visit: CampaignAccess) -> SavedRoster:
    """Put the working copy back to the warband that plays, or else to what was last submitted.

    If there is none to change, it makes a new one.
    """
    seat = visit.seat
    with campaign_lock(visit):
        if seat.has_fought:
            roster, cause = seat.veteran_roster, "Went back to the approved roster"
        elif (sent := last_built(seat)) and sent.roster:
            roster, cause = sent.roster, f"Went back to version {sent.number}"
        else:
            raise RefusedError(f"{seat.name} has submitted no roster to go back to. Enter one instead.")
        usable = SavedRoster.objects.filter(deleted_at=None, owner_id=visit.user_id, army_list=roster.army_list)
        if (saved := usable.filter(id=seat.roster_id or "").select_for_update().first()) is None:
            saved = _create(visit, roster, visit.user_id)
            _replace_roster(visit, saved, "made a new working copy of the")
        elif saved.roster != roster:
            writer.overwrite(current_catalogue(), saved, roster, cause)
    return saved


def last_built(seat: Seat) -> Submission | None:
    """Return the seat's latest submission that is a roster, and not pasted text."""
    return seat.submissions.exclude(points=None).defer("frozen_sheet").first()


def _must_be_unfought(seat: Seat) -> None:
    if seat.has_fought:
        raise RefusedError(f"{seat.name}'s warband has fought, so it cannot be swapped or taken out. Edit it instead.")


def working_sheet(visit: CampaignAccess, roster: Roster) -> Sheet:
    return terms.judge_for_seat(visit.campaign, visit.seat, roster).sheet()


def take_out(visit: CampaignAccess) -> None:
    """Free the working copy from the campaign's rules. What has been submitted stands."""
    with campaign_lock(visit):
        _must_be_unfought(visit.seat)
        _replace_roster(visit, None, "took out the")


def _replace_roster(visit: CampaignAccess, saved: SavedRoster | None, did: str = "entered a") -> None:
    seat = visit.seat
    if saved == seat.roster:
        return
    record(visit, f"{did} roster for {seat.name}", seat)
    seat.roster = saved
    seat.save(update_fields=["roster"])


def submit(visit: CampaignAccess, note: str) -> Submission:
    seat = visit.seat
    with campaign_lock(visit):
        saved = seat.roster
        if saved is None or saved.deleted_at:
            raise RefusedError("There is no roster to submit. Enter one first.")
        if visit.campaign.fixes_team_only:
            return submit_team(visit, saved.army_list, note)
        sheet = working_sheet(visit, saved.roster)
        if (standing := seat.submission) and _nothing_new(seat, standing, saved.roster):
            return standing
        if abs(sheet.points) > limits.DEAREST_ROSTER:
            raise RefusedError(f"A submitted roster may cost {limits.DEAREST_ROSTER:,} at most.")
        if not sheet.legal and not note.strip():
            problems = counted(len(sheet.problems), "problem")
            raise RefusedError(f"This roster has {problems}. Fix it, or write a note that asks for an exception.")
        return _freeze(
            visit,
            note,
            document=saved.document,
            frozen_sheet=freeze(sheet.excusing({})) | drafts.frozen_beside(visit.campaign, seat, sheet),
            name=sheet.name,
            list_name=sheet.list_name,
            points=sheet.points,
            problems=sheet.excesses,
            write_ins=sheet.write_ins,
        )


def _nothing_new(seat: Seat, standing: Submission, roster: Roster) -> bool:
    """Tell whether the roster is already approved and playing, as on a second click that was approved at once."""
    return terms.is_final(seat, standing) and roster == standing.roster == seat.veteran_roster


def submit_team(visit: CampaignAccess, list_key: str, note: str = "") -> Submission:
    """Submit a team and none of its operatives, in an event that fixes no more than that."""
    with campaign_lock(visit):
        if not visit.campaign.fixes_team_only:
            raise RefusedError("This campaign takes whole rosters. Enter one, and submit that.")
        army = _allowed_army(visit.campaign, list_key)
        if army is None:
            raise RefusedError(f"Choose one of the teams that {visit.campaign.name} allows.")
        return _freeze(visit, note, name=army.name, list_name=army.name, team=army.key)


def submit_unchecked(visit: CampaignAccess, team: str, pasted: str, note: str) -> Submission:
    with campaign_lock(visit):
        if not takes_unchecked(current_catalogue(), visit.campaign):
            raise RefusedError("This campaign takes only rosters that are built here.")
        return _freeze(visit, note, name=team, list_name=team, pasted=pasted, team="")


def _freeze(visit: CampaignAccess, note: str, **frozen: Any) -> Submission:
    """Store the seat's next submission, unless the one that stands is the same."""
    seat = visit.seat
    standing = seat.submission
    _must_be_open(visit)
    repeated = standing and all(getattr(standing, field) == value for field, value in frozen.items())
    if standing and repeated and standing.state != Submission.State.CHANGES and note in ("", standing.note):
        return standing
    limits.must_have_room(seat.submissions, limits.MOST_SUBMISSIONS, "A player may submit {} versions in one campaign.")
    number = seat.submissions.count() + 1
    submission = seat.submissions.create(number=number, submitted_by=visit.actor, note=note, **frozen)
    seat.submission = submission
    seat.save(update_fields=["submission"])
    record(visit, f"submitted {seat.name}'s version {number}", seat)
    # A note is meant to be read, even if no decision is needed.
    if not reviewing.approve_automatically(visit, submission) or note:
        mail.tell_organisers(visit, f"{seat.name} has submitted a roster", note, submission.get_absolute_url())
    return submission


def withdraw(visit: CampaignAccess) -> None:
    seat = visit.seat
    with campaign_lock(visit):
        _must_be_open(visit)
        if (standing := seat.submission) is None:
            raise RefusedError("There is nothing to withdraw.")
        if terms.is_final(seat, standing):
            raise RefusedError("This warband has fought, so its approved roster cannot be withdrawn.")
        if standing.state == Submission.State.APPROVED:
            raise RefusedError(f"Version {standing.number} is approved, and counts until another is. Submit a new one.")
        standing.state = Submission.State.WITHDRAWN
        standing.save(update_fields=["state"])
        seat.submission = pool.last_approved(seat)
        seat.save(update_fields=["submission"])
        record(visit, f"withdrew {seat.name}'s version {standing.number}", seat)


def _must_be_open(visit: CampaignAccess) -> None:
    if reason := why_closed(visit, visit.seat):
        raise RefusedError(reason)
