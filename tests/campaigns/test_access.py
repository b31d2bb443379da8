"""Every route, as everyone, before and after the deadline and the reveal."""

import re

import pytest
from django.db import connection, transaction
from django.urls import reverse

from campaigns import urls
from tests.campaigns.factories import CampaignFactory, SeatFactory
from tests.campaigns.table import Table, browser_of
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db

ORGANISERS = {"organiser", "co-organiser"}
OWNER = {"owner"}
PARTIES = ORGANISERS | OWNER
MEMBERS = PARTIES | {"rival"}
SIGNED_IN = MEMBERS | {"outsider"}
ANYONE = SIGNED_IN | {"signed-out"}

KEEPING = ("enter", "start-roster", "take-over", "take-out", "submit", "submit-unchecked", "withdraw")
REVIEWING = ("decide", "waive", "unwaive", "board", "approve-plain", "board-csv", "pack", "log")
SETTING_UP = ("play", "settings", "reveal", "organisers", "house_rules", "lift", "price_version", "archive", "delete")
SETTING_UP += ("add_cap",)
SEATING = ("players", "invitation", "player", "merge", "reopen")
ADMITTED = {
    **dict.fromkeys(("join", "claim"), ANYONE),  # who holds the secret link
    **dict.fromkeys(("mine", "create"), SIGNED_IN),
    "campaign": MEMBERS,
    "aftermath": PARTIES,
    **dict.fromkeys(("battles", "report", "battle", "story"), MEMBERS),  # test_battles has who may take each step
    "play-game": MEMBERS,
    "amend": PARTIES,
    **dict.fromkeys(("rounds", "round"), MEMBERS),
    **dict.fromkeys(("pair", "change-round", "results", "game"), ORGANISERS),
    "pool": PARTIES,
    "warband": PARTIES,  # and rivals, once lists are revealed
    "start-again": OWNER,
    "submit-team": OWNER,
    **dict.fromkeys(("announce", "remove-announcement", "finish", "copy"), ORGANISERS),
    "adjust-pool": ORGANISERS,
    "public": ORGANISERS,
    **dict.fromkeys(("seat", "import", "comment", "review-comment"), PARTIES),
    "submission": PARTIES,  # and rivals, once it is approved and revealed
    **dict.fromkeys(KEEPING, OWNER),
    **dict.fromkeys((*REVIEWING, *SETTING_UP, *SEATING), ORGANISERS),
}
ROUTES = {pattern.name: pattern for pattern in urls.urlpatterns}
LIST = ("Iron Warriors", "Hidden Hand", "Vorx")
SAID = ("Private note", "Private reason", "Private comment")
FIELDS = {"comment": "Hello", "decision": "changes", "reason": "No", "decisions": 1, "do": "retire"}


