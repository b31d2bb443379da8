"""`skirmish demo`."""

import json

import pytest
from django.utils.html import escape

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
    assert set(printed) == {"campaign", "organiser", "players", "league"}
    for sign_in in (printed["organiser"], *printed["players"]):
        assert set(sign_in) == {"username", "password"}
        assert client.post("/accounts/login/", sign_in).status_code == 302
        assert client.get(printed["campaign"]).context["visit"].organises == (sign_in == printed["organiser"])


def test_it_has_rosters_in_every_state(demo):
    text, campaign = demo(), Campaign.objects.get(format="free")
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
    assert Campaign.objects.filter(format="free").count() == Campaign.objects.filter(format="swiss").count() == 2


def test_it_has_played_battles_and_one_to_confirm(demo):
    demo()
    campaign = Campaign.objects.get(format="free")
    assert sorted(campaign.battles.values_list("state", flat=True)) == ["confirmed", "confirmed", "reported"]
    assert sum(seat.has_fought and seat.balance > 0 for seat in campaign.seats.all()) == 3


def test_one_warband_has_advanced_and_made_a_purchase(demo):
    demo()
    seat = Campaign.objects.get(format="free").seats.get(name__startswith="bram")
    assert seat.sides.get().outcomes.filter(kind="advance").count() > 1
    assert [line.kind for line in seat.ledger.all()] == ["opening", "earnings", "purchase"]
    assert (seat.submission.number, seat.submission.state, seat.submission.problems) == (2, "approved", {})


def test_it_has_a_public_league_of_nine_teams_after_three_rounds(demo, client, every_team):
    path = json.loads(demo("--json"))["league"]
    league = client.get(f"{path}league.json").json()
    assert [len(played["games"]) for played in league["rounds"]] == [5, 5, 5]
    assert len(league["standings"]) == 9
    for row in league["standings"]:
        assert row["wins"] + row["draws"] + row["losses"] == 3
        assert row["points"] == 3 * row["wins"] + row["draws"]
    teams = set(Submission.objects.filter(seat__campaign__format="swiss").values_list("list_name", flat=True))
    assert len(teams) == 9
    assert all(escape(team) in client.get(path).text for team in teams)
