import re
from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rosters.edits.members import Remove
from rosters.edits.series import MOST_STEPS, Series
from rosters.edits.travel import Undo
from rosters.fixes import MOST_PROBLEMS, fixes
from rules.engine.judge import JudgedRoster, judge
from rules.engine.roster_file import read_roster
from rules.engine.terms import NO_TERMS, Terms
from tests.factories import SavedRosterFactory
from tests.rules.judging import member
from tests.rules.test_cases import CASES
from tests.strategies import rosters

CHAMPION, MARINES = member("Aspiring Champion"), member("Chaos Space Marine", count=4)


def excesses(sheet):
    found = Counter()
    for problem in sheet.problems:
        found[problem.breach] += problem.excess
    return found


def assert_fixes_keep_their_word(catalogue, roster, terms=NO_TERMS):
    """Judges each result afresh, with none of the search's short cuts. Returns the labels."""
    judged = JudgedRoster.of(catalogue, roster, terms)
    before, labels = judged.sheet(), []
    for problem, offered in fixes(judged):
        assert len({fix.label for fix in offered or ()}) == len(offered or ()) <= 3
        for fix in offered or ():
            after = judge(catalogue, fix.edit.applied_to(roster, judged.army), terms)
            assert problem.id not in after.excesses, fix.label
            assert excesses(after) <= excesses(before), fix.label
            said = re.search(r", ([+−]\d+) \w+$", fix.label)
            assert after.points - before.points == (int(said[1].replace("−", "-")) if said else 0), fix.label
            assert re.match(r"[A-Z][a-z]+ \S", fix.label)
            labels.append(fix.label)
    return labels


def warband(catalogue, *members, limit=900):
    return read_roster(catalogue, {"list": "Chaos Space Marines", "limit": limit, "members": list(members)})


@pytest.mark.slow
def test_every_fix_in_every_list_does_what_it_says(catalogue):
    @settings(max_examples=8, suppress_health_check=[HealthCheck.too_slow])
    @given(data=st.data())
    def check(army, offered, data):
        roster = data.draw(rosters(catalogue, army, strays=data.draw(st.booleans()), most=4))
        offered += assert_fixes_keep_their_word(catalogue, roster)

    for army in catalogue.armies:
        offered = []
        check(army, offered)
        assert offered, army.name


@pytest.mark.slow
def test_every_illegal_case_is_offered_a_fix_that_does_what_it_says(shipped_catalogue):
    unmended = []
    for param in CASES:
        roster = read_roster(shipped_catalogue, param.values[0]["roster"])
        if not judge(shipped_catalogue, roster).legal and not assert_fixes_keep_their_word(shipped_catalogue, roster):
            unmended.append(param.id)
    assert len(unmended) <= 1, unmended  # one spread of raises has no small fix


@pytest.mark.parametrize(
    ("members", "label"),
    [
        ([CHAMPION, member("Raptor", count=5)], "Remove one Raptor, −29 points"),
        ([CHAMPION, member("Raptor"), member("Raptor")], "Merge 2 Packs of Raptor into one"),
        ([CHAMPION], "Add 2 × Chaos Space Marine, +28 points"),
        (
            [CHAMPION, CHAMPION, member("Chaos Space Marine")],
            "Swap one Aspiring Champion for one Chaos Space Marine, −13 points",
        ),
        (
            [CHAMPION, member("Chaos Space Marine", "Lascannon", count=2)],
            "Drop Lascannon from 2 × Chaos Space Marine, −30 points",
        ),
        ([CHAMPION, MARINES, member("Chaos Rhino", upgraded=True)], "Take the upgrade off Chaos Rhino"),
    ],
)
def test_a_fix_says_what_it_does_in_plain_words(catalogue, members, label):
    assert label in assert_fixes_keep_their_word(catalogue, warband(catalogue, *members))


def test_a_fix_that_does_more_than_is_needed_is_not_offered(catalogue):
    roster = warband(catalogue, CHAMPION, MARINES, member("Chaos Rhino", count=2))
    assert assert_fixes_keep_their_word(catalogue, roster) == ["Remove one Chaos Rhino, −50 points"]


def test_a_player_may_raise_their_own_limit_but_not_a_campaigns(catalogue):
    roster = warband(catalogue, CHAMPION, member("Chaos Space Marine", count=2), limit=54)
    assert "Set the limit to 55" in assert_fixes_keep_their_word(catalogue, roster)
    assert "Set the limit to 55" not in assert_fixes_keep_their_word(catalogue, roster, Terms(limit=54))


def test_an_absurd_roster_costs_a_bounded_search(catalogue, monkeypatch):
    heard, again = [], JudgedRoster.after_edit
    monkeypatch.setattr(JudgedRoster, "after_edit", lambda self, roster: heard.append(1) or again(self, roster))
    roster = warband(catalogue, *[member("Raptor", "Khornate Chainaxe", "Sonic Blaster", count=9)] * 100)
    found = fixes(JudgedRoster.of(catalogue, roster))
    assert len(heard) < 400
    assert any(offered for _, offered in found)
    assert len(found) > 100
    assert all(offered is None for _, offered in found[MOST_PROBLEMS:])


@pytest.fixture
def crowded(user):
    members = [CHAMPION, MARINES, member("Raptor", count=5)]
    return SavedRosterFactory(owner=user, list="Chaos Space Marines", limit=900, members=members)


def first_fix(client, saved):
    return client.get(saved.get_absolute_url() + "?open=problems").context["mending"][0][1][0].edit.encoded


@pytest.mark.parametrize("htmx", [True, False])
def test_a_fix_from_the_panel_mends_the_roster(signed_in, edit, crowded, htmx):
    edit(crowded, htmx=htmx, do=first_fix(signed_in, crowded))
    assert "Nothing to fix" in signed_in.get(crowded.get_absolute_url() + "?open=problems").text


def test_a_fix_is_refused_once_the_roster_has_changed(signed_in, edit, crowded):
    fix = first_fix(signed_in, crowded)
    edit(crowded, op="resize", member="m3", by=-1)
    response = edit(crowded, do=fix)
    assert response.status_code == 409
    assert "changed since that fix was offered" in response.text
    assert crowded.roster.member("m3").count == 4


@pytest.mark.parametrize(
    ("steps", "status"),
    [([Remove(member="m2")] * 2, 409), ([Undo()], 422), ([Remove(member="m2")] * (MOST_STEPS + 1), 422)],
)
def test_a_series_with_a_bad_step_changes_nothing(edit, crowded, steps, status):
    assert edit(crowded, do=Series.of(steps, crowded.roster).encoded).status_code == status
    assert crowded.number == 1
