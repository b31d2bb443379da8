"""An example campaign, made by the same steps that people take."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import cycle

from django.db import transaction
from django.utils import timezone

from campaigns import battles, organising, reviewing, seating, submitting
from campaigns.access import CampaignAccess
from campaigns.aftermath import recording
from campaigns.aftermath.fates import Fate, advances_open_to
from campaigns.battles import Report, SideReport
from campaigns.models import Campaign, Seat, Submission
from rosters import judging, writer
from rosters.edits import Edit
from rosters.edits.members import Duplicate, Remove
from rosters.edits.wargear import AddWriteIn, Buy
from rosters.models import SavedRoster
from rules.engine.army import ArmyList
from rules.engine.roster_file import read_roster
from rules.store import current_catalogue
from skirmish.accounts.models import User
from skirmish.installation import SetupError


@dataclass
class SignIn:
    username: str
    password: str
    part: str


class Player:
    """One seat of the demo. Most methods take the steps that leave it in the state after which they are named."""

    def __init__(self, organiser: CampaignAccess, player: CampaignAccess, seat: Seat, army: ArmyList) -> None:
        self.organiser = replace(organiser, named_seat=seat)
        self.visit = replace(player, named_seat=seat)
        self.army = army

    def enter(self) -> None:
        roster = read_roster(self.army.catalogue, {**(self.army.entry.sample or {}), "list": self.army.name})
        self.saved = writer.create(self.army.catalogue, roster, owner_id=self.visit.user_id)
        submitting.enter(self.visit, SavedRoster.objects.all(), self.saved.id)

    def edit(self, edit: Edit) -> None:
        self.saved = writer.apply(self.army.catalogue, SavedRoster.objects.all(), self.saved.id, edit).saved

    def submit(self) -> Submission:
        # An admin's changes may have made any sample illegal.
        self.saved.refresh_from_db()
        legal = judging.sheet_of(self.army.catalogue, self.saved).legal
        note = "" if legal else "These are the models that I have painted. May I have an exception?"
        self.organiser.named_submission = submitting.submit(self.visit, note)
        return self.organiser.submission

    def waiting(self) -> None:
        self.enter()
        self.submit()

    def approved(self) -> None:
        self.waiting()
        self._approve()

    def write_in(self) -> None:
        self.enter()
        self.edit(AddWriteIn(member=self.saved.roster.members[0].id, name="Trophy rack", points=0))
        self.submit()

    def illegal(self) -> None:
        self.enter()
        self.edit(Duplicate(member=self.saved.roster.members[0].id))
        self.submit()

    def changes(self) -> None:
        self.illegal()
        reviewing.decide(self.organiser, False, "One Leader only, please.", decisions_seen=0)

    def resubmitted(self) -> None:
        self.changes()
        self.edit(Remove(member=self.saved.roster.members[1].id))
        self.submit()
        reviewing.comment(self.visit, "Sorry about that. The second Leader has gone.")

    def excepted(self) -> None:
        self.enter()
        points = judging.sheet_of(self.army.catalogue, self.saved).points
        seating.set_limit(self.organiser, max(1, points - 2))
        self.submit()
        self._approve()

    def withdrawn(self) -> None:
        self.waiting()
        submitting.withdraw(self.visit)

    def retired(self) -> None:
        seating.set_retired(self.organiser, True)

    def advance(self) -> None:
        """Record the aftermath of the latest battle, giving each member that advances a different advance."""
        side_id = self.visit.seat.sides.latest("id").id
        recording.roll(self.visit, side_id, "6")
        aftermath = recording.SideAfterBattle.of(self.visit, side_id)
        fates = {resolved.member.id: Fate() for resolved in aftermath.hearing.members}
        for place, resolved in enumerate(aftermath.line[: aftermath.reckoning.advances]):
            offered = [value for _, value, _ in advances_open_to(aftermath.hearing, resolved)]
            fates[resolved.member.id] = Fate(advance=offered[place % len(offered)], detail="Battle-hardened")
        recording.save(self.visit, side_id, aftermath.digest, fates, promotion="")

    def buy(self) -> None:
        """Buy the Leader the first item that is legal and that the pool can pay for, if any, and have it approved."""
        self.saved.refresh_from_db()
        judged = judging.judge_saved(self.army.catalogue, self.saved)
        leader = judged.members[0]
        points = judged.sheet().points
        for item in leader.datasheet.offers_by_item:
            purchase = Buy(member=leader.member.id, item=item)
            after = judged.after_edit(purchase.applied_to(judged.roster, judged.army))
            if not after.problems and after.sheet().points > points:
                self.edit(purchase)
                self.submit()
                self._approve()
                return

    def _approve(self) -> None:
        sheet = self.organiser.submission.sheet
        if sheet:
            for problem in sheet.problems:
                reviewing.waive(self.organiser, problem.id, "Close enough for a first game.")
        reviewing.decide(self.organiser, True, "", decisions_seen=0)


PARTS: list[tuple[str, str, Callable[[Player], None]]] = [
    ("ada", "waiting", Player.waiting),
    ("bram", "approved again, after advances and a purchase", Player.approved),
    ("cleo", "changes requested", Player.changes),
    ("dev", "waiting, resubmitted", Player.resubmitted),
    ("edda", "waiting, asks for an exception", Player.illegal),
    ("finn", "waiting, with a write-in", Player.write_in),
    ("gita", "approved, with an exception", Player.excepted),
    ("hal", "missing: entered, not submitted", Player.enter),
    ("ines", "missing: withdrawn", Player.withdrawn),
    ("jory", "retired", Player.retired),
    ("mara", "has won a battle, with advances to record", Player.approved),
    ("nico", "has fought, with a report to confirm", Player.approved),
]

# Who reports, against whom, and whether the opponent has confirmed it.
BATTLES = [
    ("mara", "nico", True, SideReport("win", out_of_action=2, earned=30), SideReport("loss", killed=1, routed=True)),
    (
        "bram",
        "mara",
        True,
        SideReport("draw", out_of_action=1, earned=15),
        SideReport("draw", out_of_action=1, earned=15),
    ),
    (
        "gita",
        "nico",
        False,
        SideReport("win", objective_met=True, earned=25),
        SideReport("loss", out_of_action=3, earned=10),
    ),
]


def _fight(players: dict[str, Player]) -> None:
    for reporter, opponent, confirmed, own, theirs in BATTLES:
        first = players[reporter].visit
        second = players[opponent].visit
        battle = battles.report(first, (first.seat, second.seat), Report((own, theirs)), secrets.token_hex(16))
        if confirmed:
            battles.confirm(second, battle, battle.edition)


def build() -> tuple[Campaign, SignIn, list[SignIn]]:
    """Add the example campaign, and return it with the organiser's sign-in and the players'."""
    armies = [army for army in current_catalogue().armies if army.book.has_points and army.entry.sample]
    if not armies:
        raise SetupError("The demo needs a list with points and a sample roster, and this site offers none.")
    book = armies[0].book.key
    samples = cycle(army for army in armies if army.book.key == book)
    suffix = secrets.token_hex(3)  # so that the demo can be added more than once
    sign_ins = [SignIn(f"organiser-{suffix}", secrets.token_hex(8), "organiser")]
    for name, part, _ in PARTS:
        sign_ins.append(SignIn(f"{name}-{suffix}", secrets.token_hex(8), part))
    users = []
    for sign_in in sign_ins:
        user = User(username=sign_in.username)
        user.set_password(sign_in.password)  # Hashing is slow, so it happens before the database is locked.
        users.append(user)
    with transaction.atomic():
        for user in users:
            user.save()
        deadline = (timezone.now() + timedelta(days=14)).replace(minute=0, second=0, microsecond=0)
        about = "An example, with made-up players. Change anything you like."
        organiser = organising.create_campaign(
            users[0], book, name="The Example Campaign", description=about, limit=250, deadline=deadline
        )
        players = {}
        for user, (name, _, steps) in zip(users[1:], PARTS, strict=True):
            player = seating.newcomer_access(organiser.campaign, user)
            seat = seating.join(player, organiser.campaign.invitation)
            players[name] = Player(organiser, player, seat, next(samples))
            steps(players[name])
        _fight(players)
        players["bram"].advance()
        players["bram"].buy()
        Player(organiser, organiser, seating.add(organiser, "Kit"), next(samples)).waiting()
        seating.add(organiser, "Lou", limit=300)
    return organiser.campaign, sign_ins[0], sign_ins[1:]
