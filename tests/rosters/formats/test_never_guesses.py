"""A typed list comes in as its writer meant it, or is asked about. It is never read as something else."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from rosters import formats, picker
from rosters.edits.members import Remove, Resize
from rosters.formats.placing import LEAVE_OUT
from rules.engine.judge import JudgedRoster, judge
from rules.engine.roster_file import UnreadableError, sample_roster
from tests.rosters.formats.styles import Style

CASES = json.loads(Path(__file__).with_name("typed.json").read_text("utf-8"))
ROSTERS_A_LIST = 8


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_a_typed_list_has_its_right_result(shipped_catalogue, case):
    try:
        sheet = judge(shipped_catalogue, formats.read(shipped_catalogue, case["text"].encode()))
    except UnreadableError as error:
        refusal = str(error)
    else:
        assert (sheet.legal, sheet.points, sheet.models) == (case["legal"], case["points"], case["models"])
        return
    assert case.get("may_ask") or any(word in refusal for word in case.get("refused", ())), refusal


def random_legal_roster(catalogue, army, random):
    """Walk from the list's sample by random edits, keeping each that leaves it legal."""
    roster = sample_roster(army)
    plain = [member.but(name="", skills=(), powers=(), injuries=(), write_ins=(), notes="", raises={}) for member in roster.members]
    plain = [member.but(items=[choice for choice in member.items if not choice.on]) for member in plain]
    judged = JudgedRoster.of(catalogue, roster.but(members=plain, limit=None))
    for _ in range(6):
        member = random.choice([judged.team, *judged.members])
        edits = [choice.choose.edit for choice in picker.loadouts(judged, member)]
        for option in picker.wargear(judged, member):
            edits += [option.drop] if option.drop else [take.edit for take in option.take if not take.label]
        if member.datasheet.stacks:
            edits += [Resize(member=member.member.id, by=1), Remove(member=member.member.id)]
        for edit in random.sample(edits, min(len(edits), 1)):
            after = judged.after_edit(edit.applied_to(judged.roster, army))
            judged = after if len(after.problems) <= len(judged.problems) else judged
    return judged.roster


def meaning(roster):
    """Return who is in a roster and what each has, however they are named and grouped."""
    models = Counter()
    for member in roster.members:
        items = tuple(sorted(choice.item for choice in member.items))
        models[member.model, member.upgraded, member.level, member.command, items] += member.count
    return roster.army_list, models, sorted(choice.item for choice in roster.equipment)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["sb", "kt", "roc"])
def test_random_rosters_in_many_styles_come_back_the_same_or_are_asked_about(shipped_catalogue, game):
    random = Random(15)  # noqa: S311
    armies = shipped_catalogue.armies_of(game)
    outcomes = Counter()
    for army in armies * (ROSTERS_A_LIST if len(armies) > 1 else 100):
        roster = random_legal_roster(shipped_catalogue, army, random)
        sheet = judge(shipped_catalogue, roster)
        text = Style(random).write(sheet)

        (reading,) = formats.read_all(shipped_catalogue, text)

        outcomes["asked" if reading.unplaced else "read"] += 1
        if not reading.unplaced:
            assert meaning(reading.roster) == meaning(roster), text
            assert reading.roster.limit in (None, sheet.limit), text
            assert reading.roster.name == "", text
    assert outcomes["read"] > 3 * outcomes["asked"], outcomes


@pytest.fixture
def reading(shipped_catalogue):
    return lambda text, answers=None: formats.read_all(shipped_catalogue, text, answers)[0]


@pytest.fixture
def packs(shipped_catalogue, reading):
    """Reads a list that needs no question, and gives each member's count and the names of what it bought."""

    def read(text, answers=None):
        result = reading(text, answers)
        assert [str(question) for question in result.unplaced] == []
        cards = judge(shipped_catalogue, result.roster).cards
        return [(card.count, *(line.name for line in card.bought)) for card in cards]

    return read


@pytest.mark.parametrize(
    "lines",
    [
        "Chaos Space Marine Squad (5) [76]\n  4x Chaos Space Marine\n  1x Chaos Space Marine w/ flamer",
        "Chaos Space Marines:\n4x Marine\n1x Marine with flamer",
        "Squad Alpha (76 pts)\n- 4x CSM\n- 1x CSM, flamer",
        "5x Chaos Space Marines [76]\n4x Chaos Space Marine\n1x Chaos Space Marine: flamer",
        "5x Chaos Space Marines (76 pts)\n - 1x Chaos Space Marine: flamer",
        "5 Marines with a flamer - 76 pts",
        "5 Marines with a flamer\nTotal: 76",
        "Chaos Space Marines with flamer - 76 pts",
        "five marines including one with a flamer",
        "5 Marines, 1 with flamer, the rest with bolters",
        "5 Marines (4x bolter, 1x flamer)",
        "4 Marines and a Marine with flamer",
        "Troops\n| Marine | 4 | 56 |\n| Marine | 1 | flamer | 20 |",
    ],
)
def test_four_marines_and_one_with_a_flamer_may_be_written_many_ways(packs, lines):
    assert packs(f"Iron Warriors\n{lines}") == [(4,), (1, "Flamer")]


