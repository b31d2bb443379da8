"""Each Kill Team: whole, buildable from what the picker calls legal, and at home on every page."""

import re
from html import unescape

import pytest
from django.urls import reverse

from rosters import fixes, picker
from rosters.edits.members import AddMember, Remove
from rosters.formats import read, writing
from rosters.models import SavedRoster
from rosters.views.library import _founder_keys
from rules.engine.entries import current
from rules.engine.judge import JudgedRoster
from rules.engine.roster import Choice, Member, Roster
from rules.engine.roster_file import read_roster, sample_roster
from tests import books

TEAMS = sorted(path.stem for path in books.SHIPPED.glob(books.TEAMS))
each_team = pytest.mark.parametrize("team", TEAMS)


def army_of(catalogue, team):
    (army,) = (army for army in catalogue.armies if army.book.key == f"kt-{team}")
    return army


def after(judged, edit):
    return judged.after_edit(edit.applied_to(judged.roster, judged.army))


def shortfall(judged):
    return sum(problem.excess for problem in judged.problems)


def test_there_are_49_teams(shipped_catalogue):
    assert len(shipped_catalogue.armies_of("kt")) == len(TEAMS) == 49


@each_team
@pytest.mark.slow
def test_a_legal_roster_is_built_from_nothing_with_only_what_the_picker_calls_legal(shipped_catalogue, team):
    judged = JudgedRoster.of(shipped_catalogue, Roster(army_list=army_of(shipped_catalogue, team).key))

    while judged.problems:
        steps = [after(judged, recruit.add.edit) for recruit in picker.recruits(judged) if not recruit.add.problems]
        assert steps, [problem.message for problem in judged.problems]
        judged = min(steps, key=shortfall)
    for holder in (judged.team, *judged.members, judged.team):  # A piece of equipment may bring a choice of its own.
        for number in range(len(holder.datasheet.offers_by_item)):
            for take in picker.wargear(judged, judged.fielded(holder.member.id))[number].take:
                if not take.problems:
                    judged = after(judged, take.edit)

    sheet = judged.sheet()
    assert sheet.legal
    assert sheet.reminders == ()
    assert len(sheet.equipment) >= 4


@each_team
def test_a_sample_that_loses_an_operative_is_offered_a_fix_that_makes_it_legal(shipped_catalogue, team):
    judged = JudgedRoster.of(shipped_catalogue, sample_roster(army_of(shipped_catalogue, team)))
    short = after(judged, Remove(member=judged.members[0].member.id))

    (_, offered), *_ = fixes.fixes(short)

    assert any(not after(short, fix.edit).problems for fix in offered)


@each_team
def test_a_team_is_whole(shipped_catalogue, team):
    army = army_of(shipped_catalogue, team)
    sections = [rule.section for rule in army.rules]
    equipment = [held for held in army.datasheet("team").offers.values() if "faction-equipment" in held.labels]

    assert army.book.as_of
    assert "BSData" in army.book.credit or "kill-team-mobile" in army.book.credit
    if not army.book.doubt:  # Strike Force Variel's one source has nothing but its operatives.
        assert army.book.url.startswith("https://assets.warhammer-community.com/")
        assert (sections.count("strategy-ploy"), sections.count("firefight-ploy"), len(equipment)) == (4, 4, 4)
        assert "Archetypes" in [rule.name for rule in army.rules]
        assert all(model.base and model.keywords for model in army.models.values())
    for item in current(shipped_catalogue.entries.items, army.book.key):
        assert item.text or item.key in shipped_catalogue.weapons_of, item.name


def test_no_grenades_reach_an_operative_that_may_use_only_its_own_weapons(shipped_catalogue):
    restricted = re.compile(r"only (the weapons on )?its datacard|limited to its datacard")
    checked = []
    for army in shipped_catalogue.armies_of("kt"):
        for key in army.models:
            if any(restricted.search(line.text) for line in army.datasheet(key).kit_lines):
                member = Member(id="m1", model=key)
                roster = Roster(army_list=army.key, members=[member], equipment=[Choice(item="kt.explosive-grenades")])
                checked.append(key)
                assert "kt.krak-grenade" not in JudgedRoster.of(shipped_catalogue, roster).members[0].labels, key
    assert len(checked) > 5