class Scene:
    def __init__(self, **campaign):
        self.table = table = Table(**campaign)
        self.seat = table.seat()
        self.seat.roster.document["name"] = "Hidden Hand"
        self.seat.roster.save()
        self.sent = table.submit(self.seat, "Private note")
        table.decide(self.sent, reason="Private reason")
        table.post(table.olga, "comment", self.seat, comment="Private comment")
        self.walk_in = SeatFactory(campaign=table.campaign, player=None, claim="claim-secret")
        self.battle = table.campaign.battles.create(token="token", reported_by="ada")
        self.battle.sides.create(seat=self.seat, warband="Hidden Hand", result="win", reports=True)
        self.battle.sides.create(seat=self.walk_in, warband="Walkers", result="loss")
        outsider = UserFactory(is_staff=True)
        CampaignFactory(organisers=[outsider])
        people = {"organiser": table.olga, "co-organiser": table.cora, "owner": self.seat.player, "signed-out": None}
        people |= {"rival": SeatFactory(campaign=table.campaign).player, "outsider": outsider}
        self.clients = {who: browser_of(user) for who, user in people.items()}

    def url(self, route, **ids):
        campaign = self.table.campaign
        known = {"campaign_id": campaign.id, "seat_id": self.seat.id, "submission_id": self.sent.id} | ids
        known["battle_id"] = self.battle.id
        known |= {"number": 1, "table": 1}
        known["secret"] = self.walk_in.claim if route == "claim" else campaign.invitation
        return reverse(f"campaigns:{route}", kwargs={name: known[name] for name in ROUTES[route].pattern.converters})

    def ask(self, who, method, url):
        """Whether the gate let them in, and the page. Whatever they changed is put back."""
        client = self.clients[who]
        queries = []

        def note(execute, sql, *details):
            queries.append(sql)
            return execute(sql, *details)

        with transaction.atomic(), connection.execute_wrapper(note):
            response = client.post(url, FIELDS) if method == "POST" else client.get(url)
            transaction.set_rollback(True)
        client.cookies.pop("messages", None)
        sent_to_sign_in = response.get("Location", "").startswith(reverse("login"))
        if not sent_to_sign_in and response.status_code not in (403, 404):
            assert response.status_code in (200, 302, 405, 422)
            return True, response.text
        assert response.status_code == {"signed-out": 302, "outsider": 404}.get(who, 403), (who, method, url)
        written = [sql for sql in queries if sql.startswith(("INSERT", "UPDATE", "DELETE"))]
        assert [sql for sql in written if '"rosters_usage"' not in sql] == []  # A refusal counts towards the throttle.
        return False, response.text

    def admitted(self, method, url):
        return {who for who in self.clients if self.ask(who, method, url)[0]}


def test_every_route_is_in_the_table():
    assert sorted(pattern.name for pattern in urls.urlpatterns) == sorted(ADMITTED)


@pytest.mark.parametrize("revealed", [False, True], ids=["hidden", "revealed"])
@pytest.mark.parametrize("late", [False, True], ids=["open", "past the deadline"])
@pytest.mark.slow
def test_each_route_admits_only_its_own_and_leaks_nothing(late, revealed):
    scene = Scene(lists_hidden=not revealed)
    if late:
        scene.table.pass_deadline()
    assert all(words in scene.ask("owner", "GET", scene.url("submission"))[1] for words in (*LIST, *SAID))
    for route, admitted in ADMITTED.items():
        expected = MEMBERS if route in ("submission", "warband") and revealed else admitted
        for method in ("GET", "POST"):
            for who in ANYONE:
                let_in, page = scene.ask(who, method, scene.url(route))
                assert let_in == (who in expected), (route, method, who)
                secrets = () if who in PARTIES else SAID if who == "rival" and revealed else (*SAID, *LIST)
                # The form for a new campaign names every list in the game.
                secrets = [words for words in secrets if (route, words) != ("create", "Iron Warriors")]
                # As whole words, since among so many random tokens one will sometimes spell a short name.
                leaked = [words for words in secrets if words in page and re.search(rf"\b{re.escape(words)}\b", page)]
                assert not leaked, (route, method, who)


def test_only_organisers_keep_the_roster_of_a_player_with_no_account():
    scene = Scene()
    for route in ("seat", *KEEPING):
        assert scene.admitted("POST", scene.url(route, seat_id=scene.walk_in.id)) == ORGANISERS, route


def test_the_reveal_shows_rivals_no_version_but_the_approved_one_that_stands():
    scene = Scene(lists_hidden=False)
    newer = scene.table.submit(scene.seat, "Again")
    assert scene.admitted("GET", scene.url("submission", submission_id=newer.id)) == PARTIES
    assert scene.admitted("GET", scene.url("submission", submission_id=scene.sent.id)) == MEMBERS


def test_organising_one_campaign_reaches_no_seat_or_submission_of_another():
    scene = Scene()
    own = CampaignFactory(organisers=[scene.table.olga])
    for route, pattern in ROUTES.items():
        if {"seat_id", "submission_id", "battle_id"} & set(pattern.pattern.converters):
            assert scene.clients["organiser"].post(scene.url(route, campaign_id=own.id), FIELDS).status_code == 404
