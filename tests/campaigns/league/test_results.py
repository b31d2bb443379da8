"""A paired game's result, from the grid, from its own page and from an ordinary report."""

import pytest
from django.utils import timezone

from campaigns import battles
from campaigns.league import results, rounds, showing
from campaigns.models import Battle, Side
from rules.engine.errors import RefusedError
from tests.campaigns.fighting import fight, report, visit_of
from tests.campaigns.league.playing import League

pytestmark = pytest.mark.django_db


@pytest.fixture
def league():
    return League(players=["ada", "bram"])


@pytest.fixture
def game(league):
    return league.start_round().pairings.get()


def grid_of(league, number=1):
    """What the grid's form would send if nothing were typed."""
    page = league.open(f"rounds/{number}/")
    fields = {"seen": page.context["seen"]}
    for _, form in page.context["rows"]:
        for field in form or []:
            fields[field.html_name] = "" if field.value() is None else field.value()
    return fields


def typed(pairing, first, second):
    return {f"game{pairing.id}-first": first, f"game{pairing.id}-second": second}


def save(league, pairing, first, second, grid=None):
    return league.send("rounds/1/results/", **(grid or grid_of(league)) | typed(pairing, first, second))


def outcome(league, pairing):
    [(number, sides)] = league.counted()
    assert number == 1
    return sides[pairing.first_id], sides[pairing.second_id]


def test_the_grid_takes_results_for_players_with_no_account_or_roster():
    league = League(2)
    game = league.start_round().pairings.get()
    assert "Saved 1 result" in save(league, game, 7, 7).text
    assert outcome(league, game) == (("draw", 7), ("draw", 7))


@pytest.mark.parametrize("scores", [(5, ""), (-1, 3), ("x", 3), (10**12, 0)])
def test_a_bad_row_saves_nothing_and_loses_nothing(scores):
    league = League(4)
    good, bad = league.start_round().pairings.all()
    page = save(league, good, 17, 9, grid_of(league) | typed(bad, *scores))
    assert page.status_code == 422
    assert 'value="17"' in page.text
    assert league.counted() == []


def test_a_second_organiser_is_told_before_overruling_and_their_blank_rows_change_nothing(league, game):
    stale = grid_of(league)
    save(league, game, 15, 9)
    assert "No result was changed" in save(league, game, "", "", stale).text
    page = save(league, game, 3, 9, stale)
    assert "has changed since you opened" in page.text
    assert outcome(league, game) == (("win", 15), ("loss", 9))
    seen = page.context["rows"][0][1]["seen"]
    save(league, game, 3, 9, stale | {seen.html_name: seen.value()})
    assert outcome(league, game) == (("loss", 3), ("win", 9))


def test_a_report_by_either_player_is_the_games_and_the_grid_follows_it(league, game):
    battle = report(league, game.second, game.first, a={"score": 12, "earned": 30}, b={"score": 4})
    assert "1 unconfirmed" in league.open("rounds/").text
    battles.dispute(visit_of(league, game.first.player), battle, battle.edition, "No")
    assert "1 disputed" in league.open("rounds/").text
    save(league, game, 13, 12)
    assert outcome(league, game) == (("win", 13), ("loss", 12))
    assert game.second.ledger.get(kind="earnings").points == 30
    assert Battle.objects.count() == 1


def test_one_button_confirms_the_reports_that_the_page_showed(league, game):
    stale = grid_of(league)
    report(league, game.first, game.second)
    league.send("rounds/1/results/", **stale, do="accept")
    assert league.counted() == []
    league.send("rounds/1/results/", **grid_of(league), do="accept")
    assert outcome(league, game) == (("win", None), ("loss", None))


def test_the_report_page_is_filled_in_for_either_player_even_against_one_with_no_roster():
    league = League(1, ["ada"])
    current = league.start_round()
    rounds.describe(league.visit, current, "Ambush")
    ada, walk_in = league.seats
    for pair in ((ada.id, walk_in.id), (walk_in.id, ada.id)):
        page = league.open("battles/new/?a={}&b={}".format(*pair), ada.player)
        assert 'value="Ambush"' in page.text
        assert "Round 1, table 1" in page.text
    league.send(f"battles/new/?a={ada.id}&b={walk_in.id}", ada.player, winner="a", token="a" * 32, edition=1)
    assert current.pairings.get().battle.state == "reported"


def test_a_void_battle_leaves_its_game_to_be_played_again(league, game):
    battles.void(league.visit, fight(league, game.first, game.second))
    assert showing.games_of(game.round)[0].state == "missing"
    fight(league, game.first, game.second, winner="b")
    assert outcome(league, game) == (("loss", None), ("win", None))


def test_a_correction_keeps_earnings_advances_and_later_pairings_and_says_so(league, game):
    fight(league, game.first, game.second, a={"earned": 30})
    Side.objects.filter(seat=game.first).update(aftermath_at=timezone.now())
    rounds.pair_next(league.visit)
    balance = game.first.balance
    page = save(league, game, 2, 9)
    assert "Later pairings stand" in page.text
    assert "recorded advances stand" in page.text
    assert outcome(league, game) == (("loss", 2), ("win", 9))
    assert game.first.balance == balance
    with pytest.raises(RefusedError, match="advances are recorded"):
        results.forfeit(league.visit, game, "first")


def test_a_correction_takes_back_a_defenders_bonus(league, game):
    fight(league, game.first, game.second, scenario="Breakdown", a={"defends": True, "objective_met": True})
    balance = game.first.balance
    results.enter_result(league.visit, game, 0, 1)
    assert game.first.balance == balance - 75


def test_a_winner_may_have_the_lower_score_and_the_grid_does_not_overturn_that(league, game):
    league.send("rounds/1/tables/1/", first=4, second=9, outcome="first")
    assert "The scores did not decide this game" in save(league, game, 5, 9).text
    assert outcome(league, game) == (("win", 4), ("loss", 9))


def test_a_forfeit_voids_the_report_bars_another_and_can_be_replaced(league, game):
    report(league, game.first, game.second)
    league.send("rounds/1/tables/1/", outcome="forfeit-first")
    assert outcome(league, game) == (("loss", None), ("win", None))
    with pytest.raises(RefusedError, match="forfeited"):
        report(league, game.first, game.second)
    save(league, game, 15, 9)
    assert outcome(league, game) == (("win", 15), ("loss", 9))
    league.send("rounds/1/tables/1/", outcome="clear")
    assert league.counted() == []


def test_a_rematchs_result_goes_to_its_own_round(league, game):
    later = league.start_round(anyway=True).pairings.get()
    results.enter_result(league.visit, later, 15, 9)
    assert [number for number, _ in league.counted()] == [2]


def test_primary_op_bonuses_are_entered_and_outlast_a_corrected_score():
    league = League(2, tie_breaks=["primary-vp"])
    game = league.start_round().pairings.get()
    league.send("rounds/1/results/?bonus", **typed(game, 15, 9), **{f"game{game.id}-first_bonus": 3})
    save(league, game, 16, 9)
    [shown] = showing.games_of(game.round)
    assert (shown.scores, shown.primary_vp) == ((16, 9), (3, None))
