"""After an edit the judge reuses what it can. It must find just what judging from nothing finds."""

import random

import pytest

from rosters import picker
from rosters.edits import EditError
from rosters.edits.joining import Enlist
from rosters.edits.members import Duplicate, Remove
from rosters.edits.wargear import ChooseLoadout
from rules.engine.judge import JudgedRoster, judge
from rules.engine.kinds.counts import CountRule
from rules.engine.roster_file import read_roster, sample_roster
from tests.twelve import twelve_members


def edits_open_to(judged, resolved):
    edits = [Enlist(model=key) for key in list(judged.army.models)[:3]]
    for keys in resolved.datasheet.model.loadouts[:6]:
        edits.append(ChooseLoadout(member=resolved.member.id, items=" ".join(keys)))
    edits += [Remove(member=resolved.member.id), Duplicate(member=resolved.member.id)]
    for option in picker.wargear(judged, resolved):
        edits += [attempt.edit for attempt in (*option.take, option.take_for_one) if attempt]
        if option.drop:
            edits.append(option.drop)
    return edits


@pytest.mark.slow
def test_in_every_list_a_random_run_of_edits_is_judged_as_it_would_be_from_nothing(shipped_catalogue):
    chance = random.Random(1)
    for army in shipped_catalogue.armies:
        judged = JudgedRoster.of(shipped_catalogue, sample_roster(army))
        for _ in range(25):
            edit = chance.choice(edits_open_to(judged, chance.choice([*judged.members, judged.team])))
            try:
                judged = judged.after_edit(edit.applied_to(judged.roster, army))
            except EditError:
                continue
            assert judged.sheet() == judge(shipped_catalogue, judged.roster), (army.name, edit)


def test_every_offer_in_an_armoury_is_judged_as_it_would_be_from_nothing(catalogue):
    judged = JudgedRoster.of(catalogue, read_roster(catalogue, twelve_members()))

    for resolved in judged.members[:6]:
        for edit in edits_open_to(judged, resolved):
            roster = edit.applied_to(judged.roster, judged.army)
            assert judged.after_edit(roster).sheet() == judge(catalogue, roster), edit


def test_a_purchase_runs_only_the_counts_that_are_about_it(catalogue, monkeypatch):
    judged = JudgedRoster.of(catalogue, read_roster(catalogue, twelve_members()))
    (lascannon,) = (option for option in picker.wargear(judged, judged.members[6]) if option.line.name == "Lascannon")
    run, check = [], CountRule.check_roster
    monkeypatch.setattr(CountRule, "check_roster", lambda rule, *rest: run.append(rule.code) or check(rule, *rest))

    judged.after_edit(lascannon.take[0].edit.applied_to(judged.roster, judged.army))

    assert "heavy-weapons" in run
    assert "size" not in run
