"""The public page and its files."""

import pytest
from django.test import Client

from campaigns import ending, organising, seating
from campaigns.league import season
from tests.campaigns.factories import SeatFactory
from tests.campaigns.fighting import approve, fight, visit_of
from tests.campaigns.league.public_event import Event
from tests.campaigns.people import at
from tests.campaigns.table import LEADER, PACK, Table, browser_of
from tests.factories import PASSWORD

pytestmark = pytest.mark.django_db

ADDRESSES = ("", "pairings/", "rounds/1/", "rounds/1/slips/", "standings.csv", "results.csv", "league.json")


@pytest.fixture
def event():
    return Event()


def test_a_campaign_has_no_public_page_until_it_is_turned_on():
    table = Table()
    assert "The public page is off" in table.get(table.olga, "public").text
    for guess in (table.campaign.id, table.campaign.invitation, "None"):
        assert Client().get(f"/events/{guess}/").status_code == 404


@pytest.mark.parametrize("steps", [["off"], ["renew"], ["off", "on"]])
def test_turning_it_off_or_making_a_new_link_ends_every_old_address(event, steps):
    event.add_round(("AB", {}))
    tags = {event.path + address: event.read(address)["ETag"] for address in ADDRESSES}
    for step in steps:
        event.switch(step)
    for address, tag in tags.items():
        assert Client().get(address, headers={"If-None-Match": tag}).status_code == 404
    assert steps == ["off"] or event.read().status_code == 200


def test_an_old_tab_neither_replaces_the_link_nor_brings_the_page_back(event):
    first = event.path
    event.switch("on")
    assert event.path == first
    event.switch("off")
    assert "No link was made" in event.switch("renew").text
    assert event.path == ""


def test_an_archived_campaign_keeps_its_page_until_it_is_turned_off(event):
    ending.set_archived(visit_of(event, event.olga), True)
    assert event.read().status_code == 200
    event.switch("off")
    assert event.path == ""


def test_a_finished_campaign_names_its_winner_and_can_turn_its_page_off(event):
    event.add_round((["Ada", "Bo"], {"scores": (2, 1)}))
    assert "Winner" not in event.read().text
    season.finish(visit_of(event, event.olga))
    assert "Winner" in event.read().text
    assert "<h2>Ada</h2>" in event.read().text
    event.switch("off")
    assert event.path == ""


def test_the_files_tell_of_every_kind_of_game(event):
    event.add_round(
        ("AB", {"scores": (15, 9)}),
        ("CD", {"scores": (0, 0)}),
        ("EF", {"scores": (3, 1), "state": "reported"}),
        ("GH", {"forfeit": "first"}),
        ("IJ", {"forfeit": "both"}),
        ("K", {}),
    )
    league = event.read("league.json").json()
    assert (list(league), league["name"]) == (["name", "rounds", "standings"], "Winter Open")
    games = [
        {"table": 1, "players": ["A", "B"], "scores": [15, 9], "winner": "A"},
        {"table": 2, "players": ["C", "D"], "scores": [0, 0], "winner": None},
        {"table": 3, "players": ["E", "F"], "scores": None, "winner": None},
        {"table": 4, "players": ["G", "H"], "scores": [], "winner": "H"},
        {"table": 5, "players": ["I", "J"], "scores": [], "winner": None},
        {"table": 6, "players": ["K"], "scores": [], "winner": "K"},
    ]
    assert league["rounds"] == [{"number": 1, "games": games}]
    assert league["standings"][0] == {"rank": 1, "player": "A", "points": 3, "wins": 1, "draws": 0, "losses": 0}
    head, *rows = event.rows("standings.csv")
    assert head == list(league["standings"][0])
    assert rows == [[str(value) for value in row.values()] for row in league["standings"]]
    assert [",".join(row) for row in event.rows("results.csv")] == [
        "round,table,player_1,player_2,score_1,score_2,winner,status",
        "1,1,A,B,15,9,A,played",
        "1,2,C,D,0,0,,played",
        "1,3,E,F,,,,unplayed",
        "1,4,G,H,,,H,forfeit",
        "1,5,I,J,,,,forfeit",
        "1,6,K,,,,K,bye",
    ]
    assert event.read("rounds/1/slips/").text.count('class="result-slip"') == 3


