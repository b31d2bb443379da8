import pytest
from django.urls import reverse

from rosters.edits import EditError
from rosters.edits.reserves import BringBack, Reserve
from rosters.formats import typed, writing
from rules.engine.frozen import freeze, thaw
from rules.engine.judge import JudgedRoster, judge
from rules.engine.pool import Pool, unearned
from rules.engine.roster import MOST_RESERVES
from rules.engine.roster_file import read_roster, sample_roster
from rules.engine.terms import Terms

CHAMPION = {"model": "Aspiring Champion"}
PACK = {"model": "Chaos Space Marine", "count": 4}


def warband(catalogue, **file):
    return read_roster(catalogue, {"list": "Iron Warriors", "members": [CHAMPION, PACK], **file})


def applied(catalogue, edit, roster):
    return edit.applied_to(roster, catalogue.army(roster.army_list))


def test_reserves_are_outside_the_total_and_every_limit(catalogue):
    plain = judge(catalogue, warband(catalogue))
    sheet = judge(catalogue, warband(catalogue, reserves=[CHAMPION, PACK | {"count": 99, "items": ["Lascannon"]}]))

    assert (sheet.points, sheet.models, sheet.gauges, sheet.problems) == (
        plain.points,
        plain.models,
        plain.gauges,
        plain.problems,
    )
    assert [card.count for card in thaw(freeze(sheet)).reserves] == [1, 99]


def test_a_member_comes_back_as_it_went_and_the_history_says_so(saved, edit, signed_in):
    before = saved.roster

    assert "Bring back Vorx" in edit(saved, op="reserve", member="m1").text
    assert edit(saved, op="reserve", member="m1").status_code == 409
    for route in ("print", "play"):
        assert "In reserve" in signed_in.get(reverse(f"rosters:{route}", args=[saved.id])).text
    edit(saved, op="bring-back", member="m1")

    assert saved.roster == before
    assert edit(saved, op="bring-back", member="m1").status_code == 409
    history = signed_in.get(reverse("rosters:history", args=[saved.id])).text
    assert "to the reserve, −" in history
    assert "from the reserve, +" in history


def test_removing_a_reserve_can_be_undone(saved, edit):
    edit(saved, op="reserve", member="m2")
    edit(saved, op="remove-reserve", member="m2")
    assert not saved.roster.reserves
    edit(saved, op="undo")
    assert [member.id for member in saved.roster.reserves] == ["m2"]


def test_a_full_reserve_refuses_another(catalogue):
    with pytest.raises(EditError, match="30 members at most"):
        applied(catalogue, Reserve(member="m2"), warband(catalogue, reserves=[PACK] * MOST_RESERVES))


@pytest.mark.parametrize("staying", [0, 1])
def test_reserves_survive_both_exports_of_every_list(catalogue, staying):
    for army in catalogue.armies:
        sample = sample_roster(army)
        roster = sample.but(members=sample.members[:staying], reserves=sample.members[staying:])
        sheet = judge(catalogue, roster)
        reading = typed.read(catalogue, writing.as_text(catalogue, roster, sheet), {}, "")

        assert read_roster(catalogue, writing.as_file(catalogue, roster)) == roster
        assert (reading.roster, reading.unplaced, reading.stated_total) == (roster, [], sheet.points), army.name


def test_a_pool_charges_in_full_for_a_reserve_and_the_reviewer_sees_its_gains(catalogue):
    veterans = warband(catalogue, reserves=[PACK | {"raises": {"WS": 1}, "spared": True}])
    draft = applied(catalogue, BringBack(member="m3"), veterans)
    sheet = judge(catalogue, draft, Terms(pool=Pool(veterans=veterans, balance=0)))

    assert sheet.excesses["pool:"] == sheet.card("m3").points
    assert "No advance paid for this: +1 WS" in unearned(judge(catalogue, veterans), sheet)[0]
    assert not sheet.card("m3").spared


def test_a_veteran_cannot_dodge_an_injury_in_the_reserve(catalogue):
    waiting = applied(catalogue, Reserve(member="m1"), warband(catalogue))
    after_battle = warband(catalogue, members=[CHAMPION | {"injuries": ["Limp"]}, PACK])
    draft = applied(catalogue, BringBack(member="m1"), waiting)

    assert "An injury has vanished" in unearned(judge(catalogue, after_battle), judge(catalogue, draft))[0]


def test_a_pool_takes_a_move_to_the_reserve_as_a_sale(catalogue):
    veterans = warband(catalogue)
    draft = applied(catalogue, Reserve(member="m2"), veterans)
    (sale,) = JudgedRoster.of(catalogue, draft, Terms(pool=Pool(veterans=veterans, balance=0))).changes

    assert (sale.kind, sale.by, sale.text) == ("model", -4, "− 4 × Chaos Space Marine (to the reserve)")
