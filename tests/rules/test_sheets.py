"""What a sheet says besides its verdict: whose problem it is, in what words, and what is left of the kit."""

import pytest

from rosters.reports import as_data
from tests.rules.judging import member, sheet_of

MARINE = "Chaos Space Marine"
VORX = member("Aspiring Champion", name="Vorx")
PAIR = member(MARINE, count=2)


def test_the_iron_warriors_trade_is_explained_on_the_raptors(catalogue):
    gunners, raptors = member(MARINE, "Lascannon", count=2), member("Raptor", count=3)
    assert as_data(sheet_of(catalogue, "Iron Warriors", VORX, gunners, raptors))["problems"] == [
        {
            "code": "raptors",
            "member": 2,
            "message": "Iron Warriors with 2 heavy weapons may field 2 Raptors; you have 3. "
            "Drop a Raptor or a heavy weapon.",
        }
    ]


@pytest.mark.parametrize(
    ("members", "culprit", "phrases"),
    [
        ([VORX, member(MARINE, count=13)], None, ["12 models", "have 14", "Remove 2 models"]),
        ([VORX], None, ["3 models", "have 1", "Add 2 models"]),
        ([member(MARINE, count=3)], None, ["have 0", "Add 1 Leader"]),
        ([VORX, PAIR, VORX], 2, ["have 2", "Remove 1 Leader"]),
        ([VORX, member(MARINE, "Lascannon"), member(MARINE, "Autocannon"), PAIR], 2, ["1 model", "have 2", "Drop 1"]),
        ([VORX, PAIR, member("Horror")], 2, ["0 Daemonic Gifts", "have 1", "Buy the Leader 1 more Gift"]),
        ([PAIR, VORX | {"items": ["Chaos Hound"] * 3}], 1, ["Vorx", "2 Chaos Hounds", "has 3", "Remove 1"]),
        ([PAIR, VORX | {"items": ["Kai Gun", "Great Weapon"]}], 1, ["Vorx", "Kai Gun and Great Weapon", "Drop 1"]),
        ([PAIR, VORX | {"raises": {"WS": 3}}], 1, ["Vorx's WS", "2 at most", "+3", "Lower it by 1"]),
        ([VORX, PAIR | {"items": ["Power Fist"]}], 1, ["Power Fist", "armoury", "Upgrade one model"]),
        ([PAIR, VORX | {"write_ins": [{"name": "Relic", "points": 850}]}], None, ["905", "5 over", "Drop 5 points"]),
    ],
)
def test_a_problem_has_its_member_its_numbers_and_a_way_out(catalogue, members, culprit, phrases):
    [problem] = as_data(sheet_of(catalogue, "Chaos Space Marines", *members))["problems"]
    assert problem["member"] == culprit
    assert [phrase for phrase in phrases if phrase not in problem["message"]] == [], problem["message"]


@pytest.mark.parametrize(
    ("name", "items", "lost"),
    [
        ("Black Legion", ["Frag Grenades", "Power Fist", "Kai Gun"], []),
        ("Black Legion", ["Flamer"], ["Boltgun"]),
        ("Black Legion", ["Lascannon"], ["Boltgun"]),
        ("Black Legion", ["Blastmaster"], []),
        ("Emperor's Children", ["Mark of Slaanesh", "Blastmaster"], ["Boltgun"]),
        ("Emperor's Children", ["Doom Siren"], []),
        ("Khorne Berserkers", ["Mark of Khorne", "Khornate Chainaxe"], ["Close Combat Weapon"]),
    ],
)
def test_kit_stays_unless_a_purchase_replaces_it(catalogue, name, items, lost):
    [card] = sheet_of(catalogue, name, member(MARINE, *items, upgraded=True)).cards
    kit = {line.name for line in card.lines if line.source == "kit"}
    assert kit == {"Boltgun", "Bolt Pistol", "Close Combat Weapon"} - set(lost)


@pytest.mark.parametrize("weapon", ["Sonic Blaster", "Doom Siren"])
def test_a_packs_sonic_option_replaces_its_boltguns(catalogue, weapon):
    [card] = sheet_of(catalogue, "Emperor's Children", member(MARINE, "Mark of Slaanesh", weapon)).cards
    assert {line.name for line in card.lines if line.source == "kit"} == {"Bolt Pistol", "Close Combat Weapon"}


def test_bought_talons_make_kit_weapons_unusable(catalogue):
    [card] = sheet_of(catalogue, "Black Legion", member("Raptor", "Daemonic Talons", upgraded=True)).cards
    assert {line.name for line in card.lines if line.state == "unusable"} == {"Bolt Pistol", "Close Combat Weapon"}


def test_a_bionic_replacement_mends_only_the_amputation(catalogue):
    maimed = VORX | {"items": ["Bionic Replacement"], "injuries": ["Amputated Limb", "Old Wound"]}
    [card] = sheet_of(catalogue, "Black Legion", maimed).cards
    assert [line.name for line in card.lines if line.state == "mended"] == ["Amputated Limb"]


def test_a_write_in_is_paid_per_model_changes_the_profile_and_is_flagged(catalogue):
    skull = {"name": "Servo Skull", "points": 5, "profile": {"BS": 1, "I": -1, "Ld": 3}}
    verdict = as_data(sheet_of(catalogue, "Black Legion", VORX, PAIR | {"write_ins": [skull]}))
    assert (verdict["legal"], verdict["points"]) == (True, 65)
    assert [verdict["members"][1]["profile"][stat] for stat in ("BS", "I", "Ld")] == [5, 3, 10]
    assert verdict["write_ins"] == [{"member": 1, "name": "Servo Skull", "points": 5}]


def test_a_rhino_has_no_profile(catalogue):
    assert sheet_of(catalogue, "Black Legion", member("Chaos Rhino")).cards[0].profile == {}


def test_every_close_combat_weapon_has_a_melee_profile(catalogue):
    anyone = catalogue.army("sb.black-legion").datasheet("sb.aspiring-champion")
    for item in catalogue.entries.items.values():
        if "close-combat-weapon" in item.tags:
            assert any(weapon.is_melee for weapon in anyone.granted(item.key).line.weapons), item.name
    lance = anyone.granted("sb.ether-lance").line.weapons
    assert {weapon.name: weapon.is_melee for weapon in lance} == {"Ether Lance": False, "Ether Lance (melee)": True}
