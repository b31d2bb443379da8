"""A campaign's rules, as the terms that its rosters are edited and judged under."""

from campaigns.models import Campaign, Seat, Submission
from rosters import judging, writer
from rules.engine.judge import JudgedRoster
from rules.engine.pool import Pool
from rules.engine.roster import Roster
from rules.engine.terms import Terms
from rules.store import current_catalogue


def waived(seat: Seat) -> dict[str, int]:
    """The largest excess let through, for each problem."""
    return dict(sorted((waiver.problem, waiver.excess) for waiver in seat.waivers.all()))


def is_final(seat: Seat, submission: Submission) -> bool:
    """An approval cannot be undone once the warband has fought with it, or the pool has paid for it."""
    return seat.has_fought and submission.state == Submission.State.APPROVED


def excused(seat: Seat, submission: Submission) -> dict[str, int]:
    """A final approval keeps the exceptions that it had, though some were used up."""
    return submission.problems if is_final(seat, submission) else waived(seat)


def _pool(campaign: Campaign, seat: Seat) -> Pool | None:
    return None if seat.veterans is None else Pool(veterans=seat.veterans, balance=seat.balance, refund=campaign.refund)


def terms_for(campaign: Campaign, seat: Seat) -> Terms:
    return Terms(
        label=campaign.name,
        address=seat.get_absolute_url(),
        price_version=campaign.price_version,
        prices=campaign.prices,
        caps=campaign.caps,
        banned=campaign.banned,
        lists=campaign.lists,
        limit=campaign.limit if seat.limit is None else seat.limit,
        fresh=campaign.fresh and not seat.has_fought,
        pool=_pool(campaign, seat),
        benched=seat.benched,
        waived=waived(seat),
    )


def judge_for_seat(campaign: Campaign, seat: Seat, roster: Roster) -> JudgedRoster:
    """Under the campaign's rules as they are today."""
    return judging.judge_under(current_catalogue(), roster, terms_for(campaign, seat))


def judge_veterans(campaign: Campaign, seat: Seat) -> JudgedRoster:
    return judge_for_seat(campaign, seat, Roster.model_validate(seat.veterans))


def impose(campaign: Campaign, *seats: Seat) -> None:
    """Call in the transaction of any change that a roster's terms depend on. With no seats, it does them all."""
    for seat in seats or campaign.seats.prefetch_related("waivers"):
        if seat.roster_id:
            writer.impose(seat.roster_id, terms_for(campaign, seat))


# Released names, kept for programs that use them.
hear = judge_for_seat
hear_veterans = judge_veterans
