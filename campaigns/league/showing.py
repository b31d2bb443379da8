"""A round's games, and a player's next one, as the pages show them."""

from dataclasses import dataclass

from django.db.models import OuterRef, Q, Subquery
from django.urls import reverse

from campaigns.battles import headline
from campaigns.league import paired
from campaigns.league.results import Figures
from campaigns.models import Battle, Campaign, Pairing, Round, Seat, Side, Submission
from rules.engine.fingerprints import fingerprint


@dataclass(frozen=True)
class ShownGame:
    """A pairing with its report, if it has one. Figures are in the pairing's order, whoever reported."""

    pairing: Pairing
    sides: list[Side]

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat in (self.pairing.first, self.pairing.second) if seat]

    @property
    def state(self) -> str:
        """One of "bye", "forfeit", "missing", and the states of a battle."""
        if self.pairing.second is None:
            return "bye"
        if self.pairing.battle:
            return self.pairing.battle.state
        return "forfeit" if self.pairing.forfeit else "missing"

    @property
    def scores(self) -> Figures:
        return (self.sides[0].score, self.sides[1].score) if self.sides else (None, None)

    @property
    def primary_vp(self) -> Figures:
        return (self.sides[0].primary_vp, self.sides[1].primary_vp) if self.sides else (None, None)

    @property
    def winner(self) -> str:
        """One of "first", "second" and "draw", or nothing without a report."""
        return {"win": "first", "loss": "second", "draw": "draw"}[self.sides[0].result] if self.sides else ""

    @property
    def in_words(self) -> str:
        pairing = self.pairing
        if self.sides:
            return headline(self.sides)
        if pairing.forfeit == Pairing.Forfeit.BOTH:
            return "Both forfeited"
        if pairing.forfeit:
            return f"{getattr(pairing, pairing.forfeit).name} forfeited"
        return "Not reported" if pairing.second else "A bye, which counts as a win"

    @property
    def mark(self) -> str:
        """Changes whenever the game's players or its result do."""
        pairing = self.pairing
        edition = pairing.battle.edition if pairing.battle else 0
        return fingerprint(pairing.first_id, pairing.second_id, pairing.forfeit, pairing.battle_id, edition, self.state)

    @property
    def report_address(self) -> str:
        return _report_address(self.pairing.first, self.seats[-1])


def games_of(round_: Round) -> list[ShownGame]:
    """Return its games by table, in two queries."""
    reported = Side.objects.filter(battle__pairing__round=round_).select_related("seat").defer("undo")
    sides = {(side.battle_id, side.seat_id): side for side in reported}
    games = []
    for pairing in round_.pairings.select_related("first", "second", "battle"):
        own = []
        if pairing.battle_id and pairing.second_id:
            own = [sides.get((pairing.battle_id, seat_id)) for seat_id in (pairing.first_id, pairing.second_id)]
        games.append(ShownGame(pairing, [side for side in own if side]))
    return games


def mark_of(games: list[ShownGame]) -> str:
    """Return a mark of who plays whom."""
    return fingerprint([(game.pairing.id, game.pairing.first_id, game.pairing.second_id) for game in games])


def has_primary_op(campaign: Campaign) -> bool:
    """Tell whether results ask for each side's primary op bonus."""
    return "primary-vp" in campaign.tie_breaks or "primary-vp" in (campaign.book.tie_breaks or ())


@dataclass(frozen=True)
class NextGame:
    pairing: Pairing
    opponent: Seat | None
    sheet_address: str = ""  # only once the lists are revealed
    report_address: str = ""  # only until it is reported


def next_games(user_id: int, campaign: Campaign | None = None) -> list[NextGame]:
    """Return the user's undecided games and any bye of a current round, in one campaign or in all, in one query."""
    own = Q(first__player=user_id, first__retired=False) | Q(second__player=user_id, second__retired=False)
    rounds = Round.objects.filter(published=True, campaign__archived_at=None, campaign__finished_at=None)
    rounds = rounds.filter(campaign=campaign) if campaign else rounds.filter(campaign__seats__player=user_id)
    current = Round.objects.filter(campaign=OuterRef("round__campaign"), published=True).reverse().values("id")[:1]
    pairings = Pairing.objects.filter(own, paired.UNDECIDED | Q(second=None, round=Subquery(current)), round__in=rounds)
    with_sheets = pairings.annotate(first_sheet=_approved("first"), second_sheet=_approved("second"))
    games = []
    for pairing in with_sheets.select_related("round__campaign", "first", "second", "battle").order_by("round_id"):
        if pairing.second is None:
            games.append(NextGame(pairing, None))
        elif pairing.first.player_id == user_id:
            games.append(_against(pairing, pairing.first, pairing.second, pairing.second_sheet))
        else:
            games.append(_against(pairing, pairing.second, pairing.first, pairing.first_sheet))
    return games


def _approved(place: str) -> Subquery:
    approved = Submission.objects.filter(seat=OuterRef(place), state=Submission.State.APPROVED)
    return Subquery(approved.values("id")[:1])


def _against(pairing: Pairing, own: Seat, opponent: Seat, submission_id: int | None) -> NextGame:
    campaign = pairing.round.campaign
    sheet = ""
    if opponent.has_fought and not campaign.lists_hidden:
        sheet = reverse("campaigns:warband", args=[campaign.id, opponent.id])
    elif submission_id and not campaign.lists_hidden:
        sheet = reverse("campaigns:submission", args=[campaign.id, submission_id])
    return NextGame(pairing, opponent, sheet, "" if pairing.battle else _report_address(own, opponent))


def _report_address(own: Seat, opponent: Seat) -> str:
    return reverse("campaigns:report", args=[own.campaign_id], query={"a": own.id, "b": opponent.id})


def consequences(game: ShownGame, battle: Battle | None, winner: str) -> list[str]:
    """Return what stands although a game that counted, as `game` showed it, has been changed."""
    if game.state not in ("confirmed", "forfeit"):
        return []
    lines = []
    later = Round.objects.filter(campaign_id=game.pairing.round.campaign_id, number__gt=game.pairing.round.number)
    if later.exists():
        lines.append("The table is corrected. Later pairings stand.")
    for side in game.sides:
        if battle and side.aftermath_at and winner != game.winner:
            lines.append(f"{side.seat.name}'s recorded advances stand. To change them, reopen them from the battle.")
    return lines
