"""The aftermath of a battle in a game that has its roll tables."""

import re

import pytest

from campaigns.aftermath.reopening import mark_of
from campaigns.models import Event, TableRoll
from tests.campaigns.table import LEADER, PACK, browser_of
from tests.campaigns.test_aftermath import After
from tests.supplements import publish_table

pytestmark = pytest.mark.django_db


@pytest.fixture
def advances():
    publish_table(
        "advance",
        "2D6",
        (2, 3, "raise", {"of": ["S"]}),
        (4, 5, "raise", {"of": ["WS", "BS"]}),
        (6, 7, "skill", {"of": ["Combat"]}),
        (8, 9, "mould"),
        (10, 11, "points", {"points": 15, "name": "Loot"}),
        (12, 12, "text", {"name": "Feared", "text": "Enemies flinch."}),
    )


@pytest.fixture
def injuries():
    publish_table(
        "injury",
        "D66",
        (11, 16, "death"),
        (21, 26, "injury", {"name": "Chest wound", "of": ["T"], "misses_battle": True}),
        (31, 36, "missed-battle"),
        (41, 66, "text", {"name": "Full recovery"}),
    )


def send(after, **fields):
    """Post the page's form as it stands now."""
    marks = dict(re.findall(r'name="(digest|rolls)" value="(\w*)"', after.client.get(after.url).text))
    return after.client.post(after.url, marks | fields, follow=True)


def roll(after, slot, dice):
    return send(after, use_dice=slot, **{f"dice-{slot}": dice})


def story(after):
    return [outcome.text for outcome in after.seat.sides.get().outcomes.all()]


def test_a_players_own_dice_give_the_result_and_both_are_recorded(advances):
    after = After(die=1)
    assert "+1 S" in roll(after, "advance-m1", "1+2").text
    send(after, do="save")
    assert after.veterans.members[0].raises == {"S": 1}
    assert story(after) == ["3 on Advance Table: +1 S, for Vorx (typed by ada)", "Vorx gained +1 S"]
    assert Event.objects.filter(text__startswith="typed 3 on Advance Table").exists()


def test_the_server_rolls_when_asked(advances, monkeypatch):
    monkeypatch.setattr("campaigns.aftermath.rolling.throw", lambda dice: (6, 6))
    after = After(die=1)
    send(after, roll_for="advance-m1")
    send(after, do="save")
    assert "rolled by the server for ada" in story(after)[0]
    assert after.veterans.members[0].notes == "Advance: Feared. Enemies flinch."


def test_a_choice_of_raises_must_be_made_from_among_them(advances):
    after = After(die=1)
    roll(after, "advance-m1", "4")
    assert "make any choice that it gives" in send(after, do="save").text
    assert "not among the choices" in send(after, do="save", **{"m1-advance": "raise:T"}).text
    send(after, do="save", **{"m1-advance": "raise:BS"})
    assert after.veterans.members[0].raises == {"BS": 1}


def test_a_skill_takes_its_name(advances):
    after = After(die=1)
    roll(after, "advance-m1", "7")
    assert send(after, do="save").status_code == 422
    send(after, do="save", **{"m1-detail": "Parry"})
    assert [(skill.category, skill.name) for skill in after.veterans.members[0].skills] == [("Combat", "Parry")]


def test_a_result_that_the_judge_refuses_is_kept_on_record_and_rolled_again(advances):
    after = After(LEADER | {"raises": {"S": 2}}, PACK, die=1)
    assert "the rules do not allow it" in roll(after, "advance-m1", "2").text
    assert "Vorx is due an advance" in send(after, do="save").text
    roll(after, "advance-m1", "12")
    send(after, do="save")
    assert after.veterans.members[0].raises == {"S": 2}
    assert "rolled again" in story(after)[0]


def test_an_advance_cannot_be_chosen_by_hand_where_there_is_a_table(advances):
    after = After(die=1)
    assert "Roll on Advance Table" in send(after, do="save", **{"m1-advance": "raise:S"}).text


def test_one_who_can_take_nothing_on_the_table_records_an_advance_by_hand():
    publish_table("advance", "D6", (1, 6, "raise", {"of": ["S"]}))
    after = After(LEADER | {"raises": {"S": 2}}, PACK, die=1)
    send(after, do="save", **{"m1-advance": "raise:T"})
    assert after.veterans.members[0].raises == {"S": 2, "T": 1}


def test_leaders_and_packs_may_have_tables_of_their_own():
    publish_table("advance", "D6", (1, 6, "raise", {"of": ["S"]}), name="Leaders", role=["leader"])
    publish_table("advance", "D6", (1, 6, "raise", {"of": ["T"]}), name="Packs", role=["pack"])
    after = After(die=2)
    send(after, do="save", **{"dice-advance-m1": "3", "dice-advance-m2": "3"})  # Typed dice are used before a save.
    assert not story(after)
    send(after, do="save")
    assert [member.raises for member in after.veterans.members] == [{"S": 1}, {"T": 1}]