@pytest.mark.parametrize(
    ("lines", "answer", "expected"),
    [
        ("3 Marines with a flamer", "2 plain models; 1 model with Flamer", [(2,), (1, "Flamer")]),
        ("3 Marines with a flamer", "3 models with Flamer", [(3, "Flamer")]),
        ("3 Marines with a flamer", LEAVE_OUT, []),
        ("4 Marines + 1 with flamer", "4 plain models; 1 model with Flamer", [(4,), (1, "Flamer")]),
        ("4 Marines with bolters, 1 with flamer", "3 plain models; 1 model with Flamer", [(3,), (1, "Flamer")]),
        ("Raptors", "3 models", [(3,)]),
        ("Raptors - 60 pts", "2 models", [(2,)]),
        ("4 Marines\n3 CSM\n1 CSM: flamer", "Only a heading for the lines below", [(3,), (1, "Flamer")]),
        ("1 Champion\n2 Raptor\n3 CSM", "Line numbers", [(1,), (1,), (1,)]),
        ("3x Kaos Marnes w/ frag", "Chaos Space Marine", [(3, "Frag Grenades")]),
        ("Kaos Marne w/ frag x3", "Chaos Space Marine", [(3, "Frag Grenades")]),
        ("Champion: plasma", "Plasma Pistol", [(1, "Plasma Pistol")]),
        ("Champion (Big Axe)", "It is the member's name", [(1,)]),
        ("2 x 5 Marines", LEAVE_OUT, [(2,)]),
    ],
)
def test_a_doubt_is_asked_about_and_the_answer_keeps_the_rest_of_its_line(reading, packs, lines, answer, expected):
    text = f"Iron Warriors\n{lines}"
    (question,) = reading(text).unplaced

    assert packs(text, {question.id: answer}) == expected


def test_answering_which_list_it_is_keeps_the_first_lines_count_and_wargear(reading, packs):
    text = "3 Marines with frag\nAspiring Champion"
    (question,) = reading(text).unplaced

    assert packs(text, {question.id: "Iron Warriors"}) == [(3, "Frag Grenades"), (1,)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Wyrmblade\nWarriors: 4x autogun, 2x shotgun", [(4, "Autogun"), (2, "Shotgun")]),
        ("Wyrmblade\n4 Warriors with autoguns, 4 with shotguns", [(4, "Autogun"), (4, "Shotgun")]),
        ("Wyrmblade\nHeavy Gunners - stubber & laser", [(1, "Heavy Stubber"), (1, "Mining Laser")]),
        ("Kasrkin\nGunner with plasma gun\nMelta Gunner", [(1, "Plasma Gun"), (1, "Meltagun")]),
        ("Legionaries\nButcher - Mark of Khorne", [(1, "Khorne")]),
        ("Death Guard\n6 Plague Marines", [(6, "Mark of Nurgle")]),
        ("Iron Warriors\nChampion: bolter, meltagun", [(1, "Boltgun", "Meltagun")]),
        ("Iron Warriors\nChampion w/ chaos hound x2", [(1, "Chaos Hound", "Chaos Hound")]),
    ],
)
def test_counts_and_short_names_are_read_by_what_the_list_allows(packs, text, expected):
    assert packs(text) == expected


def test_what_is_no_part_of_the_roster_is_shown_as_left_out(reading):
    result = reading("Hi all!\nThe Tithe\nIron Warriors (2026)\nRaptor\nShould I add a Rhino?\nhttps://example.test/r")

    assert (result.roster.name, result.roster.limit, len(result.roster.members)) == ("The Tithe", None, 1)
    left_out = {remark.split('"')[1] for remark in result.remarks}
    assert left_out == {"Hi all!", "2026", "Should I add a Rhino?", "https://example.test/r"}


@pytest.mark.parametrize("heading", ["Wyrmblade (2021)", "KT21 Wyrmblade", "Iron Warriors, 9th edition"])
def test_a_list_for_another_edition_is_refused(reading, heading):
    with pytest.raises(UnreadableError, match="another game or edition"):
        reading(f"{heading}\nLocus\nRaptor")


def test_a_price_that_differs_from_ours_is_told_although_the_line_was_split(reading):
    assert "Line 2 says 99 points; we make it 76." in reading("Iron Warriors\n5 CSM, 1 with flamer - 99 pts").remarks
