"""A campaign with two organisers and a player, who act through its pages."""

from datetime import timedelta

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign
from rosters import writer
from rosters.edits.members import AddMember
from rosters.models import SavedRoster
from rules.engine.frozen import freeze
from rules.engine.judge import judge
from rules.store import current_catalogue
from tests.campaigns.factories import CampaignFactory, SeatFactory
from tests.factories import SavedRosterFactory, UserFactory

LEADER = {"model": "Aspiring Champion", "name": "Vorx"}
PACK = {"model": "Chaos Space Marine", "count": 4}
WITH_WRITE_IN = [LEADER | {"write_ins": [{"name": "Cursed blade", "points": 5}]}, PACK]


def browser_of(user):
    """A new browser, signed in as the user if there is one. One write, where `force_login` makes several."""
    client = Client(headers={"host": "localhost"})
    if user:
        session = SessionStore()
        session[auth.SESSION_KEY] = str(user.pk)
        session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
        session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
        session.save()
        client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
    return client


class Table:
    def __init__(self, **campaign):
        self.olga, self.cora = (UserFactory(username=name, email=f"{name}@club.test") for name in ("olga", "cora"))
        self.campaign = CampaignFactory(organisers=[self.olga, self.cora], **campaign)

    def seat(self, name="ada", limit=None, **roster):
        player = UserFactory(username=name, email=f"{name}@club.test")
        saved = SavedRosterFactory(owner=player, **{"members": [LEADER, PACK]} | roster)
        return SeatFactory(campaign=self.campaign, player=player, roster=saved, limit=limit)

    def url(self, route, row=None):
        return reverse(f"campaigns:{route}", args=[self.campaign.id, *([row.id] if row else [])])

    def get(self, user, route, row=None):
        return browser_of(user).get(self.url(route, row))

    def post(self, user, route, row=None, **fields):
        response = browser_of(user).post(self.url(route, row), fields, follow=True)
        if row:
            row.refresh_from_db()
        return response

    def submit(self, seat, note=""):
        assert self.post(seat.player, "submit", seat, note=note).status_code == 200
        return seat.submission

    def decide(self, submission, decision="approve", reason="", by=None):
        """From a page that showed `submission` as it was when last read."""
        fields = {"decision": decision, "reason": reason, "decisions": submission.decisions}
        return self.post(by or self.olga, "decide", submission, **fields)

    def approve(self, seat, note=""):
        """Submits and approves the seat's roster for a test of what comes after, so it opens neither's next page."""
        browser_of(seat.player).post(self.url("submit", seat), {"note": note})
        seat.refresh_from_db()
        fields = {"decision": "approve", "decisions": seat.submission.decisions}
        browser_of(self.olga).post(self.url("decide", seat.submission), fields)
        seat.submission.refresh_from_db()
        assert seat.submission.state == "approved"

    def pass_deadline(self):
        Campaign.objects.update(deadline=timezone.now() - timedelta(minutes=1))


def recruit(seat):
    """Adds one more Chaos Space Marine to the working copy."""
    model = seat.roster.roster.members[1].model
    writer.apply(current_catalogue(), SavedRoster.objects.all(), seat.roster_id, AddMember(model=model))


def fill(table, players):
    """Copies one real submission to that many new seats, in every state."""
    first = table.campaign.seats.exclude(submission=None).first() or table.seat()
    original = first.submission or table.submit(first)
    for number in range(players - table.campaign.seats.count()):
        seat = SeatFactory(campaign=table.campaign, player=None, name=f"Player {number}")
        if state := ("waiting", "approved", "changes", None)[number % 4]:
            fields = ("document", "frozen_sheet", "name", "list_name", "points", "problems", "number")
            decided = {} if state == "waiting" else {"decided_by": "olga", "decided_at": timezone.now()}
            copied = {field: getattr(original, field) for field in fields}
            seat.submission = seat.submissions.create(state=state, **copied, **decided)
            seat.save()
            seat.waivers.create(problem="points:", excess=1)


def enter_approved(campaign, roster, has_fought=False):
    """Adds a seat whose roster is approved, without the steps that lead there."""
    sheet = judge(current_catalogue(), roster)
    name = f"Entrant {campaign.seats.count()}"
    veterans = roster.as_document() if has_fought else None
    seat = SeatFactory(campaign=campaign, player=None, name=name, veterans=veterans)
    seat.submission = seat.submissions.create(
        number=1,
        state="approved",
        document=roster.as_document(),
        frozen_sheet=freeze(sheet),
        name=sheet.name,
        list_name=sheet.list_name,
        points=sheet.points,
        decided_by="olga",
        decided_at=timezone.now(),
    )
    seat.save()
