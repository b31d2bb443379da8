"""An aftermath is checked against its report, and an organiser can take it back."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.aftermath.fates import Aftermath, Fate, Injury, advances_open_to
from campaigns.aftermath.undoing import undone
from campaigns.models import Outcome, Side
from rosters.edits.members import AddMember, NameMember, Remove
from rosters.edits.wargear import Buy
from rules.engine.judge import JudgedRoster
from rules.engine.kinds.campaigning import AdvancesRule
from rules.engine.roster_file import sample_roster
from tests.campaigns.fighting import fight, report
from tests.campaigns.table import browser_of
from tests.campaigns.test_aftermath import After, key_of
from tests.campaigns.test_counting_once import ticks

pytestmark = pytest.mark.django_db

STRONGER = {"advance": "raise:S"}
HURT = {"injury0": "Limp", "lowers0": "I", "benches0": "on"}


def reported(after, **casualties):
    after.seat.sides.update(**casualties)


def reopen(after, **fields):
    organiser = browser_of(after.table.olga)
    marks = re.findall(r'name="recorded" value="(\w+)"', organiser.get(after.url).text)
    return organiser.post(after.url, {"do": "reopen", "recorded": marks or "none", **fields}, follow=True)


def approve_draft(after):
    after.table.decide(after.table.submit(after.seat))
    assert after.veterans == after.saved.roster


def rival_of(after):
    return after.table.campaign.seats.get(name="bob")


def test_a_difference_from_the_report_is_asked_about_and_logged():
    after = After(die=1)
    reported(after, killed=2, out_of_action=1)
    asked = after.save(STRONGER, {"dead": 1}, asks=1)
    assert "has 2 killed and 1 out of action, but the aftermath has 1 dead and 0 injured" in asked.text
    after.save(STRONGER, {"dead": 3}, asks=1, sure=ticks(asked))
    assert not Outcome.objects.exists()
    after.save(STRONGER, {"dead": 1}, asks=1, sure=ticks(asked))
    assert after.veterans.members[1].count == 3
    assert "the aftermath has 1 dead" in after.table.campaign.events.first().text


def test_an_aftermath_that_agrees_with_the_report_is_not_asked_about():
    after = After(die=1)
    reported(after, killed=2, out_of_action=1)
    assert "are recorded" in after.save(STRONGER, HURT | {"dead": 2}, asks=1).text


def test_deaths_are_filled_in_only_where_the_report_has_one_reading():
    after = After(die=1)
    for killed, filled in [(5, [1, 4]), (2, [None, None]), (6, [None, None])]:
        reported(after, killed=killed)
        page = after.client.get(after.url)
        assert [form["dead"].value() for form in page.context["fates"]] == filled
        assert f"{killed} killed" in page.text


def test_reopening_undoes_it_all_on_the_record_and_keeps_the_die():
    after = After(die=1)
    before = after.veterans
    after.save(STRONGER, HURT | {"dead": 1})
    assert after.client.post(after.url, {"do": "reopen", "recorded": "x"}).status_code == 403
    assert "recorded again since" in reopen(after, recorded="stale").text
    assert "Undone: Vorx gained +1 S" in reopen(after, why="Wrong Pack").text
    assert (after.veterans, after.saved.roster, after.seat.benched) == (before, before, [])
    assert (Outcome.objects.count(), after.seat.sides.get().die) == (0, 1)
    line = str(after.table.campaign.events.first())
    assert re.match(r"olga reopened ada's .* after Battle 1\. Undone: .*died.* Reason: Wrong Pack", line)
    assert "open already" in reopen(after).text
    after.save({"advance": "raise:T"})
    assert after.veterans.members[0].raises == {"T": 1}


def test_reopening_keeps_what_was_bought_and_drafted_since():
    after = After(die=1)
    leader, pack = after.ids
    after.save(STRONGER, HURT | {"dead": 1})
    after.edit(Buy(member=leader, item=key_of("Power Weapon")))
    approve_draft(after)
    balance = after.seat.balance
    after.edit(NameMember(member=leader, name="Vorx the Vile"))
    after.edit(Buy(member=pack, item=key_of("Frag Grenades")))
    reopen(after)
    veterans = [(member.name, member.count, len(member.items), member.raises) for member in after.veterans.members]
    draft = [(member.name, member.count, len(member.items), member.raises) for member in after.saved.roster.members]
    assert veterans == [("Vorx", 1, 1, {}), ("", 4, 0, {})]
    assert draft == [("Vorx the Vile", 1, 1, {}), ("", 4, 1, {})]
    assert after.seat.balance == balance


def test_an_injured_model_keeps_what_was_bought_for_it():
    after = After(die=1)
    after.save(STRONGER, HURT)
    after.edit(Buy(member=after.veterans.members[2].id, item=key_of("Frag Grenades")))
    approve_draft(after)
    reopen(after)
    packs = [(pack.count, len(pack.items), pack.injuries) for pack in after.veterans.members[1:]]
    assert packs == [(3, 0, ()), (1, 1, ())]
    assert after.costs_nothing()


def test_reopening_is_refused_where_a_dead_model_would_return_with_wargear_that_nobody_paid_for():
    after = After(die=1)
    after.save(STRONGER, {"dead": 1})
    after.edit(Buy(member=after.ids[1], item=key_of("Frag Grenades")))
    approve_draft(after)
    before = after.veterans
    assert "has been approved since" in reopen(after).text
    assert (after.veterans, Outcome.objects.count()) == (before, 2)


def test_reopening_is_refused_where_a_dead_leader_has_been_replaced():
    after = After(die=1)
    leader = after.veterans.members[0].model
    after.save({"dead": "on"}, STRONGER)
    after.edit(AddMember(model=leader))
    approve_draft(after)
    assert "would make the warband illegal" in reopen(after).text
    assert len(after.veterans.members) == 2


def test_a_refusal_over_the_draft_changes_nothing():
    after = After(die=1)
    after.save(STRONGER, HURT)
    before = after.veterans
    after.edit(Remove(member=before.members[2].id))
    assert "once they have undone that change" in reopen(after).text
    assert after.veterans == before


def test_reopening_is_refused_while_a_later_battle_depends_on_it():
    after = After(die=1)
    after.save(STRONGER)
    later = report(after.table, after.seat, rival_of(after))
    mark = browser_of(after.table.olga).get(after.url).context["recorded_mark"]
    refusal = reopen(after, recorded=mark)
    assert (refusal.status_code, "Battle 2 depends on this aftermath" in refusal.text) == (422, True)
    after.table.post(after.seat.player, "battle", later, do="void")
    assert "is undone" in reopen(after).text


def test_an_aftermath_from_an_earlier_release_cannot_be_reopened():
    after = After(die=1)
    after.save(STRONGER)
    Side.objects.update(undo=None)
    page = browser_of(after.table.olga).get(after.url)
    assert "recorded by an earlier release" in page.text
    assert reopen(after, recorded=page.context["recorded_mark"]).status_code == 422


def test_the_bench_is_the_last_battles_in_whatever_order_the_aftermaths_are_recorded():
    after = After(die=1)
    first_url = after.url
    newer = fight(after.table, after.seat, rival_of(after), a={"routed": True})
    after.url = newer.sides.get(seat=after.seat).aftermath_address
    after.client.post(after.url, {"do": "type", "die": 1})
    after.save(STRONGER | HURT)
    newer_url, after.url = after.url, first_url
    after.save(STRONGER, HURT)
    assert (len(after.veterans.members), after.seat.benched) == (3, [after.ids[0]])
    after.url = newer_url
    assert "Battle 1 depends on this aftermath" in reopen(after).text


@pytest.mark.slow
@given(data=st.data())
def test_undoing_any_aftermath_leaves_the_warband_as_it_was_with_what_was_added_since(catalogue, data):
    army = data.draw(st.sampled_from([army for army in catalogue.armies if army.of_kind(AdvancesRule)]))
    before = sample_roster(army)
    judged = JudgedRoster.of(catalogue, before)
    line = army.of_kind(AdvancesRule)[0][1].in_line(judged.members)
    fates = {}
    for resolved in judged.members:
        dead = data.draw(st.integers(0, resolved.member.count))
        alive = resolved.member.count - dead if resolved in line else 0
        offered = [value for _, value, _ in advances_open_to(judged, resolved)] if alive else [""]
        injuries = [Injury("Limp", "I")] * data.draw(st.integers(0, alive))
        fates[resolved.member.id] = Fate(dead, {}, injuries, data.draw(st.sampled_from(offered)), "Feint")
    aftermath = Aftermath(judged)
    aftermath.settle(fates, line, len(line), "")
    after = aftermath.warband.veterans
    recruit = before.members[-1].but(id="recruit")
    now = after.but(members=[*after.members, recruit])
    assert undone(before, after, now, paid_for=True) == before.but(members=[*before.members, recruit])
