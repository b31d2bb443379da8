"""From pairing a round to publishing it, and what becomes of paired seats."""

import pytest
from django.core.exceptions import PermissionDenied

from campaigns import ending, merging, seating
from campaigns.league import results, rounds, showing
from campaigns.models import Campaign, Pairing
from campaigns.standings import standings
from rules.engine.errors import RefusedError
from tests.campaigns.fighting import visit_of
from tests.campaigns.league.playing import League, pairs_of
from tests.campaigns.people import at
from tests.campaigns.table import browser_of

pytestmark = pytest.mark.django_db


def retire(league, seat):
    seating.set_retired(at(league, league.olga, seat), True)


def test_winners_meet_winners_and_the_bye_goes_to_the_last_in_the_table():
    league = League(7)
    first = league.start_round()
    games = list(first.pairings.exclude(second=None))
    for pairing, losing_score in zip(games, (9, 2, 5), strict=True):
        results.enter_result(league.visit, pairing, 15, losing_score)
    *pairs, bye = pairs_of(rounds.pair_next(league.visit))
    assert {*pairs[0], *pairs[1]} == {winner for winner, _ in pairs_of(first)}
    assert bye == (standings(league.campaign)[-1].seat_id, None) == (games[1].second_id, None)


def test_a_round_robin_ends_when_everyone_has_played_everyone():
    league = League(5, format="round-robin")
    for _ in range(5):
        league.start_round()
    assert "this is the last round" in league.open("rounds/").text
    assert "round robin is complete" in league.send("rounds/pair/").text


def test_players_who_share_a_word_are_kept_apart_in_round_1():
    league = League(8)
    club = {seat.id for seat in league.seats[:4]}
    league.send("rounds/pair/", **{f"apart-{seat_id}": "Leeds" for seat_id in club})
    assert all(len(club & set(pair)) == 1 for pair in pairs_of(league.campaign.rounds.get()))


def test_players_see_a_round_only_while_it_is_published(settings, mailoutbox, django_capture_on_commit_callbacks):
    settings.SENDS_MAIL = True
    league = League(players=["ada", "bram"])
    ada = league.seats[0].player
    draft = rounds.pair_next(league.visit)

    def sees_it():
        return ["bram" in page.text for page in (league.open("rounds/1/", ada), browser_of(ada).get("/"))]

    assert sees_it() == [False, False]
    assert [letter for letter in mailoutbox if "bram" in letter.subject and letter.to == [ada.email]] == []
    mailoutbox.clear()
    with django_capture_on_commit_callbacks(execute=True):
        league.send("rounds/1/change/", do="publish", mission="Loot")
    assert sees_it() == [True, True]
    [letter] = [letter for letter in mailoutbox if letter.to == [ada.email]]
    assert "you play bram at table 1" in letter.subject
    assert "Loot" in letter.body
    rounds.unpublish(league.visit, draft)
    assert sees_it() == [False, False]


def test_a_players_next_game_links_the_opponents_sheet_once_it_is_revealed():
    league = League(players=["ada", "bram"])
    ada, bram = league.seats
    league.start_round()
    assert showing.next_games(ada.player_id)[0].sheet_address == ""
    Campaign.objects.update(lists_hidden=False)
    assert bram.submission.get_absolute_url() in browser_of(ada.player).get("/").text
    assert "You play bram at table 1" in league.open("", ada.player).text


def test_only_an_organiser_pairs():
    league = League(1, ["ada"])
    with pytest.raises(PermissionDenied):
        rounds.pair_next(visit_of(league, league.seats[0].player))


def test_a_swap_changes_two_places_and_a_tab_that_missed_it_cannot_publish():
    league = League(3)
    draft = rounds.pair_next(league.visit)
    seen = league.open("rounds/1/").context["seen"]
    (first, second), (bye, _) = pairs_of(draft)
    league.send("rounds/1/change/", do="swap", player=second, other=bye, seen=seen)
    assert pairs_of(draft) == [(first, bye), (second, None)]
    page = league.send("rounds/1/change/", league.cora, do="publish", mission="Loot", seen=seen)
    assert "pairings have changed" in page.text
    assert 'value="Loot"' in page.text
    assert not league.campaign.rounds.get().published


