"""Making one seat of two that are the same person's."""

from dataclasses import dataclass

from django.db.models import Max, QuerySet

from campaigns import keeping, mail
from campaigns.access import CampaignAccess
from campaigns.league import paired
from campaigns.log import campaign_lock, record
from campaigns.models import Battle, LedgerLine, Seat, Submission
from rosters.models import SavedRoster
from rules.engine.errors import RefusedError
from rules.engine.fingerprints import fingerprint
from rules.engine.wording import counted, listed
from rules.web.stale import refuse_if_stale


@dataclass(frozen=True)
class MergePlan:
    """What `seat` will have once `other` has been merged into it."""

    seat: Seat
    other: Seat
    versions: list[Submission]  # in the order of their new numbers
    standing: Submission | None
    roster: SavedRoster | None
    limit: int | None

    @property
    def with_account(self) -> Seat | None:
        return next((each for each in (self.seat, self.other) if each.player_id), None)

    @property
    def with_pool(self) -> Seat | None:
        return next((each for each in (self.seat, self.other) if each.has_fought), None)

    @property
    def spare_rosters(self) -> list[SavedRoster]:
        """The working copies that leave the campaign."""
        return [each.roster for each in (self.seat, self.other) if each.roster and each.roster != self.roster]

    @property
    def renumbered(self) -> list[str]:
        """Each change of number, in words."""
        changes = []
        for number, version in enumerate(self.versions, start=1):
            if version.number != number:
                changes.append(f"{version.seat.name}'s version {version.number} becomes version {number}")
        return changes


def plan(seat: Seat, other: Seat) -> MergePlan:
    """Work out the merge and change nothing, or refuse one that makes no sense."""
    _must_make_sense(seat, other)
    versions = [*_versions_of(seat), *_versions_of(other)]
    # The highest approved number is the warband that plays, so one with a pool comes last whatever its dates.
    versions.sort(key=lambda version: (version.seat.has_fought, version.submitted_at, version.id))
    standing = None
    for version in versions:
        supersedes = standing is not None and version.state == Submission.State.APPROVED
        if supersedes or version.id in (seat.submission_id, other.submission_id):
            standing = version

    def precedence(each: Seat) -> tuple[bool, bool, bool]:
        return each.has_fought, standing is not None and standing.seat_id == each.id, each.player_id is not None

    first, second = sorted((seat, other), key=precedence, reverse=True)
    limit = second.limit if first.limit is None else first.limit
    return MergePlan(seat, other, versions, standing, _working_copy(first, second), limit)


def _versions_of(seat: Seat) -> QuerySet[Submission]:
    return seat.submissions.defer("document", "frozen_sheet")


def _working_copy(first: Seat, second: Seat) -> SavedRoster | None:
    """Return the first seat's roster, or the second's if that has none. A warband that has fought is never swapped."""
    if first.has_fought or (first.roster and not first.roster.deleted_at):
        return first.roster
    return second.roster or first.roster


def _battles_between(seat: Seat, other: Seat) -> QuerySet[Battle]:
    return Battle.objects.filter(sides__seat=seat).filter(sides__seat=other)


def _must_make_sense(seat: Seat, other: Seat) -> None:
    both = f"{seat.name} and {other.name}"
    if seat.id == other.id or seat.campaign_id != other.campaign_id:
        raise RefusedError("Choose another player of this campaign.")
    if seat.player_id and other.player_id:
        raise RefusedError(f"{both} have different accounts, and a place has one. Retire or delete one place instead.")
    if _battles_between(seat, other).exclude(state=Battle.State.VOID).exists():
        raise RefusedError(f"{both} have fought each other. If that battle is a mistake, void it first.")
    if shared := paired.shared_round(seat, other):
        raise RefusedError(
            f"{both} are both in round {shared.number}, and a player has one game a round. Retire one seat instead."
        )
    if seat.has_fought and other.has_fought:
        raise RefusedError(
            f"{both} each have a warband with a points pool, and a place has one. Retire one place instead."
        )


def describe(merged: MergePlan) -> list[str]:
    """Return what the merge will do, a sentence at a time."""
    seat, other = merged.seat, merged.other
    lines = [f"{other.name}'s place goes, and one player called {seat.name} remains."]
    if (holder := merged.with_account) and holder.player:
        lines.append(
            f"It belongs to the account {holder.player.username}, who can read both places' lists and threads."
        )
    else:
        lines.append("It has no account, so the organisers keep its roster.")
    lines.append(f"{seat.name} takes over {_belongings(other)}.")
    if merged.renumbered:
        lines.append(f"Submissions are numbered afresh: {listed(merged.renumbered)}.")
    if standing := merged.standing:
        state = standing.get_state_display().lower()
        lines.append(f"{standing.seat.name}'s submission is kept: {standing.name} ({state}).")
    if merged.roster:
        lines.append(f"The working copy is {merged.roster.name}.")
    for spare in merged.spare_rosters:
        lines.append(f"The other working copy, {spare.name}, leaves the campaign and is not deleted.")
    if merged.with_account and any(_is_shared_by_keeper(each) for each in (seat, other)):
        lines.append("The share link of the roster that an organiser kept ends.")
    if pooled := merged.with_pool:
        balance = counted(seat.balance + other.balance, "point")
        lines.append(f"{pooled.name}'s warband plays on, with {balance} in its pool.")
    elif merged.limit is not None:
        lines.append(f"Its own limit is {counted(merged.limit, 'point')}.")
    if seat.retired != other.retired:
        lines.append("One of the two is retired. The merged place is not.")
    if void := _battles_between(seat, other).count():
        lines.append(f"The record of {counted(void, 'void battle')} between the two is deleted.")
    return lines


