"""Lists as people type and save them."""

import pytest

from rosters import formats
from rosters.formats import writing
from rosters.formats.placing import LEAVE_OUT
from rules.engine.roster_file import UnreadableError

TYPED = """Iron Warriors - 250 pts
Vorx (Aspiring Champion): power fist, bolt pistol [43]
3x Chaos Space Marines with frag grenades
Chaos Space Marine w/ lascannon
"""
MARINE = "Chaos Space Marine"


@pytest.fixture
def reading(catalogue):
    return lambda text, answers=None: formats.read_all(catalogue, text.encode(), answers)[0]


@pytest.fixture
def read(catalogue):
    """As the roster file would give it."""
    return lambda text: writing.as_file(catalogue, formats.read(catalogue, text.encode()))


def test_a_typed_list_gives_its_list_limit_and_members(read):
    assert read(TYPED) == {
        "format": 1,
        "list": "Iron Warriors",
        "limit": 250,
        "members": [
            {"model": "Aspiring Champion", "name": "Vorx", "items": ["Power Fist", "Bolt Pistol"]},
            {"model": MARINE, "count": 3, "items": ["Frag Grenades"]},
            {"model": MARINE, "items": ["Lascannon"]},
        ],
    }


@pytest.mark.parametrize(
    "line",
    [
        "2x Chaos Space Marines with lascannon and frag grenades",
        "2 CHAOS SPACE MARINES: LASCANNONS, FRAG GRENADES",
        "- 2 x chaos space marine w/ lascannon & frag grenades (60 pts)",
        "• Chaos Space Marines x2 – Lascannon; Frag Grenade - 60",
        "1. **Chaos Space Marine** (x2) armed with a lascannon + frag grenades",
        "2× Chaos\u00a0Space\u00a0Marines [60 points]\n  - Lascannon [15]\n  - Frag Grenades",
        "2x Chaos Space Marines\nWargear: lascannon, frag grenades",
    ],
)
def test_a_pack_may_be_written_many_ways(read, line):
    pack = {"model": MARINE, "count": 2, "items": ["Lascannon", "Frag Grenades"]}
    assert read(f"Iron Warriors\n{line}")["members"] == [pack]


@pytest.mark.parametrize(
    ("heading", "name", "limit"),
    [
        ("iron warriors", None, None),
        ("Iron Warriors 250", None, 250),
        ("250pts Iron Warriors", None, 250),
        ("# Iron Warriors (243/250 points)", None, 250),
        ("++ Iron Warriors [250pts] ++", None, 250),
        ("Name: The Tithe\nList: Iron Warriors", "The Tithe", None),
        ("The 13 Sons - Iron Warriors - 250 pts", "The 13 Sons", 250),
        ("The 13 Sons (Iron Warriors)", "The 13 Sons", None),
        ("Iron Warriors - Company 9", "Company 9", None),
        ("Iron Warriors 250 pts - Company 9", "Company 9", 250),
        ("Zoë’s lot\n=========\nIron Warriors", "Zoë’s lot", None),
    ],
)
def test_a_heading_gives_the_name_and_limit(read, heading, name, limit):
    file = read(f"{heading}\nAspiring Champion")
    assert (file["list"], file.get("name"), file.get("limit")) == ("Iron Warriors", name, limit)


def test_a_member_whose_name_starts_like_the_total_is_still_a_member(read, reading):
    text = "Iron Warriors\nTotal Carnage 3 (Aspiring Champion)\nTotal: 40/250 pts"
    assert read(text)["members"] == [{"model": "Aspiring Champion", "name": "Total Carnage 3"}]
    assert reading(text).stated_total == 40


ACCENTED = TYPED.replace("Vorx", "Zoë’s Vörx")


@pytest.mark.parametrize(
    "saved",
    [
        ACCENTED.encode("utf-8-sig"),
        ACCENTED.encode("utf-16"),
        ACCENTED.encode("utf-16-be"),
        ACCENTED.encode("cp1252"),
        ACCENTED.replace("\n", "\r\n").encode(),
        ACCENTED.replace("\n", "\r").encode(),
        ACCENTED.replace("\n", "  \n\n\t").encode(),
        ACCENTED.replace(" ", "\u00a0").encode(),
        ACCENTED.replace("lascannon", "Láscannons").encode(),
        ACCENTED.replace("Zoë’s Vörx", "“Zoë’s Vörx”").encode(),
        f"```text\n{ACCENTED}```".encode(),
        f"[code]{ACCENTED}[/code]".encode(),
        "".join(f"> {line}\n" for line in ACCENTED.splitlines()).encode(),
    ],
    ids=range(13),
)
def test_a_list_as_people_save_it_reads_like_a_clean_one(catalogue, saved):
    assert formats.read(catalogue, saved) == formats.read(catalogue, ACCENTED.encode())