def test_a_draft_shows_nowhere(event):
    event.add_round(("AB", {}))
    event.add_round((["Latecomer"], {}), published=False)
    for address in ADDRESSES:
        assert "Latecomer" not in event.read(address).text
        assert "Round 2" not in event.read(address).text
    assert event.read("rounds/2/").status_code == event.read("rounds/2/slips/").status_code == 404


def test_free_play_shows_its_battles():
    event = Event(format="free")
    fight(event, event.seat("ada"), event.seat("bram"), winner="b")
    assert "lost to" in event.read().text
    assert event.read("league.json").json()["rounds"] == []
    assert event.rows("results.csv")[1] == ["", "", "ada", "bram", "", "", "bram", "played"]


def test_names_stay_text_and_are_never_e_mail_addresses(event):
    event.add_round((["=SUM(A1)", "<b>Bo</b>"], {"scores": (2, 1)}), (["cy@club.test", "Di"], {}))
    for address in ADDRESSES:
        assert "cy@…" in event.read(address).text
        assert "club.test" not in event.read(address).text
    assert "<b>Bo" not in event.read().text
    assert event.rows("standings.csv")[1][1] == event.rows("results.csv")[1][2] == "'=SUM(A1)"


@pytest.mark.parametrize("has_fought", [False, True])
def test_a_list_shows_only_while_revealed_and_without_anything_private(event, has_fought):
    seat = event.seat(members=[LEADER | {"notes": "Private plan"}, PACK])
    event.decide(event.submit(seat, "Private note"), reason="Private reason")
    event.post(event.olga, "comment", seat, comment="Private comment")
    if has_fought:
        fight(event, seat, event.seat("bram"))
    address = f"lists/{seat.id}/"
    for hidden in (True, False, True):
        organising.change(visit_of(event, event.olga), lists_hidden=hidden)
        page, sheet = event.read().text, event.read(address).text
        assert ("Iron Warriors" in page, "Vorx" in sheet) == (not hidden, not hidden)
        assert "Private" not in page + sheet


def test_the_reveal_shows_no_unapproved_list_and_none_from_another_campaign():
    event = Event(lists_hidden=False)
    waiting, moved = event.seat("ada"), event.seat("bram")
    event.submit(waiting)
    approve(event, moved)
    event.campaign.seats.filter(id=moved.id).update(campaign=SeatFactory().campaign)
    assert [event.read(f"lists/{seat.id}/").status_code for seat in (waiting, moved)] == [404, 404]


def test_an_event_that_fixes_only_teams_shows_no_members():
    event = Event(lists_hidden=False)
    approve(event, seat := event.seat())
    organising.change(visit_of(event, event.olga), fixes_team_only=True)
    page = event.read(f"lists/{seat.id}/").text
    assert "Iron Warriors" in page
    assert "Vorx" not in page


def test_it_is_the_same_page_for_everyone(event):
    organisers = browser_of(event.olga).get(event.path)
    assert "olga" not in organisers.text
    assert organisers.text == browser_of(None).get(event.path).text
    assert not organisers.cookies


def test_an_unchanged_page_takes_one_query_and_answers_a_refresh_with_304(event, django_assert_num_queries):
    event.add_round(("AB", {}))
    first = event.read(**{"Accept-Encoding": "gzip"})
    with django_assert_num_queries(2):
        assert event.read().status_code == 200
        assert event.read(**{"If-None-Match": first["ETag"]}).status_code == 304


def test_a_rename_an_announcement_and_a_deleted_account_each_reach_the_page(event):
    seat = event.seat("ada")
    event.add_round((["ada", "Bo"], {"scores": (2, 1)}))

    for change, words in (
        (lambda: seating.rename(at(event, event.olga, seat), "Adelaide"), "Adelaide"),
        (lambda: season.announce(visit_of(event, event.olga), "Lunch is at one"), "Lunch is at one"),
        (lambda: browser_of(seat.player).post("/accounts/delete/", {"password": PASSWORD}), "Retired"),
    ):
        before = event.read()
        change()
        assert words not in before.text
        assert words in event.read(**{"If-None-Match": before["ETag"]}).text
