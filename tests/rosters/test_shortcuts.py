"""The ways to build in fewer taps: joining, merging, swapping, buying for all, what fits and making it legal."""

import pytest

from rosters import legalising, loadout_parts, merging, picker, quick_adding, shopping, swaps
from rosters.edits import EditError, StaleEditError
from rosters.edits.joining import Merge
from rosters.edits.members import AddMember, Split
from rosters.edits.parts import ChoosePart
from rosters.fixes import fixes
from rosters.shortcuts import Trials
from rules.engine.judge import JudgedRoster
from rules.engine.pool import Pool
from rules.engine.roster import Roster
from rules.engine.roster_file import read_roster
from rules.engine.terms import Terms
from tests.rules.judging import member

MARINE = "Chaos Space Marine"
CHAMPION, MARINES, RAPTOR = member("Aspiring Champion"), member(MARINE, count=4), member("Raptor")


def warband(catalogue, *members, limit=900, army="Chaos Space Marines"):
    roster = read_roster(catalogue, {"list": army, "limit": limit, "members": list(members)})
    return JudgedRoster.of(catalogue, roster)


def after(judged, *edits):
    for edit in edits:
        judged = JudgedRoster.of(judged.army.catalogue, edit.applied_to(judged.roster, judged.army), judged.terms)
    return judged


def having_fought(judged):
    terms = Terms(pool=Pool(veterans=judged.roster, balance=200))
    return JudgedRoster.of(judged.army.catalogue, judged.roster, terms)


def add_button(judged, name):
    return next(one.add.edit for one in picker.recruits(judged) if one.datasheet.model.name == name)


def counts(judged):
    return [one.count for one in judged.roster.members]


def row(shelves, label):
    return next(one for shelf in shelves for one in shelf.shortcuts if one.attempt.label == label)


def test_four_quick_taps_on_add_make_one_pack(catalogue):
    judged = warband(catalogue, CHAMPION, MARINES)
    assert counts(after(judged, *[add_button(judged, "Raptor")] * 4)) == [1, 4, 4]
    assert counts(after(judged, *[AddMember(model="sb.raptor")] * 2)) == [1, 4, 1, 1]


@pytest.mark.parametrize("fields", [{"name": "Kell"}, {"injuries": ["Limp"]}, {"items": ["Frag Grenades"]}])
def test_a_recruit_joins_only_a_plain_pack(catalogue, fields):
    judged = warband(catalogue, CHAMPION, MARINES | fields)
    assert counts(after(judged, add_button(judged, MARINE))) == [1, 4, 1]


def test_recruits_to_a_warband_that_has_fought_make_one_new_pack(catalogue):
    judged = having_fought(warband(catalogue, CHAMPION, MARINES))
    grown = after(judged, *[add_button(judged, MARINE)] * 3)
    assert (counts(grown), grown.problems) == ([1, 4, 3], [])
    assert merging.merges(after(grown, Split(member="m2"))) == []


def test_the_add_list_adds_five_at_once_or_one_with_a_named_loadout(catalogue):
    judged = warband(catalogue, CHAMPION, MARINES)
    [five] = next(one.variants for one in quick_adding.rows(judged) if one.recruit.fielded == 4)
    assert counts(after(judged, five.edit)) == [1, 9]
    team = warband(catalogue, army="Wyrmblade", limit=None)
    variants = {variant.label: variant for one in quick_adding.rows(team) for variant in one.variants}
    assert after(team, variants["with Webber"].edit).sheet().cards[0].bought[0].name == "Webber"


def test_merging_is_the_first_fix_for_too_many_packs(catalogue):
    judged = warband(catalogue, CHAMPION, MARINES, *[RAPTOR] * 4)
    first = fixes(judged)[0][1][0]
    assert first.label == "Merge 4 Packs of Raptor into one"
    assert counts(after(judged, first.edit)) == [1, 4, 4]


@pytest.mark.parametrize("other", [RAPTOR, MARINES | {"name": "Kell"}, member(MARINE, "Frag Grenades")])
def test_unlike_packs_do_not_merge(catalogue, other):
    judged = warband(catalogue, MARINES, other)
    for others in ("m2", "m1", "gone"):
        with pytest.raises(EditError):
            after(judged, Merge(member="m1", others=others))


