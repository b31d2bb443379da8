"""The exact odds of a Kill Team Shoot action, and the command that prints them."""

import json
from pathlib import Path

import pytest

from rules.engine.odds.attacks import Attack
from rules.engine.odds.shooting import odds_of
from skirmish import cli

CASES = json.loads(Path(__file__).with_name("shooting.json").read_text("utf-8"))
LASGUN = {"attacks": 4, "hit": 4, "damage": 2, "critical": 3}
TROOPER = {"save": 5, "wounds": 7}


def odds(*rules, **weapon):
    return odds_of(Attack.model_validate({"weapon": LASGUN | weapon | {"rules": list(rules)}, "target": TROOPER}))


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_an_attack_has_its_right_odds(case):
    found = odds_of(Attack.model_validate(case))

    assert {str(total): chance for total, chance in found.damage.items()} == pytest.approx(case["damage"], abs=1e-8)
    assert (found.mean, found.kill) == pytest.approx((case["mean"], case["kill"]), abs=1e-8)


def test_rending_never_upgrades_the_success_that_punishing_gives():
    both = odds("Rending", "Punishing", "Piercing 3", attacks=2, hit=6, damage=1, critical=10)

    assert both.damage == pytest.approx({0: 25 / 36, 11: 10 / 36, 20: 1 / 36})


@pytest.mark.parametrize(
    ("rules", "same"),
    [
        (['1" Devastating 2', "Devastating 1"], ["Devastating 2"]),
        (["Accurate 1", "Accurate 1", "Accurate 1"], ["Accurate 2"]),
        (["Lethal 4+", "lethal 5+"], ["Lethal 4+"]),
        (["Relentless", "Ceaseless", "Balanced"], ["Relentless"]),
    ],
)
def test_of_repeated_rules_the_strongest_counts(rules, same):
    assert odds(*rules).damage == pytest.approx(odds(*same).damage)
    assert odds(*rules).damage != pytest.approx(odds().damage)


def test_the_rules_that_were_not_counted_are_named():
    assert odds("Hot", "Piercing 1", 'Range 8"').not_counted == ["Hot", 'Range 8"']


@pytest.fixture
def run(tmp_path, capsys):
    def command(entries, *flags):
        path = tmp_path / "attacks.json"
        path.write_text(entries if isinstance(entries, str) else json.dumps(entries))
        return cli.main(["odds", str(path), *flags]), *capsys.readouterr()

    return command


def test_the_command_prints_a_line_of_json_or_a_table_for_each_attack(run):
    status, lines, _ = run(CASES[:2], "--json")
    assert status == 0
    assert [json.loads(line)["kill"] for line in lines.splitlines()] == pytest.approx([c["kill"] for c in CASES[:2]])

    _, table, _ = run(CASES[:1])
    assert "Incapacitated: 57.9%. Mean damage: 6.99." in table
    assert "Not counted: Heavy (Dash only)." in table


@pytest.mark.parametrize(
    ("entries", "phrase"),
    [
        ("", "The file is empty"),
        ("[{", "not valid JSON"),
        ({"weapon": LASGUN}, "an array of attacks"),
        ([3], "attack 1: it must be an object"),
        ([{"weapon": LASGUN, "target": TROOPER}, {"weapon": LASGUN}], "attack 2: target"),
        ([{"weapon": LASGUN | {"attacks": 10**6}, "target": TROOPER}], "weapon.attacks"),
        ([{"weapon": LASGUN | {"hit": "4+"}, "target": TROOPER}], "weapon.hit"),
        ([{}] * 10_001, "10,000 at most"),
    ],
)
def test_bad_input_is_refused_with_its_place_and_nothing_is_printed(run, entries, phrase):
    status, printed, error = run(entries, "--json")

    assert (status, printed) == (2, "")
    assert phrase in error
