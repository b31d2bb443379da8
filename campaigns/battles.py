"""A battle report's steps. Only confirming it takes effect, and only voiding it undoes that."""

from dataclasses import asdict, dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from campaigns import limits, mail, pool, stakes, terms
from campaigns.access import CampaignAccess
from campaigns.bench import update_bench
from campaigns.league import paired
from campaigns.log import campaign_lock, record
from campaigns.models import Battle, Campaign, LedgerLine, Pairing, Seat, Side, Submission
from rules.engine.errors import RefusedError
from rules.engine.wording import listed
from rules.web.stale import refuse_if_stale

State = Battle.State
OPEN = (State.REPORTED, State.DISPUTED)


@dataclass(frozen=True)
class SideReport:
    """What a report says of one side. With no rating, it has its warband's points."""

    result: str
    score: int | None = None
    killed: int = 0
    out_of_action: int = 0
    routed: bool = False
    objective_met: bool = False
    defends: bool = False
    earned: int = 0
    rating: int | None = None
    primary_vp: int | None = None


@dataclass(frozen=True)
class Report:
    accounts: tuple[SideReport, SideReport]
    scenario: str = ""
    note: str = ""


def ready(campaign: Campaign) -> QuerySet[Seat]:
    """Return the seats that can fight."""
    approved = Submission.objects.filter(seat=OuterRef("id"), state=Submission.State.APPROVED)
    return campaign.seats.filter(Exists(approved), retired=False)


def rating_of(campaign: Campaign, seat: Seat) -> int:
    """Return the points of the warband that plays."""
    if seat.has_fought:
        return max(0, terms.judge_veterans(campaign, seat).sheet().points)
    approved = pool.last_approved(seat)
    if approved is None or approved.points is None:
        return 0
    return max(0, approved.points)


def sides_of(battle: Battle) -> list[Side]:
    return list(battle.sides.select_related("seat"))


def wrote(visit: CampaignAccess, sides: list[Side]) -> bool:
    """Tell whether the visitor may amend the report, or withdraw it."""
    return visit.organises or any(side.reports and side.seat.player_id == visit.user_id for side in sides)


def answers(visit: CampaignAccess, sides: list[Side]) -> bool:
    """Tell whether the visitor may confirm the report, or dispute it."""
    return visit.organises or any(not side.reports and side.seat.player_id == visit.user_id for side in sides)


def awaited(sides: list[Side]) -> list[Side]:
    """Return the sides that have still to confirm an open report: both, if an organiser wrote it."""
    return [side for side in sides if not side.reports and not side.agreed]


def confirms_for(visit: CampaignAccess, sides: list[Side]) -> list[Side]:
    """Return the awaited sides that the visitor's Confirm speaks for. In their own battle, an organiser is a player."""
    plays = any(side.seat.player_id == visit.user_id for side in sides)
    if visit.organises and not plays:
        return awaited(sides)
    return [side for side in awaited(sides) if visit.keeps(side.seat)]


def names_of(sides: list[Side]) -> str:
    return listed(side.seat.name for side in sides)


def report(
    visit: CampaignAccess,
    seats: tuple[Seat, Seat],
    told: Report,
    token: str,
    settle: bool = False,
    pairing: Pairing | None = None,
) -> Battle:
    """Record a battle, and with `settle` confirm it too. A repeated token returns the battle that it made.

    It is the report of `pairing`, or else of any game that the two have still to report. That needs no approved roster.
    """
    campaign = visit.campaign
    _require(visit.organises or (not settle and any(seat.player_id == visit.user_id for seat in seats)))
    with campaign_lock(visit):
        if made := Battle.objects.filter(token=token).first():
            if made.campaign_id != campaign.id:
                raise RefusedError("That form has been used already. Start a new report.")
            return made
        if seats[0].id == seats[1].id:
            raise RefusedError("A battle needs two different players.")
        limits.must_have_room(
            campaign.battles, limits.MOST_BATTLES, "A campaign may have {} battles. Start a new season."
        )
        battle = campaign.battles.create(token=token, reported_by=visit.actor)
        if pairing := pairing or paired.game_to_report(seats):
            pairing.battle = battle
            pairing.save(update_fields=["battle"])
        else:
            paired.must_not_be_forfeited(seats)
        for seat in seats:
            approved = pool.last_approved(seat)
            if not pairing and not ready(campaign).filter(id=seat.id).exists():
                raise RefusedError(f"{seat.name} has retired or has no approved roster, and so cannot fight.")
            battle.sides.create(seat=seat, warband=approved.name if approved else "")
        _write(visit, battle, told, "reported", settle)
    return battle