def test_a_misspelt_name_is_asked_about_and_never_guessed(reading):
    text = TYPED.replace("lascannon", "lazcanon")
    first = reading(text)
    (question,) = first.unplaced
    assert (question.where, question.text, question.suggestions[0]) == ("Line 4", "lazcanon", "Lascannon")
    assert first.roster.members[2].items == ()
    assert reading(text, {question.id: "Lascannon"}).roster == reading(TYPED).roster


def test_a_script_cannot_be_asked_so_what_is_unplaced_is_unreadable(read):
    with pytest.raises(UnreadableError, match=r'Line 4: "lazcanon" is not an item that we know.*"Lascannon"'):
        read(TYPED.replace("lascannon", "lazcanon"))


def test_what_belongs_to_an_unplaced_model_waits_with_it_and_says_so(reading):
    text = "Iron Warriors\nAspiring Champion\nKaos Marine: lascannon\n- frag grenades\nNotes: slow"
    (question,) = reading(text).unplaced

    without = reading(text, {question.id: LEAVE_OUT})
    assert [(member.items, member.notes) for member in without.roster.members] == [((), "")]
    assert [remark.split('"')[1] for remark in without.remarks] == ["lascannon", "frag grenades", "Notes: slow"]

    marine = reading(text, {question.id: MARINE}).roster.members[1]
    assert (len(marine.items), marine.notes) == (2, "slow")


def test_a_list_with_no_heading_asks_which_of_the_lists_that_fit_it_is(reading):
    text = "3x Chaos Space Marines with frag grenades"
    first = reading(text)
    (question,) = first.unplaced
    assert first.roster is None
    assert "Iron Warriors" in question.suggestions
    assert "Wyrmblade" not in question.suggestions
    assert reading(text, {question.id: "Iron Warriors"}).roster.members[0].count == 3


def test_a_list_of_another_game_is_refused_by_name(read):
    with pytest.raises(UnreadableError, match='no list called "Orks"'):
        read("Orks - 500 pts\n10x Boyz with choppas")


@pytest.mark.parametrize(
    "lines",
    [
        "Vorx, Aspiring Champion: power fist, bolt pistol",
        "Vorx - Aspiring Champion - power fist + bolt pistol",
        "Vorx: Aspiring Champion with power fist and bolt pistol",
        "Vorx the Aspiring Champion (power fist, bolt pistol) 43pts",
        'Aspiring Champion "Vorx" + power fist + bolt pistol',
        "[b]Vorx[/b], Aspiring Champion [power fist and bolt pistol]",
        "Vorx (Aspiring Champion)\nwith power fist and bolt pistol",
        "Vorx (Aspiring Champion)\nWeapons: power fist\nEquipment: bolt pistol",
    ],
)
def test_a_name_and_wargear_may_stand_in_many_places(read, lines):
    vorx = {"model": "Aspiring Champion", "name": "Vorx", "items": ["Power Fist", "Bolt Pistol"]}
    assert read(f"Iron Warriors\n{lines}")["members"] == [vorx]


@pytest.mark.parametrize("line", ["Level 10 Orc, General", "Orc lvl 10 - general", "Orc (level 10, General)"])
def test_a_level_may_stand_in_many_places(read, line):
    assert read(f"Realm of Chaos Characters\n{line}")["members"] == [
        {"model": "Orc", "level": 10, "command": "general"}
    ]


@pytest.mark.parametrize("lines", ["Raptor (powr fist, bolt pistol)", "Raptor\n- powr fist\n- plasma pistol"])
def test_misspelt_wargear_is_asked_about_as_wargear_and_not_as_a_name_or_a_model(reading, lines):
    (question,) = reading(f"Iron Warriors\n{lines}").unplaced
    assert (question.text, question.suggestions[0]) == ("powr fist", "Power Fist")


def test_an_upgrade_in_brackets_goes_on_its_weapon(read):
    (member,) = read("Iron Warriors\nAspiring Champion: bolt pistol (master crafted)")["members"]
    assert member["items"] == ["Bolt Pistol", {"item": "Master-Crafted Weapon", "on": "Bolt Pistol"}]