def test_a_roll_sent_twice_or_from_an_old_tab_counts_once(advances):
    after = After(die=1)
    old_tab = after.form() | {"do": "", "rolls": "", "roll_for": "advance-m1"}
    after.client.post(after.url, old_tab)
    assert "The rolls have changed" in after.client.post(after.url, old_tab).text
    assert "The rolls have changed" in after.client.post(after.url, after.form()).text
    assert TableRoll.objects.count() == 1


def test_a_roll_keeps_what_else_was_typed_and_marks_nothing_as_wrong(advances):
    page = send(After(die=1), roll_for="advance-m1", **{"m2-dead": "2", "m2-lowers0": "T"})
    assert page.context["fates"][1]["dead"].value() == "2"
    assert "errorlist" not in page.text


def test_a_roll_can_be_set_aside_in_the_open(advances):
    after = After(die=1)
    roll(after, "advance-m1", "2")
    assert "rolled for already" in roll(after, "advance-m1", "12").text
    send(after, set_aside=TableRoll.objects.get().id)
    roll(after, "advance-m1", "12")
    send(after, do="save")
    assert "set aside by ada" in story(after)[0]
    assert after.veterans.members[0].raises == {}


def test_injury_rolls_kill_lame_and_bench(injuries):
    after = After(die=1)
    after.battle.sides.filter(seat=after.seat).update(out_of_action=4)
    for dice in ("11", "21", "55"):
        roll(after, "injury-m2", dice)
    roll(after, "injury-m1", "31")
    send(after, do="save", asks="1", **{"m1-advance": "raise:S"})
    leader, pack, hurt = after.veterans.members
    assert (leader.injuries, pack.count, hurt.injuries) == ((), 2, ("Chest wound",))
    assert hurt.write_ins[0].profile == {"T": -1}
    assert after.seat.benched == [leader.id, hurt.id]


def test_a_pack_stays_one_pack_while_one_of_it_misses_a_battle(injuries):
    after = After(LEADER, {"model": "Raptor", "count": 3}, die=1)
    roll(after, "injury-m2", "31")
    send(after, do="save", **{"m1-advance": "raise:S"})
    assert len(after.veterans.members) == 3
    assert after.hearing.problems == []


def test_a_death_by_the_dice_passes_its_advance_down_the_line(advances, injuries):
    after = After(die=1)
    roll(after, "advance-m1", "2")
    roll(after, "injury-m1", "11")
    assert "Chaos Space Marine is due an advance" in send(after, do="save").text
    roll(after, "advance-m2", "2")
    send(after, do="save")
    assert [(member.count, member.raises) for member in after.veterans.members] == [(4, {"S": 1})]


def test_the_dead_do_not_roll_for_injuries(injuries):
    after = After(die=1)
    roll(after, "injury-m1", "55")
    assert "Only a survivor rolls" in send(after, do="save", **{"m1-dead": "on", "m2-advance": "raise:S"}).text


def test_rolled_points_join_the_pool_and_leave_it_if_the_aftermath_is_reopened(advances):
    publish_table("earnings", "D6", (1, 6, "points", {"points": 30}), name="Spoils", after=["win"])
    publish_table("earnings", "D6", (1, 6, "points", {"points": 1}), name="Scraps", after=["draw", "loss"])
    after = After(die=1)
    before = after.seat.balance
    roll(after, "advance-m1", "10")
    assert "Roll on Spoils first" in send(after, do="save").text
    roll(after, "earnings-", "3")
    send(after, do="save")
    assert after.seat.balance == before + 45
    reopen = {"do": "reopen", "recorded": mark_of(after.seat.sides.get())}
    browser_of(after.table.olga).post(after.url, reopen)
    assert after.seat.balance == before
    send(after, do="save")  # The rolls stand.
    assert after.seat.balance == before + 45


def test_earnings_in_the_report_need_no_roll():
    publish_table("earnings", "D6", (1, 6, "points", {"points": 30}))
    after = After(die=1)
    after.battle.sides.update(earned=20)
    assert "Earnings Table" not in after.client.get(after.url).text


def test_a_table_reaches_a_campaign_only_when_it_moves_to_that_version():
    after = After(die=1)
    version = publish_table("advance", "D6", (1, 6, "raise"))
    assert "Roll on your own injury and advance tables" in after.client.get(after.url).text
    after.table.post(after.table.olga, "price_version", version=version.number)
    page = after.client.get(after.url).text
    assert "D6 on Advance Table" in page
    assert "Roll on your own injury tables" in page