def amend(visit: CampaignAccess, battle: Battle, told: Report, edition: int, settle: bool = False) -> None:
    _require(visit.organises or (not settle and wrote(visit, sides_of(battle))))
    with campaign_lock(visit):
        _must_be_open(battle, edition)
        battle.edition += 1
        _write(visit, battle, told, "amended", settle)


def _write(visit: CampaignAccess, battle: Battle, told: Report, verb: str, settle: bool) -> None:
    stake = stakes.game_of(visit.campaign).stake_in(told.scenario)
    defenders = [account for account in told.accounts if account.defends]
    if stake and len(defenders) != 1:
        raise RefusedError(f"Say who defended in {stake.name}.")
    if stake and defenders[0].routed and defenders[0].result == Side.Result.WIN:
        raise RefusedError(f"A defender who routs cannot win {stake.name}. Check the result.")
    battle.scenario = stake.name if stake else told.scenario
    battle.note = told.note
    battle.state = State.REPORTED
    battle.dispute = ""
    battle.save()
    sides = sides_of(battle)
    for side, account in zip(sides, told.accounts, strict=True):
        for field, value in asdict(account).items():
            setattr(side, field, value)
        if account.rating is None:
            side.rating = rating_of(visit.campaign, side.seat)
        if not stake:
            side.defends = False
        # The report belongs to whoever wrote it last, and nobody has yet agreed to these words.
        side.reports = side.seat.player_id == visit.user_id
        side.agreed = False
        side.save()
    if settle:
        record(visit, f"{verb} {_named(battle, sides)}: {headline(sides)}")
        _take_effect(visit, battle, sides)
    else:
        announce(visit, battle, sides, verb, headline(sides), _counts_once(sides))
        _tell_organisers_to_confirm(visit, battle, sides)


def confirm(visit: CampaignAccess, battle: Battle, edition: int, settle: bool = False) -> None:
    """Agree to the report, which counts once no side is awaited. With `settle`, an organiser agrees for both."""
    _require(visit.organises or (not settle and answers(visit, sides_of(battle))))
    with campaign_lock(visit):
        _must_be_open(battle, edition)
        sides = sides_of(battle)
        agreeing = awaited(sides) if settle else confirms_for(visit, sides)
        if agreeing == awaited(sides):
            _take_effect(visit, battle, sides)
            return
        if not agreeing:
            raise RefusedError(f"You have agreed to this report already. {_counts_once(sides)}")
        for side in agreeing:
            side.agreed = True
            side.save(update_fields=["agreed"])
        announce(visit, battle, sides, "agreed to the report of", headline(sides), _counts_once(sides))
        _tell_organisers_to_confirm(visit, battle, sides)


def _counts_once(sides: list[Side]) -> str:
    return f"It counts once it is confirmed by {names_of(awaited(sides))}."


def _tell_organisers_to_confirm(visit: CampaignAccess, battle: Battle, sides: list[Side]) -> None:
    """Mail the organisers if the report awaits a player who has no account."""
    absent = [side for side in awaited(sides) if side.seat.player_id is None]
    if absent:
        news = f"Confirm {_named(battle, sides)} for {names_of(absent)}"
        detail = f"{headline(sides)}. A player with no account needs an organiser to confirm for them."
        mail.tell_organisers(visit, news, detail, battle.get_absolute_url())


def _take_effect(visit: CampaignAccess, battle: Battle, sides: list[Side]) -> None:
    """Confirm the battle, and pay out what it earned."""
    battle.state = State.CONFIRMED
    battle.confirmed_by = visit.actor
    battle.confirmed_at = timezone.now()
    battle.save()
    game = stakes.game_of(visit.campaign)
    is_paired = Pairing.objects.filter(battle=battle).exists()
    for side, enemy in (sides, sides[::-1]):
        seat = side.seat
        if game.grows and (pool.last_approved(seat) or not is_paired):  # A paired player needs no roster.
            pool.open_for(visit, seat)
        if side.earned and seat.has_fought:
            text = f"Earned against {enemy.seat.name}"
            pool.post(visit, seat, LedgerLine.Kind.EARNINGS, side.earned, text, battle=battle)
        seat.reopened = True
        seat.save(update_fields=["reopened"])
        update_bench(seat)
    if stake := game.stake_in(battle.scenario):
        attacker, defender = sorted(sides, key=lambda side: side.defends)
        if defender.defends:
            stakes.pay_out(visit, battle, stake, attacker, defender)
    announce(visit, battle, sides, "confirmed", headline(sides), "Record your advances." if game.grows else "")
    for side in sides:
        if side.seat.has_fought and side.seat.player_id is None and not side.seat.retired:
            news = f"Record {side.seat.name}'s advances from {_named(battle, sides)}"
            mail.tell_organisers(visit, news, "They have no account, so it falls to you.", side.aftermath_address)