def test_a_count_of_wargear_is_shared_among_a_pack(read):
    (pack,) = read("Wyrmblade\nNeophyte Warrior x4 (4x shotgun)")["members"]
    assert pack == {"model": "Neophyte Warrior", "count": 4, "items": ["Shotgun"]}


@pytest.mark.parametrize("gear", [": 1x lascannon", ", 1 with lascannon", "\n- 1x lascannon"])
def test_one_models_weapon_is_not_given_to_its_whole_pack(read, gear):
    members = read(f"Iron Warriors\n5x Chaos Space Marines{gear}")["members"]
    assert members == [{"model": MARINE, "count": 4}, {"model": MARINE, "items": ["Lascannon"]}]


@pytest.mark.parametrize("heading", ["Equipment:", "EQUIPMENT"])
def test_equipment_on_the_lines_below_is_the_teams(read, heading):
    file = read(f"Wyrmblade\nLocus\n{heading}\n- Cult Knives\n- Mines")
    assert (file["equipment"], file["members"]) == (["Cult Knives", "Mines"], [{"model": "Locus"}])


def test_a_short_name_for_a_model_is_not_taken_for_the_last_ones_ability(read):
    assert read("Wyrmblade\nLocus\nIcon bearer")["members"] == [{"model": "Locus"}, {"model": "Neophyte Icon Bearer"}]


def test_a_model_like_no_other_may_be_any_of_the_lists(reading):
    (question,) = reading("Iron Warriors\nBoss").unplaced
    assert "Aspiring Champion" in question.suggestions
    assert "Did you mean" not in str(question)


@pytest.mark.parametrize("text", [f"Raptor\n{MARINE}s", f"Vorx ({MARINE})\nRaptor", f"{MARINE}\nRaptor"])
def test_a_member_is_not_taken_for_the_list_that_is_named_after_it(reading, text):
    (question,) = reading(text).unplaced
    assert len(reading(text, {question.id: "Iron Warriors"}).roster.members) == 2


@pytest.mark.parametrize(
    ("heading", "limit"),
    [
        ("Iron Warriors\n250 pts", 250),
        ("Iron Warriors\nPoints: 250", 250),
        ("Iron Warriors 1,000 pts", 1000),
        ("Iron Warriors (Chaos Space Marines) 250", 250),
    ],
)
def test_a_heading_may_take_other_shapes(read, heading, limit):
    file = read(f"{heading}\nRaptor")
    assert (file["list"], file["limit"]) == ("Iron Warriors", limit)


def test_a_second_limit_does_not_replace_the_first_in_silence(read):
    with pytest.raises(UnreadableError, match='Line 3: "300" is a second limit'):
        read("Iron Warriors 250\nRaptor\nTotal: 243/300")


def test_the_last_items_price_is_not_the_members(reading):
    assert reading("Iron Warriors\nAspiring Champion: power fist (15), bolt pistol (1)").stated_points == {}


def test_what_is_struck_out_is_left_out_and_says_so(reading):
    result = reading("Iron Warriors\n~~Raptor~~\nAspiring Champion: ~~power fist~~")
    assert [member.items for member in result.roster.members] == [()]
    assert [remark.split('"')[1] for remark in result.remarks] == ["Raptor", "power fist"]


def test_a_refusal_gives_the_line(read):
    with pytest.raises(UnreadableError, match=r"^Line 3, count: Aspiring Champion is a Leader"):
        read("Iron Warriors\nRaptor\n2x Aspiring Champion")


def test_endless_lines_under_an_unplaced_model_are_refused(read):
    with pytest.raises(UnreadableError, match="More than 500 lines"):
        read("Iron Warriors\nBoss\n" + "power fist\n" * 501)


def test_a_bare_figure_that_could_be_a_count_or_a_price_is_asked_about(reading):
    text = "Chaos Cultists\nCultists (12)"
    (question,) = reading(text).unplaced
    assert question.suggestions == ["12 models", "2 models"]
    assert [reading(text, {question.id: a}).roster.members[0].count for a in question.suggestions] == [12, 2]


@pytest.mark.parametrize("line", ["Equipment: blasting charge", "Blasting Charges"])
def test_a_teams_equipment_goes_to_the_team_however_it_is_written(read, line):
    file = read(f"Wyrmblade\nLocus\n{line}")
    assert (file["equipment"], file["members"]) == (["Blasting Charges"], [{"model": "Locus"}])
