"""What the picker says before a click is what the judge says after it."""

from collections import Counter

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rosters import picker
from rosters.edits import EditError
from rules.engine.judge import JudgedRoster, judge
from rules.engine.roster import TEAM, Roster
from rules.engine.roster_file import read_roster
from tests.rules.judging import member
from tests.strategies import rosters


def attempts(hearing, fielded):
    options = picker.wargear(hearing, fielded)
    found = [recruit.add for recruit in picker.recruits(hearing)]
    if fielded.member.id != TEAM:
        options += picker.powers(hearing, fielded) + picker.skills(hearing, fielded)
        found += [stepper.up for stepper in picker.steppers(hearing, fielded)]
    return found + [attempt for option in options for attempt in (*option.take, option.take_for_one) if attempt]


@settings(max_examples=40, suppress_health_check=[HealthCheck.too_slow])
@given(data=st.data())
def test_what_the_picker_predicts_is_what_a_fresh_judge_then_says(catalogue, data):
    roster = data.draw(rosters(catalogue, least=1, most=4))
    judged = JudgedRoster.of(catalogue, roster)
    resolved = judged.fielded(data.draw(st.sampled_from([*(m.id for m in roster.members), TEAM])))
    before = {problem.id: problem.excess for problem in judge(catalogue, roster).problems}

    for attempt in attempts(judged, resolved):
        predicted = Counter(problem.message for problem in attempt.problems)
        try:
            saved = attempt.edit.applied_to(roster, judged.army).model_dump_json()
        except EditError as refusal:
            said = [str(refusal)]
        else:
            after = judge(catalogue, Roster.model_validate_json(saved))
            said = [problem.message for problem in after.problems if problem.excess > before.get(problem.id, 0)]
        assert predicted == Counter(said), attempt.edit


def options_for_last(catalogue, *members, limit=900):
    members = [member("Aspiring Champion"), *members]
    roster = read_roster(catalogue, {"list": "Iron Warriors", "limit": limit, "members": members})
    judged = JudgedRoster.of(catalogue, roster)
    return {option.line.name: option for option in picker.wargear(judged, judged.members[-1])}


def test_an_option_warns_of_what_it_would_do_to_another_member(catalogue):
    marine = "Chaos Space Marine"
    options = options_for_last(catalogue, member("Raptor", count=3), member(marine, "Lascannon"), member(marine))
    assert options["Flamer"].warnings == []
    [warning] = options["Autocannon"].warnings
    assert "Iron Warriors with 2 heavy weapons may field 2 Raptors; you have 3." in warning


def test_a_weapon_too_many_for_a_whole_pack_is_still_open_to_one_model(catalogue):
    flamer = options_for_last(catalogue, member("Chaos Space Marine", count=3))["Flamer"]
    assert [problem.code for problem in flamer.take[0].problems] == ["assault-weapons"]
    assert flamer.take_for_one.problems == []


def test_overspending_is_shown_by_its_amount_and_not_as_a_warning(catalogue):
    krak = options_for_last(catalogue, member("Chaos Space Marine", count=2), limit=56)["Krak Grenades"]
    assert (krak.take[0].overspend, krak.warnings) == (3, [])