def test_every_weapon_rule_has_its_explanation(shipped_catalogue):
    kill_team = shipped_catalogue.books_of("kt")
    weapons = [weapon for weapon in shipped_catalogue.entries.weapons.values() if weapon.book in kill_team]
    rules = {(weapon.book, rule) for weapon in weapons for rule in weapon.rules}

    assert {"Piercing Crits 1", "Seek Light", "Heavy (Dash only)"} <= {rule for _, rule in rules}
    assert [rule for book, rule in rules if not shipped_catalogue.term(book, rule).text] == []
    assert shipped_catalogue.term("kt", "Piercing Crits 1").text != shipped_catalogue.term("kt", "Piercing 1").text


@each_team
def test_a_sample_comes_back_the_same_from_its_file_and_its_text(shipped_catalogue, team):
    roster = sample_roster(army_of(shipped_catalogue, team))
    sheet = JudgedRoster.of(shipped_catalogue, roster).sheet()

    for written in (writing.as_json(shipped_catalogue, roster), writing.as_text(shipped_catalogue, roster, sheet)):
        assert read(shipped_catalogue, written.encode()) == roster


@pytest.mark.slow
def test_every_team_has_its_sheet_print_play_and_reference(every_team, signed_in):
    for army in every_team.armies_of("kt"):
        signed_in.post(reverse("rosters:start", args=[army.key]), {"from": "sample"})
        saved = SavedRoster.objects.get(army_list=army.key)
        operative = army.datasheet(saved.roster.members[-1].model).model.name
        addresses = [reverse(f"rosters:{page}", args=[saved.id]) for page in ("print", "play")]
        addresses += [f"{saved.get_absolute_url()}?open=team", reverse("reference:list", args=[army.key])]

        for address in addresses:
            page = unescape(signed_in.get(address).text)
            assert operative in page, address
            assert not re.search(r"\{(count|max|member)", page), address
        assert f"Rules as of {army.book.date:%B %Y}" in page
        assert army.book.url in page


def from_scratch(catalogue, team):
    army = army_of(catalogue, team)
    judged = JudgedRoster.of(catalogue, Roster(army_list=army.key))
    founders = _founder_keys(army)
    return after(judged, AddMember(model=founders[0])) if founders else judged


@each_team
@pytest.mark.slow
def test_taking_first_fixes_leads_from_scratch_to_a_legal_roster(shipped_catalogue, team):
    judged = from_scratch(shipped_catalogue, team)

    for _ in judged.problems:
        found = [offered for _, offered in fixes.fixes(judged) if offered]
        for offered in found:
            in_any_order = {frozenset(fix.parts.items()) for fix in offered}
            assert len(in_any_order) == len(offered)
        if found:
            judged = after(judged, found[0][0].edit)

    assert [problem.message for problem in judged.problems] == []


def test_too_few_mutants_are_made_up_with_loadouts_that_fit(shipped_catalogue):
    found = fixes.fixes(from_scratch(shipped_catalogue, "gellerpox-infected"))

    assert [problem.message for problem, offered in found if not offered] == []


def test_no_fix_turns_too_few_into_too_many(shipped_catalogue):
    army = army_of(shipped_catalogue, "inquisitorial-agents")
    names = ("Interrogator", "Tome-Skull", "Autosavant", "Mystic", "Death Korps Medic")
    keys = [next(key for key, model in army.models.items() if model.name.startswith(name)) for name in names]
    members = [Member(id=f"m{number}", model=key) for number, key in enumerate(keys)]
    judged = JudgedRoster.of(shipped_catalogue, Roster(army_list=army.key, members=members))

    for problem, offered in fixes.fixes(judged):
        assert offered, problem.message
        for fix in offered:
            assert [left.message for left in after(judged, fix.edit).problems if "may have" in left.message] == []


def test_the_picker_warns_of_a_step_from_one_too_few_to_one_too_many(catalogue):
    members = [{"model": "Neophyte Leader"}, {"model": "Neophyte Warrior", "count": 12}]
    judged = JudgedRoster.of(catalogue, read_roster(catalogue, {"list": "Wyrmblade", "members": members}))

    warnings = picker.attempt(judged, AddMember(model="kt.locus")).warnings

    assert any("14" in warning for warning in warnings)


def test_one_of_several_like_operatives_is_swapped_for_the_loadout_that_is_missing(shipped_catalogue):
    mutants = {"model": "Gellerpox Mutant", "count": 3, "items": ["Improvised Weapon"]}
    roster = read_roster(shipped_catalogue, {"list": "Gellerpox Infected", "members": [mutants]})

    found = {problem.rule: offered for problem, offered in fixes.fixes(JudgedRoster.of(shipped_catalogue, roster))}

    assert found["heavy-axe"][0].label == (
        "Swap one Gellerpox Mutant with Improvised Weapon for one Gellerpox Mutant with Heavy Axe"
    )
