"""`skirmish demo`."""

import json

import pytest

from campaigns.models import Campaign, Submission
from skirmish import cli, installation
from tests.pricing import reprice

pytestmark = [pytest.mark.slow, pytest.mark.django_db]


@pytest.fixture
def demo(monkeypatch, capsys):
    monkeypatch.setattr(installation, "prepare", lambda: None)

    def run(*flags):
        assert cli.main(["demo", *flags]) == 0
        return capsys.readouterr().out

    return run


def test_every_sign_in_opens_the_campaign(demo, client):
    printed = json.loads(demo("--json"))
    assert set(printed) == {"campaign", "organiser", "players"}
    for sign_in in (printed["organiser"], *printed["players"]):
        assert set(sign_in) == {"username", "password"}
        assert client.post("/accounts/login/", sign_in).status_code == 302
        assert client.get(printed["campaign"]).context["visit"].organises == (sign_in == printed["organiser"])


def test_it_has_rosters_in_every_state(demo):
    text, campaign = demo(), Campaign.objects.get()
    assert campaign.get_absolute_url() in text
    assert set(Submission.objects.values_list("state", flat=True)) == set(Submission.State)
    waiting = [seat.submission for seat in campaign.seats.filter(submission__state="waiting")]
    kinds = {(each.number, bool(each.problems), bool(each.write_ins)) for each in waiting}
    assert kinds == {(1, False, False), (1, True, False), (1, False, True), (2, False, False)}
    for state in ({"submission": None}, {"retired": True}, {"player": None}, {"waivers__isnull": False}):
        assert campaign.seats.filter(**state).exists()


def test_it_runs_again_with_new_passwords_whatever_the_prices(demo):
    first = json.loads(demo("--json"))
    reprice({"sb.aspiring-champion": 500, "sb.cultist": 100})
    second = json.loads(demo("--json"))
    passwords = [who["password"] for run in (first, second) for who in (run["organiser"], *run["players"])]
    assert len(set(passwords)) == len(passwords)
    assert Campaign.objects.count() == 2


def test_it_has_played_battles_and_one_to_confirm(demo):
    demo()
    campaign = Campaign.objects.get()
    assert sorted(campaign.battles.values_list("state", flat=True)) == ["confirmed", "confirmed", "reported"]
    assert sum(seat.has_fought and seat.balance > 0 for seat in campaign.seats.all()) == 3


def test_one_warband_has_advanced_and_made_a_purchase(demo):
    demo()
    seat = Campaign.objects.get().seats.get(name__startswith="bram")
    assert seat.sides.get().outcomes.filter(kind="advance").count() > 1
    assert [line.kind for line in seat.ledger.all()] == ["opening", "earnings", "purchase"]
    assert (seat.submission.number, seat.submission.state, seat.submission.problems) == (2, "approved", {})