def test_two_organisers_pair_one_round_between_them():
    league = League(4)
    league.send("rounds/pair/", seen=1)
    assert "Nothing was paired" in league.send("rounds/pair/", league.cora, seen=1).text
    assert league.campaign.rounds.count() == 1


def test_swiss_waits_for_results_unless_told_to_go_ahead():
    league = League(4)
    league.start_round()
    assert "awaits 2 results" in league.send("rounds/pair/").text
    assert "did not count in this pairing" in league.send("rounds/pair/", anyway="").text


def test_a_round_with_a_result_stays_published():
    league = League(4)
    played = league.play_round()
    with pytest.raises(RefusedError, match="has a result"):
        rounds.unpublish(league.visit, played)


def test_a_drop_and_a_latecomer_change_only_the_rounds_to_come():
    league = League(4)
    first = league.play_round()
    before = league.counted()
    draft = rounds.pair_next(league.visit)
    retire(league, league.seats[0])
    late = seating.add(league.visit, "Late")
    with pytest.raises(RefusedError, match="Player 1 retired"):
        rounds.publish(league.visit, draft)
    rounds.pair_again(league.visit, draft)
    assert {seat for pair in pairs_of(draft) for seat in pair} == {seat.id for seat in (*league.seats[1:], late)}
    assert league.counted() == before
    assert len(pairs_of(first)) == 2


def test_a_latecomer_can_take_on_the_player_with_the_bye():
    league = League(3)
    current = league.start_round()
    bye, _ = pairs_of(current)[-1]
    late = seating.add(league.visit, "Late")
    assert "Add Late" in league.open("rounds/").text
    league.send("rounds/1/change/", do="add", player=late.id)
    assert pairs_of(current)[-1] == (bye, late.id)


def test_changing_format_keeps_the_rounds_and_their_history():
    league = League(4)
    league.play_round()
    Campaign.objects.update(format="free")
    assert "free play" in league.send("rounds/pair/").text
    assert "/rounds/" in league.open("").text
    Campaign.objects.update(format="round-robin")
    league.play_round()
    league.play_round()
    assert len({frozenset(sides) for _, sides in league.counted()}) == 6


def test_rounds_have_a_limit():
    league = League(2)
    league.campaign.rounds.create(number=rounds.MOST_ROUNDS, published=True)
    assert "at most 50 rounds" in league.send("rounds/pair/").text


def test_a_seat_can_be_deleted_from_a_draft_but_not_from_a_published_round():
    league = League(4)
    draft = rounds.pair_next(league.visit)
    gone = draft.pairings.first()
    seating.delete(at(league, league.olga, gone.first))
    assert list(rounds.left_out(draft)) == [gone.second]
    rounds.publish(league.visit, draft)
    with pytest.raises(RefusedError, match="a place in a round"):
        seating.delete(at(league, league.olga, draft.pairings.get(table=1).first))


def test_merging_moves_games_unless_both_seats_are_in_one_published_round():
    league = League(4)
    first = league.play_round()
    one, other = (pairing.first for pairing in first.pairings.all())
    with pytest.raises(RefusedError, match="both in round 1"):
        merging.merge(at(league, league.olga, one), other)
    late = seating.add(league.visit, "Late")
    draft = rounds.pair_next(league.visit)
    merging.merge(at(league, league.olga, late), one)
    assert first.pairings.first().first == late
    assert sum(late.id in pair for pair in pairs_of(draft)) <= 1


def test_a_campaign_with_rounds_can_be_deleted():
    league = League(3)
    league.play_round()
    ending.delete_campaign(league.visit)
    assert not Pairing.objects.exists()


def test_several_players_are_added_at_once_or_not_at_all():
    league = League()
    assert "already a player called Ada" in league.send("players/", do="several", names="Ada\nBram\nada").text
    assert "Added 2 players" in league.send("players/", do="several", names="Ada\r\n\r\n Bram ").text
    assert [seat.name for seat in league.campaign.seats.all()] == ["Ada", "Bram"]
