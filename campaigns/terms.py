"""A campaign's rules, as the terms that its rosters are edited and judged under."""

import sys

from django.db.models import Sum

from campaigns.models import Campaign, Seat, Submission
from rosters import judging, writer
from rules.engine.catalogue import Catalogue
from rules.engine.judge import JudgedRoster
from rules.engine.pool import Pool
from rules.engine.roster import Roster
from rules.engine.supplements import allowing
from rules.engine.terms import Terms
from rules.pricing.versions import catalogue_at
from rules.store import current_catalogue


def waived(seat: Seat) -> dict[str, int]:
    """Return the largest excess that an exception lets through, by problem."""
    largest: dict[str, int] = {}
    for waiver in seat.waivers.all():
        largest[waiver.problem] = max(waiver.excess, largest.get(waiver.problem, 0))
    return largest


def is_final(seat: Seat, submission: Submission) -> bool:
    """Tell whether an approval is past undoing: the warband has fought with it, or the pool has paid for it."""
    return seat.has_fought and submission.state == Submission.State.APPROVED


def excused(seat: Seat, submission: Submission) -> dict[str, int]:
    """Return the exceptions that cover a submission. A final approval keeps those that it used up."""
    return submission.problems if is_final(seat, submission) else waived(seat)


def catalogue_of(campaign: Campaign) -> Catalogue:
    """Return the books as the campaign's version has them, with only the supplements that it allows."""
    return allowing(catalogue_at(current_catalogue(), campaign.price_version), campaign.supplements)


def terms_for(campaign: Campaign, seat: Seat) -> Terms:
    """Return the terms that the seat's roster is judged under today."""
    return _terms(campaign, seat, seat.balance if seat.has_fought else 0)


def _terms(campaign: Campaign, seat: Seat, balance: int) -> Terms:
    pool = None
    if seat.veterans is not None:
        pool = Pool(veterans=seat.veterans, balance=balance, refund=campaign.refund)
    return Terms(
        label=campaign.name,
        address=seat.get_absolute_url(),
        price_version=campaign.price_version,
        prices=campaign.prices,
        caps=campaign.caps,
        added_caps=campaign.added_caps,
        supplements=campaign.supplements,
        banned=campaign.banned,
        lists=campaign.lists,
        limit=campaign.limit if seat.limit is None else seat.limit,
        fresh=campaign.fresh and campaign.has_advances and not seat.has_fought,
        pool=pool,
        benched=seat.benched,
        waived=waived(seat),
    )


def judge_for_seat(campaign: Campaign, seat: Seat, roster: Roster) -> JudgedRoster:
    """Judge a roster under the campaign's rules as they are today."""
    return judging.judge_under(current_catalogue(), roster, terms_for(campaign, seat))


def judge_veterans(campaign: Campaign, seat: Seat) -> JudgedRoster:
    """Judge the warband that plays, for a seat that has fought."""
    return judge_for_seat(campaign, seat, seat.veteran_roster)


def judge_as_it_plays(catalogue: Catalogue, campaign: Campaign, seat: Seat, roster: Roster) -> JudgedRoster:
    """Judge the roster that plays, with no query. `catalogue` is the campaign's. A pool has paid for its veterans."""
    today = _terms(campaign, seat, 0)
    if seat.has_fought:
        today = today.model_copy(update={"pool": None, "limit": sys.maxsize})
    return JudgedRoster.of(catalogue, roster, today)


def impose(campaign: Campaign, *seats: Seat) -> None:
    """Write today's terms onto the rosters of these seats, or of all seats. `campaign_lock` calls this."""
    entered = campaign.seats.exclude(roster=None).select_related("roster").defer("roster__document")
    if seats:
        entered = entered.filter(id__in=[seat.id for seat in seats])
    for seat in entered.annotate(pool_total=Sum("ledger__points", default=0)).prefetch_related("waivers"):
        today = _terms(campaign, seat, seat.pool_total)
        if seat.roster and seat.roster.terms != today:
            writer.impose(seat.roster.id, today)


# Released names, kept for programs that use them.
hear = judge_for_seat
hear_veterans = judge_veterans
