"""Shared games, through the requests that their pages make."""

import pytest
from django.utils import timezone

from campaigns.league import results
from campaigns.models import Campaign, Pairing
from rosters import selecting
from rosters.games import marks, sides
from rosters.models import GameSide, SharedGame
from rules.engine.roster_file import sample_roster
from rules.store import current_catalogue
from tests.campaigns.league.playing import League
from tests.campaigns.table import browser_of
from tests.crawling import crawl
from tests.factories import PASSWORD, SavedRosterFactory

pytestmark = pytest.mark.django_db


class Phone:
    def __init__(self, client, response):
        self.client, self.address = client, response["Location"]

    def news(self):
        return self.client.get(f"{self.address}news/").json()

    def mark(self, after=None, **document):
        after = self.news()["own"]["number"] if after is None else after
        body = {"after": after, "writer": "phone", "marks": document}
        return self.client.post(f"{self.address}marks/", body, "application/json")

    def step(self, route, **fields):
        return self.client.post(f"{self.address}{route}/", fields)

    def shown_mark(self):
        return self.news()["result"].split('name="seen" value="')[1][:16]

    def accept(self, **fields):
        return self.step("accept", seen=self.shown_mark(), **fields)

    def all_that_it_can_read(self):
        pages = [page.response.content for page in crawl(self.client, "/games/", each=1)]
        pages += [self.client.get(self.address + route).content for route in ("", "news/", "options/", "odds/")]
        pages += [self.mark(after=999).content, self.mark().content, self.step("accept", seen="stale").content]
        return b"".join(pages).decode(errors="replace")


@pytest.fixture
def phones(user):
    members = [{"model": "Aspiring Champion", "name": "Quillon", "notes": "Private plan"}]
    saved = SavedRosterFactory(owner=user, name="Hidden Hand", members=members)
    host, guest = browser_of(user), browser_of(None)
    ada = Phone(host, host.post(f"/rosters/{saved.id}/games/"))
    joined = guest.post(f"/games/join/{ada.news()['invitation']}/", {"roster": f"sample:{saved.army_list}"})
    return ada, Phone(guest, joined)


@pytest.fixture
def playing(phones):
    for phone in phones:
        phone.step("ready")
    return phones


@pytest.mark.slow
def test_no_secret_hidden_list_or_note_reaches_the_other_side_early(phones):
    ada, bram = phones
    secret = {"tac_op": "Unspoken op"}
    ada.mark(secret=secret, previous={"secret": secret}, members={"unseen-member": {}})
    ada.step("ready")
    never = ("Unspoken op", "Private plan", ada.address, ada.news()["stamp"])
    read = bram.all_that_it_can_read()
    assert not [words for words in (*never, "Quillon", "Hidden Hand", "unseen-member") if words in read]

    bram.step("ready")
    read = bram.all_that_it_can_read()
    assert "Quillon" in read
    assert not [words for words in never if words in read]
    assert {bram.client.get(ada.address + route).status_code for route in ("", "news/", "options/", "odds/")} == {404}
    assert ada.news()["own"]["marks"]["secret"] == secret

    ada.mark(ops=secret)
    assert bram.news()["opponent"]["marks"] == {"ops": secret}


def test_a_poll_with_no_news_takes_one_query(playing, django_assert_num_queries):
    ada, bram = playing
    headers = {"If-None-Match": ada.client.get(f"{ada.address}news/")["ETag"]}
    with django_assert_num_queries(1):
        assert ada.client.get(f"{ada.address}news/", headers=headers).status_code == 304
    bram.mark(tallies={"vp": 1})
    assert ada.client.get(f"{ada.address}news/", headers=headers).status_code == 200


def test_stale_oversized_and_unreadable_marks_change_nothing(playing):
    ada, _ = playing
    ada.mark(tallies={"vp": 3})
    assert ada.mark(after=0, tallies={"vp": 1}).status_code == 409
    for bad in ({"note": "x" * marks.MOST_BYTES}, {"tallies": {"vp": -1}}, {"note": "\0"}, {"secret": 1}):
        assert ada.mark(**bad).status_code == 422
    assert ada.news()["own"]["marks"] == {"tallies": {"vp": 3}}


def test_a_game_joins_the_record_once_both_accept_the_same_result(playing):
    ada, bram = playing
    ada.accept()
    stale = bram.shown_mark()
    ada.mark(tallies={"vp": 3})
    assert "has changed" in bram.step("accept", seen=stale).json()["error"]
    assert bram.accept().json()["stage"] == "playing"
    assert ada.accept().json()["stage"] == "ended"
    assert ada.mark().status_code == 422
    assert "Won 1, drawn 0" in ada.client.get(f"/rosters/{GameSide.objects.first().saved_id}/games/").text


def test_a_guest_moves_to_another_phone_with_a_link_that_works_once(playing):
    _, bram = playing
    bram.mark(secret={"tac_op": "Flank"})
    link = bram.client.get(f"{bram.address}options/").context["address"]
    client = browser_of(None)
    assert Phone(client, client.post(link)).news()["own"]["marks"] == {"secret": {"tac_op": "Flank"}}
    assert bram.client.get(bram.address).status_code == bram.client.post(link).status_code == 404