def _is_shared_by_keeper(seat: Seat) -> bool:
    return bool(seat.roster and seat.roster.share and seat.roster.owner_id != seat.player_id)


def _belongings(seat: Seat) -> str:
    counts = {
        "submission": seat.submissions.count(),
        "battle": seat.sides.exclude(battle__state=Battle.State.VOID).count(),
        "pairing": paired.pairings_of(seat).filter(round__published=True).count(),
        "comment": seat.comments.count(),
        "exception": seat.waivers.count(),
        "pool line": seat.ledger.count(),
    }
    things = [counted(count, noun) for noun, count in counts.items() if count]
    return listed([*things, f"{seat.name}'s part of the log"])


def mark_of(lines: list[str]) -> str:
    """Return a fingerprint of a description, for the form that confirms it."""
    return fingerprint("\n".join(lines))


def merge(visit: CampaignAccess, other_seat: Seat, seen: str | None = None) -> Seat:
    """Merge `other_seat` into the visit's seat, which keeps its name and address.

    With `seen`, the mark of the description that was shown, refuse if the merge would now do something else.
    """
    seat = visit.seat
    with campaign_lock(visit):
        other = visit.campaign.seats.filter(id=other_seat.id).first()
        if other is None:
            raise RefusedError(f"{other_seat.name} no longer has a place in this campaign.")
        merged = plan(seat, other)
        lines = describe(merged)
        if seen is not None:
            refuse_if_stale(seen, mark_of(lines), "One of these places has just changed. Read this again first.")
        news = f"merged {other.name} into {seat.name}"
        record(visit, f"{news}: {listed(merged.renumbered)}" if merged.renumbered else news, seat)
        carry_out(merged)
        mail.tell_player(visit, seat, f"{visit.actor} {news}", "\n".join(lines))
    return seat


def carry_out(merged: MergePlan) -> None:
    """Move everything to the seat that stays, and delete the other. The caller holds the campaign's lock."""
    seat, other = merged.seat, merged.other
    spare_rosters = merged.spare_rosters
    _battles_between(seat, other).delete()  # They are void, and a seat cannot be on both sides.
    _set_closed_pool_aside(merged)
    _renumber(merged)
    paired.hand_over(other, seat)
    for relation in Seat._meta.related_objects:
        field = relation.field.name
        relation.field.model._default_manager.filter(**{field: other}).update(**{field: seat})

    if pooled := merged.with_pool:
        seat.veterans = pooled.veterans
        seat.benched = pooled.benched
    seat.player_id = seat.player_id or other.player_id
    seat.claim = None if seat.player_id else seat.claim or other.claim
    seat.abandoned = not seat.player_id and (seat.abandoned or other.abandoned)
    seat.retired = seat.retired and other.retired
    seat.reopened = seat.reopened or other.reopened
    seat.limit = merged.limit
    seat.roster = merged.roster
    seat.submission = merged.standing
    other.delete()  # first, because no two seats may share an account, a roster or a claim link
    seat.save()
    seat.refresh_from_db()

    if seat.player_id:
        roster_ids = [seat.roster_id, *(spare.id for spare in spare_rosters)]
        keeping.hand_over(SavedRoster.objects.filter(id__in=roster_ids), seat.player_id)
    for spare in spare_rosters:
        keeping.remember_former(seat, spare.id)


def _renumber(merged: MergePlan) -> None:
    """Number both seats' submissions from 1, by way of unused numbers so that no two clash meanwhile."""
    both = Submission.objects.filter(seat__in=(merged.seat, merged.other))
    highest = both.aggregate(highest=Max("number", default=0))["highest"]
    for first in (highest + len(merged.versions) + 1, 1):
        for number, version in enumerate(merged.versions, start=first):
            both.filter(id=version.id).update(number=number)


def _set_closed_pool_aside(merged: MergePlan) -> None:
    """File the opening of a pool that has closed with the reversal that cancelled it.

    Closing a pool takes back the ledger's last opening, which must therefore be that of the pool that is open.
    """
    if pooled := merged.with_pool:
        closed = merged.other if pooled == merged.seat else merged.seat
        for line in closed.ledger.filter(kind=LedgerLine.Kind.OPENING):
            line.kind = LedgerLine.Kind.REVERSAL
            line.text = f"Opened {closed.name}'s pool, since closed. {line.text}"
            line.save(update_fields=["kind", "text"])
