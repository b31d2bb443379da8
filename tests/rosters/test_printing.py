import pytest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape, strip_tags

from rosters import printing
from rules.engine.frozen import freeze, thaw
from rules.engine.judge import JudgedRoster, judge
from rules.engine.roster_file import read_roster, sample_roster
from tests.factories import SavedRosterFactory

MARINE = {"model": "Chaos Space Marine"}


@pytest.fixture
def sheet_of(catalogue):
    return lambda *members: judge(catalogue, read_roster(catalogue, {"list": "Iron Warriors", "members": [*members]}))


def words(sheet):
    return " ".join(strip_tags(render_to_string("rosters/print/sheet.html", {"sheet": sheet})).split())


def test_members_alike_but_for_their_names_share_a_card_that_names_them_all(sheet_of):
    items = ["Frag Grenades", "Krak Grenades"]
    sheet = sheet_of(
        {**MARINE, "name": "Ash", "items": items},
        {**MARINE, "name": "Bane", "items": items[::-1]},
        {**MARINE, "count": 3, "items": items},
        {**MARINE, "items": items},
    )
    (printed,) = printing.cards(sheet)
    assert (printed.card.count, printed.card.points) == (6, sheet.points)
    assert "Who: Ash, Bane, a group of 3, 1 unnamed" in words(sheet)


@pytest.mark.parametrize(
    "difference",
    [
        {"items": ["Frag Grenades"]},
        {"notes": "Red helm"},
        {"injuries": ["Old wound"]},
        {"write_ins": [{"name": "Relic"}]},
        {"skills": [{"category": "Combat", "name": "Feint"}]},
        {"upgraded": True},
    ],
)
def test_any_other_difference_earns_a_card_of_its_own(sheet_of, difference):
    assert len(printing.cards(sheet_of(MARINE, MARINE | difference))) == 2


def test_nothing_chosen_is_left_off(sheet_of):
    sheet = sheet_of(
        {
            "model": "Aspiring Champion",
            "items": ["Power Fist", "Chaos Hound", "Chaos Hound"],
            "skills": [{"category": "Combat", "name": "Feint"}],
            "powers": ["Fleshcage"],
            "injuries": ["Old wound"],
            "write_ins": [{"name": "Relic", "points": 7, "text": "It hums.", "profile": {"T": 1}}],
            "notes": "<b>Red</b> helm",
        },
        {**MARINE, "count": 40},
    )
    page = words(sheet)
    fist = next(line for line in sheet.cards[0].lines if line.name == "Power Fist")
    expected = [f"Power Fist&nbsp;[{fist.points}", "2 × Chaos Hound", "Skills: Feint", "Powers: Fleshcage"]
    expected += ["Injuries: Old wound", "Relic [7], T +1: It hums.", "&lt;b&gt;Red&lt;/b&gt; helm"]
    assert [text for text in expected if text not in page] == []
    assert {problem.member is None for problem in sheet.problems} == {True, False}
    assert all(page.count(escape(problem.message)) == 1 for problem in sheet.problems)


def test_the_appendix_explains_what_the_roster_holds_once_and_nothing_else(catalogue):
    gunner = {"model": "Neophyte Gunner", "items": ["Flamer"]}
    roster = read_roster(catalogue, {"list": "Wyrmblade", "members": [gunner, gunner], "equipment": ["Cult Knives"]})
    sheet = judge(catalogue, roster)
    appendix = printing.appendix(sheet, catalogue.army(roster.army_list).rules)
    names = {heading: [entry.name for entry in entries] for heading, entries in appendix.items()}
    assert names["Faction equipment"] == ["Cult Knives"]
    assert names["Weapon rules"] == sorted({rule.name for weapon in sheet.cards[0].weapons for rule in weapon.rules})
    assert [len(names[heading]) for heading in ("Faction rules", "Strategy ploys", "Firefight ploys")] == [4, 4, 4]


@pytest.mark.parametrize(
    ("army", "rule", "user"),
    [
        ("Iron Warriors", "Possessed Marines", {**MARINE, "upgraded": True}),
        ("Iron Warriors", "Daemon Weapons", {"model": "Aspiring Champion", "items": ["Dark Blade"]}),
        ("Iron Warriors", "Heavy Weapons", {**MARINE, "items": ["Lascannon"]}),
        ("Black Legion", "Daemon Summoning", {"model": "Nurgling Base"}),
        ("Word Bearers", "Daemonic Instability (Word Bearers)", {"model": "Flesh Hound"}),
        ("Thousand Sons", "Psychic Powers", {"model": "Aspiring Champion", "items": ["Mark of Tzeentch"]}),
        ("Emperor's Children", "Sonic Weapons", {**MARINE, "items": ["Mark of Slaanesh", "Doom Siren"]}),
    ],
)
def test_a_lists_rule_prints_only_for_a_roster_that_has_what_it_is_about(catalogue, army, rule, user):
    def printed(*members):
        roster = read_roster(catalogue, {"list": army, "members": [*members]})
        return {entry.name for entry in printing.rules_in_use(JudgedRoster.of(catalogue, roster))}

    assert rule in printed(MARINE, user) - printed(MARINE)
    assert "Hard To Kill" in printed(MARINE)


def test_weapon_rules_with_one_text_share_an_entry(catalogue):
    members = [{"model": "Locus"}, {"model": "Neophyte Gunner", "items": ["Flamer"]}]
    sheet = judge(catalogue, read_roster(catalogue, {"list": "Wyrmblade", "members": members}))
    assert 'Range 3", Range 8"' in [entry.name for entry in printing.appendix(sheet)["Weapon rules"]]


def test_every_lists_sample_prints_frozen_with_no_database(catalogue):
    samples = list(filter(None, (sample_roster(catalogue.army(key)) for key in catalogue.entries.lists)))
    assert samples
    for roster in samples:
        sheet = judge(catalogue, roster)
        page = words(thaw(freeze(sheet)))
        held = [thing for card in sheet.cards for thing in (card, *card.bought, *card.weapons, *card.companions)]
        assert [thing.name for thing in (*held, *sheet.equipment) if escape(thing.name) not in page] == []


@pytest.mark.parametrize(("layout", "cut_out"), [("cards", True), ("sheet", False), ("scroll", False)])
def test_the_address_chooses_the_layout(signed_in, saved, layout, cut_out):
    page = signed_in.get(reverse("rosters:print", args=[saved.id]), {"layout": layout}).text
    assert ("cut-out" in page) == cut_out
    assert "Stubborn Defence" in page
    assert "Daemon Weapons" not in page


def test_nobody_prints_a_roster_that_is_not_theirs(signed_in):
    assert signed_in.get(reverse("rosters:print", args=[SavedRosterFactory().id])).status_code == 404


def test_a_roster_in_the_bin_says_so(signed_in, saved):
    saved.deleted_at = timezone.now()
    saved.save()
    assert "is in the bin" in signed_in.get(reverse("rosters:print", args=[saved.id]), follow=True).text
