"""The kinds of rule that the Kill Teams brought, each through a team that uses it."""

import pytest

from rosters import fixes, picker
from rosters.reports import as_data
from rules.engine.frozen import freeze, thaw
from rules.engine.judge import JudgedRoster
from rules.engine.roster_file import read_roster
from rules.engine.terms import Terms
from tests.rules.judging import member


@pytest.fixture
def judged(shipped_catalogue):
    def judge(team, *members, equipment=(), **terms):
        file = {"list": team, "members": list(members), "equipment": list(equipment)}
        return JudgedRoster.of(shipped_catalogue, read_roster(shipped_catalogue, file), Terms(**terms))

    return judge


def messages(judged, rule=None):
    """Return the messages of one limit, or of all but those about who is missing."""
    if rule:
        return [problem.message for problem in judged.problems if problem.rule == rule]
    return [problem.message for problem in judged.problems if problem.code not in ("size", "leader")]


def weapons(judged, index=0):
    return as_data(judged.sheet())["members"][index]["weapons"]


@pytest.mark.parametrize(("count", "selections", "shown"), [(1, 1, "½"), (2, 1, "1"), (3, 2, "1½")])
def test_halves_are_added_up_and_a_lone_one_fills_a_selection(judged, count, selections, shown):
    sheet = judged("Warpcoven", member("Tzaangor Warrior", "Tzaangor Blades", count=count)).sheet()

    assert (sheet.points, sheet.total_gauge.count, sheet.cards[0].cost) == (selections, selections, shown)
    assert as_data(sheet)["members"][0]["points"] == count / 2


def test_an_operative_that_needs_another_says_so_and_the_fix_adds_it(judged):
    alone = judged("Imperial Navy Breachers", member("Navis C.A.T. Unit"))

    (message,) = messages(alone)
    assert "Surveyor" in message
    labels = [fix.label for problem, found in fixes.fixes(alone) if problem.code == "needs" for fix in found]
    assert any("Navis Surveyor" in label for label in labels)
    assert messages(judged("Imperial Navy Breachers", member("Navis C.A.T. Unit"), member("Navis Surveyor"))) == []


def test_operatives_that_come_with_equipment_need_it_and_the_fix_takes_it(judged):
    without = judged("Gellerpox Infected", member("Cursemite", count=4))

    labels = [fix.label for problem, found in fixes.fixes(without) if problem.code == "needs" for fix in found]
    assert any("Mutoid Vermin" in label for label in labels)
    assert messages(judged("Gellerpox Infected", member("Cursemite", count=4), equipment=["Mutoid Vermin"])) == []


def test_a_choice_left_unmade_is_a_reminder_and_one_too_many_is_a_problem(judged):
    tactics = ["Aggressive", "Dueller", "Hardy"]
    one, two, three = (judged("Angels of Death", equipment=tactics[:count]) for count in (1, 2, 3))

    assert (messages(one), len(one.sheet().team_reminders)) == ([], 1)
    assert (messages(two), two.sheet().reminders) == ([], ())
    assert [line.detail for line in two.sheet().equipment] == ["primary", "secondary"]
    assert "you have 3" in messages(three)[0]


def test_a_members_reminder_is_on_its_card_and_survives_freezing(judged):
    sheet = judged("Legionaries", member("Legionary Anointed"), member("Legionary Butcher", "Khorne")).sheet()

    assert [len(card.reminders) for card in thaw(freeze(sheet)).cards] == [1, 0]
    assert [reminder["member"] for reminder in as_data(sheet)["reminders"]] == [0]


def test_each_selection_left_unused_may_be_traded_for_a_ploy(judged):
    def trading(troopers):
        return judged("Death Korps", member("Death Korps Trooper", count=troopers), equipment=["Siege Warfare"])

    assert messages(trading(12)) == []
    assert len(messages(trading(13))) == 1


def test_two_operatives_may_not_share_a_choice_that_must_differ(judged):
    first = member("Sorcerer of Destiny", "Prosperine Khopesh", "Warp Swell")

    assert "Warp Swell" in messages(judged("Warpcoven", first, first | {"model": "Sorcerer of Warpfire"}))[0]


def test_the_picker_adds_an_operative_with_a_loadout_that_breaks_no_cap(judged):
    taken = judged("Corsair Voidscarred", member("Voidscarred Heavy Gunner", "Wraithcannon"))

    (gunner,) = (recruit for recruit in picker.recruits(taken) if recruit.datasheet.model.name == "Voidscarred Gunner")

    assert gunner.add.problems == []
    assert "blaster" not in gunner.add.edit.applied_to(taken.roster, taken.army).members[-1].items[0].item


def test_a_weapon_with_two_uses_is_one_item_however_it_is_listed(judged):
    exarch = judged("Blades of Khaine", member("Howling Banshee Exarch", "Triskele (throw)", "Triskele (slice)"))

    assert len(exarch.roster.members[0].items) == 1
    assert [each["class"] for each in weapons(exarch) if each["name"] == "Triskele"] == ["ranged", "melee"]


def test_a_grenadier_keeps_its_own_grenades_when_the_team_takes_some(judged):
    members = member("Assault Intercessor Grenadier"), member("Eliminator Sniper", "Frag Grenade")
    team = judged("Angels of Death", *members, equipment=["Explosive Grenades"])

    for index, hit in enumerate(["3+", "4+"]):
        assert [each["stats"]["HIT"] for each in weapons(team, index) if each["name"] == "Frag Grenade"] == [hit]
    assert messages(team) == []


def test_a_members_weapons_are_in_the_verdict_of_every_game(judged):
    sergeant = judged("Kasrkin", member("Kasrkin Sergeant", "Plasma Pistol", "Chainsword"))
    marine = judged("Iron Warriors", member("Chaos Space Marine", "Lascannon"))

    assert weapons(sergeant)[1] == {
        "name": "Plasma Pistol",
        "mode": "Supercharge",
        "class": "ranged",
        "stats": {"ATK": 4, "HIT": "3+", "DMG": "4/5"},
        "rules": ['Range 8"', "Hot", "Lethal 5+", "Piercing 1"],
    }
    assert {"Range": '48"', "S": 9, "AP": 2, "Type": "Heavy 1"} in [each["stats"] for each in weapons(marine)]


def test_a_house_cap_on_one_team_leaves_anothers_limit_of_that_name_alone(judged):
    def sizes(**caps):
        return [judged(team, caps=caps).sheet().total_gauge.max for team in ("Wyrmblade", "Kasrkin")]

    assert sizes(size=5) == [5, 9]
    assert sizes(**{"kt-kasrkin.size": 5}) == [13, 5]


def test_a_figure_in_doubt_says_so(judged):
    (card,) = judged("Hearthkyn Salvagers", member("Hearthkyn Theyn", "Autoch-Pattern Bolt Pistol")).sheet().cards

    assert "4+" in card.weapons[0].doubt