def test_a_shared_roster_is_offered_to_the_second_side_which_the_same_phone_may_run():
    saved = SavedRosterFactory(name="Shared band")
    type(saved).objects.update(share="link")
    client = browser_of(None)
    first = Phone(client, client.post("/shared/link/play/", {"roster": f"sample:{saved.army_list}"}))
    second = Phone(client, client.post(f"/games/join/{first.news()['invitation']}/", {"roster": "shared:"}))
    assert first.news()["opponent"]["address"] == second.address
    assert "Shared band" in client.get(second.address).text


def test_unfinished_games_are_limited(phones, monkeypatch):
    monkeypatch.setattr(sides, "MOST_UNFINISHED", 1)
    page = phones[0].client.post(f"/rosters/{GameSide.objects.first().saved_id}/games/")
    assert "1 unfinished games" in page.text
    assert SharedGame.objects.count() == 1


def test_a_side_goes_with_its_account_and_the_game_with_its_last_side(playing):
    ada, bram = playing
    ada.client.post("/accounts/delete/", {"password": PASSWORD})
    assert bram.news()["stage"] == "deserted"
    bram.step("options")
    assert not SharedGame.objects.exists()


@pytest.fixture
def league():
    league = League(players=("ada", "bram"))
    league.start_round()
    return league


@pytest.fixture
def paired(league):
    phones = []
    for seat, other in (league.seats, league.seats[::-1]):
        client = browser_of(seat.player)
        phones.append(Phone(client, client.post(league.url("play-game"), {"against": other.id, "roster": "approved"})))
        phones[-1].step("ready")
    return phones


def test_a_campaigns_report_follows_the_result_until_both_accept_it(league, paired):
    ada, bram = paired
    ada.mark(tallies={"vp": 5, "killed": 1})
    ada.accept(earned=30)
    bram.accept(earned=10)
    assert league.counted() == []
    ada.accept(earned=30)
    battle = league.campaign.battles.get(state="confirmed", pairing__isnull=False)
    assert list(battle.sides.values_list("result", "killed", "earned")) == [("win", 1, 30), ("loss", 0, 10)]


def test_a_result_that_the_organiser_has_entered_stands_and_counts_once(league, paired):
    results.enter_result(league.visit, Pairing.objects.get(), 15, 9)
    entered = league.counted()
    ada, bram = paired
    ada.accept(winner="draw")
    assert bram.accept(winner="draw").json()["stage"] == "ended"
    assert league.counted() == entered


@pytest.mark.parametrize(("field", "word"), [("finished_at", "finished"), ("archived_at", "archived")])
def test_a_closed_campaign_refuses_the_result_until_it_is_opened_again(league, paired, field, word):
    ada, bram = paired
    Campaign.objects.update(**{field: timezone.now()})
    assert word in ada.accept(winner="draw").json()["error"]
    assert not league.campaign.battles.exists()
    Campaign.objects.update(**{field: None})
    ada.accept(winner="draw")
    assert bram.accept(winner="draw").json()["stage"] == "ended"


def test_the_aftermath_is_given_its_own_sides_casualties_and_no_secret(league, paired):
    ada, bram = paired
    members = {"pack": {"0": {"state": "Killed"}}}
    ada.mark(tallies={"killed": 1}, members=members, secret={"tac_op": "Flank"})
    bram.mark(members={"theirs": {}})
    ada.accept(winner="draw")
    bram.accept(winner="draw")
    address = f"{league.campaign.battles.get().get_absolute_url()}advances/{league.seats[0].id}/"
    page = ada.client.post(address, {"do": "roll"}, follow=True)
    assert page.context["shared_marks"] == {"members": members, "tallies": {"killed": 1}}
    assert 'id="shared-marks"' in page.text


def test_odds_are_for_the_operatives_chosen_and_only_for_their_own_player(user):
    army = current_catalogue().army("kt.wyrmblade")
    roster = sample_roster(army)
    side = sides.start(sides.Brought(roster), "Ada", owner_id=user.id)
    recruit = next(iter(selecting.recruits(army)))
    sides.choose(side, selecting.Selection([recruit]))
    address = f"{side.get_absolute_url()}odds/"
    assert browser_of(user).get(address, {"member": recruit}).status_code == 200
    assert browser_of(user).get(address, {"member": roster.members[0].id}).status_code == 404
    assert browser_of(None).get(address, {"member": recruit}).status_code == 404


def test_a_game_that_keeps_no_score_asks_who_won_and_is_never_a_draw_by_default(playing):
    ada, bram = playing
    assert ("Who won?" in ada.news()["result"], "VP" in ada.news()["result"]) == (True, False)

    assert "error" in ada.accept().json()
    ada.accept(winner="first")

    assert " wins" in bram.news()["result"]
    assert bram.accept(winner="first").json()["stage"] == "ended"


def test_a_right_to_left_name_is_isolated_in_the_news(playing):
    ada, _ = playing
    GameSide.objects.filter(place=1).update(player="דנה")

    assert ada.news()["opponent"]["player"] == "\u2067דנה\u2069"
    assert ">\u2067דנה\u2069<" in ada.news()["result"]