def dispute(visit: CampaignAccess, battle: Battle, edition: int, reason: str) -> None:
    sides = sides_of(battle)
    _require(answers(visit, sides))
    if not reason.strip():
        raise RefusedError("Say what is wrong with the report.")
    with campaign_lock(visit):
        _must_be_open(battle, edition)
        battle.state = State.DISPUTED
        battle.dispute = reason
        battle.save()
        battle.sides.update(agreed=False)
        announce(visit, battle, sides, "disputed", reason)
        mail.tell_organisers(
            visit, f"{visit.actor} disputed {_named(battle, sides)}", reason, battle.get_absolute_url()
        )


def void(visit: CampaignAccess, battle: Battle, reason: str = "") -> None:
    """Void a battle. Once it is confirmed only an organiser may, so that no player can shed a defeat."""
    _require(wrote(visit, sides_of(battle)))
    with campaign_lock(visit):
        battle.refresh_from_db()
        sides = sides_of(battle)
        was_confirmed = battle.state == State.CONFIRMED
        if battle.state == State.VOID:
            raise RefusedError("This battle is already void.")
        if was_confirmed and not visit.organises:
            raise RefusedError("This battle has been confirmed, so only an organiser can void it.")
        recorded = [side.seat.name for side in sides if side.aftermath_at]
        if recorded:
            raise RefusedError(
                f"{recorded[0]}'s advances are recorded, so this battle cannot be changed. "
                "Reopen them first, or adjust the points pools instead."
            )
        battle.state = State.VOID
        battle.save()
        paired.release(battle)
        if was_confirmed:
            _undo(visit, battle, sides)
        dice = [f"{side.seat.name}'s die was {side.die}." for side in sides if side.die]
        announce(visit, battle, sides, "voided", " ".join([reason, *dice]).strip())


def _undo(visit: CampaignAccess, battle: Battle, sides: list[Side]) -> None:
    pool.reverse_battle(visit, battle)
    for side in sides:
        seat = side.seat
        stakes.give_back(side)
        update_bench(seat)
        pool.close_if_unfought(visit, seat)


def headline(sides: list[Side]) -> str:
    """Return the result in a few words, such as "Ada beat Bram, 15 to 9"."""
    first, second = sorted(sides, key=lambda side: side.result != Side.Result.WIN)
    verb = "beat" if first.result == Side.Result.WIN else "drew with"
    score = "" if None in (first.score, second.score) else f", {first.score} to {second.score}"
    return f"{first.seat.name} {verb} {second.seat.name}{score}"


def _require(allowed: bool) -> None:
    if not allowed:
        raise PermissionDenied


def _must_be_open(battle: Battle, edition: int) -> None:
    battle.refresh_from_db()
    if battle.state == State.CONFIRMED:
        raise RefusedError(f"{battle.confirmed_by} has already confirmed this battle.")
    if battle.state == State.VOID:
        raise RefusedError("This battle is void.")
    refuse_if_stale(edition, battle.edition, "The report has been amended since you opened it. Read it again first.")


def _named(battle: Battle, sides: list[Side]) -> str:
    name = f"the battle between {sides[0].seat.name} and {sides[1].seat.name}"
    return f"{name} ({battle.scenario})" if battle.scenario else name


def announce(
    visit: CampaignAccess, battle: Battle, sides: list[Side], verb: str, detail: str, advice: str = ""
) -> None:
    """Log a step, and mail both players."""
    news = f"{verb} {_named(battle, sides)}"
    record(visit, f"{news}: {detail}" if detail else news)
    body = "\n\n".join(part for part in (detail, advice) if part)
    letters = []
    for side in sides:
        letters += mail.letters_to_player(visit, side.seat, f"{visit.actor} {news}", body, battle.get_absolute_url())
    mail.send(letters)


# Released names, kept for programs that use them.
Account = SideReport