def test_a_swap_replaces_a_weapon_or_a_model_where_it_stood(catalogue):
    judged = warband(catalogue, CHAMPION, member(MARINE, "Lascannon"), MARINES)
    shelves = swaps.swaps(judged, judged.members[1]).shelves
    weapon = row(shelves, "Heavy Bolter")
    swapped = after(judged, weapon.attempt.edit)
    assert [choice.item for choice in swapped.roster.members[1].items] == ["sb.heavy-bolter"]
    assert swapped.muster.points == judged.muster.points + weapon.cost
    assert after(judged, row(shelves, "Raptor").attempt.edit).members[1].name == "Raptor"
    with pytest.raises(StaleEditError):
        after(swapped, weapon.attempt.edit)


def test_buying_for_everyone_skips_those_who_have_it_and_costs_what_it_said(catalogue):
    judged = warband(catalogue, CHAMPION, MARINES, member(MARINE, "Krak Grenades"))
    krak = row(shopping.for_everyone(Trials(judged)), "Krak Grenades")
    bought = after(judged, krak.attempt.edit)
    assert [len(one.items) for one in bought.roster.members] == [1, 1, 1]
    assert bought.muster.points == judged.muster.points + krak.cost


def test_a_mark_is_bought_for_everyone_at_once(catalogue):
    judged = warband(catalogue, MARINES, CHAMPION, army="Khorne Berserkers")
    marked = after(judged, row(shopping.for_everyone(Trials(judged)), "Mark of Khorne").attempt.edit)
    assert ([len(one.items) for one in marked.roster.members], marked.problems) == ([1, 1], [])


def test_all_that_fits_leaves_the_roster_legal(catalogue):
    judged = warband(catalogue, CHAMPION, MARINES, limit=100)
    rows = [one for shelf in shopping.what_fits(Trials(judged)) for one in shelf.shortcuts]
    assert MARINE in [one.attempt.label for one in rows]
    assert not any(after(judged, one.attempt.edit).problems for one in rows)


@pytest.mark.parametrize("search", [shopping.what_fits, shopping.for_everyone])
def test_a_search_of_an_absurd_roster_is_bounded(catalogue, monkeypatch, search):
    judged = warband(catalogue, *[CHAMPION] * 100)
    tried, judge_again = [], JudgedRoster.after_edit
    monkeypatch.setattr(JudgedRoster, "after_edit", lambda self, roster: tried.append(1) or judge_again(self, roster))
    search(Trials(judged))
    assert len(tried) < 250


def test_a_loadout_is_chosen_by_its_parts(catalogue):
    judged = warband(catalogue, member("Neophyte Leader", "Autogun"), army="Wyrmblade", limit=None)
    ranged, melee = loadout_parts.slots(judged, judged.members[0])
    armed = after(judged, ranged.alternatives[-1].choose.edit, melee.alternatives[-1].choose.edit)
    assert [line.name for line in armed.sheet().cards[0].bought] == ["Web Pistol", "Power Pick"]
    with pytest.raises(EditError):
        after(judged, ChoosePart(member="m1", item="sb.lascannon"))


def test_make_it_legal_clears_every_problem_and_keeps_the_limit(catalogue):
    judged = warband(catalogue, CHAMPION, CHAMPION, member(MARINE, "Lascannon", count=3), RAPTOR, RAPTOR, limit=150)
    legal = after(judged, legalising.plan(judged, fixes(judged)).edit)
    assert len(judged.problems) > 2
    assert (legal.problems, legal.roster.limit) == ([], 150)


def test_one_tap_adds_a_teams_compulsory_operatives(shipped_catalogue):
    offered = 0
    for army in shipped_catalogue.armies:
        empty = JudgedRoster.of(shipped_catalogue, Roster(army_list=army.key))
        names, add_all = shopping.compulsory(empty)
        if add_all:
            offered += 1
            assert add_all.problems == [], army.name
            assert shopping.compulsory(after(empty, add_all.edit)) == (names, None)
    assert offered


def test_a_previewed_step_is_one_revision_that_one_undo_takes_back(signed_in, edit, saved):
    before = saved.roster
    shelves = signed_in.get(saved.get_absolute_url() + "?open=add&tab=everyone").context["shelves"]
    step = row(shelves, "Krak Grenades").attempt.edit.encoded
    edit(saved, do=step)
    assert edit(saved, do=step).status_code == 409
    assert saved.number == 2
    edit(saved, op="undo")
    assert saved.roster == before


def test_without_javascript_the_skill_form_keeps_its_category(signed_in, edit, saved):
    edit(saved, htmx=False, op="learn", member="m1", category="Shooting", name="Steady")
    assert "<option selected>Shooting" in signed_in.get(saved.get_absolute_url() + "?open=m1&tab=skills").text
