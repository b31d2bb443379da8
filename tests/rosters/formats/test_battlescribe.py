import pytest

from rosters import formats
from rosters.formats import battlescribe, writing
from rosters.formats.battlescribe import bsdata
from rules.engine.roster_file import UnreadableError, sample_roster
from tests.rosters.formats.exports import FORMS, LAYOUTS, TEAM, TEXT, as_json, as_xml, selection, tree, zipped


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_an_export_gives_the_same_team(catalogue, form):
    assert writing.as_file(catalogue, formats.read(catalogue, FORMS[form])) == {
        "format": 1,
        "name": "Ninth Shaft",
        "list": "Wyrmblade",
        "equipment": ["Cult Knives"],
        "members": [
            {"model": "Neophyte Leader", "name": "Zoë", "items": ["Web Pistol", "Power Pick"]},
            {"model": "Neophyte Heavy Gunner", "items": ["Mining Laser"]},
            {"model": "Neophyte Warrior", "count": 2, "items": ["Shotgun"]},
        ],
    }


def test_a_selection_that_fits_nothing_is_listed_with_the_nearest_names(catalogue):
    gunner = selection("Neophyte Gunner", "", selection("Flamerr"))
    (reading,) = formats.read_all(catalogue, as_xml(tree([gunner, selection("Magus", "", selection("Staff"))])))
    assert [unplaced.text for unplaced in reading.unplaced] == ["Flamerr", "Magus"]
    assert reading.unplaced[0].suggestions[0] == "Flamer"
    assert '"Staff" is left out' in reading.remarks[0]


def test_words_that_we_have_no_place_for_are_shown_as_left_out(catalogue):
    warrior = selection("Neophyte Warrior", "", selection("Shotgun", customName="Betsy", customNotes="Jams"))
    (reading,) = formats.read_all(catalogue, as_json(tree([warrior], customNotes="For Friday")))
    assert [remark.split('"')[1] for remark in reading.remarks] == ["Betsy", "Jams", "For Friday"]


@pytest.mark.parametrize(
    "export",
    [
        as_json(tree([selection("Neophyte Warrior", "", selection("Shotgun", number=3), number=2)])),
        TEXT.replace("2x Shotgun", "3x Shotgun").encode(),
    ],
    ids=["json", "text"],
)
def test_weapons_that_do_not_share_out_evenly_are_asked_about(catalogue, export):
    with pytest.raises(UnreadableError, match='"3 × Shotgun among 2" is not an even share'):
        formats.read(catalogue, export)


@pytest.mark.parametrize(
    ("export", "refusal"),
    [
        (zipped(as_xml(tree([], "Raveners", "other"))), "This is a Raveners roster, and this site has no such"),
        (as_json(tree(TEAM, "Exaction Squad", 7)), "This is an Exaction Squad roster, and this site has no such"),
        (b"++ Kill Team (Raveners) ++\nRavener Prime: Tail blade", "This is a Raveners roster, and this site has no"),
        (as_xml(tree(gameSystemId="old", gameSystemName="Kill Team (2021)")), "This is a Wyrmblade roster for Kill"),
        (b'<catalogue name="Wyrmblade"/>', "This XML is a <catalogue>, not a roster."),
    ],
    ids=["rosz", "json", "text", "edition", "catalogue"],
)
def test_a_team_or_game_that_we_lack_is_refused_by_name(catalogue, export, refusal):
    with pytest.raises(UnreadableError) as error:
        formats.read(catalogue, export)
    assert str(error.value).startswith(refusal)


def read(catalogue, export, list_key="", answers=None):
    """Return the reading of a text, or of an export's tree."""
    if isinstance(export, str):
        assert battlescribe.reads_text(catalogue, export, list_key)
        parsed = battlescribe.from_text([(f"Line {n}", line) for n, line in enumerate(export.split("\n"), 1)])
    else:
        parsed = battlescribe.from_json(export)
    return battlescribe.foreign_roster(catalogue, parsed, answers or {}, "", list_key)


def as_file(catalogue, reading):
    assert reading.unplaced == []
    return writing.as_file(catalogue, reading.roster)


def test_the_sample_of_every_team_with_a_catalogue_comes_in_by_ids_and_as_text(shipped_catalogue):
    assert len(bsdata.teams()) == 48
    for key, team in bsdata.teams().items():
        army = shipped_catalogue.army(key)
        sample = writing.as_file(shipped_catalogue, sample_roster(army))
        ids = {}
        for entry_id, name in team.names.items():
            for model in shipped_catalogue.index(shipped_catalogue.entries.models).in_book(name, army.book.key):
                ids.setdefault(model.name, []).append(entry_id)
        equipment = sample.get("equipment", [])
        selections = [selection("Equipment Reference", "", *map(selection, equipment))]
        lines = [f"++ Roster ({team.name}) ++", f"Equipment: {', '.join(equipment)}"]
        for member in sample["members"]:
            count, items = member.get("count", 1), member.get("items", [])
            gear = [selection(item, number=count) for item in items]
            # Of "Voidsman with lasgun" and "Voidsman with rotor cannon", the one that has its weapon.
            armed = [one for one in ids[member["model"]] if any(i.lower() in team.names[one] for i in items)]
            entry_id = (armed or ids[member["model"]])[0]
            selections.append(selection("Renamed", entry_id, *gear, number=count))
            lines.append(f"{count}x {team.names[entry_id]}: {', '.join(items)}")
            member.pop("name", None)
        for export in (tree(selections, "Renamed", team.catalogue_id), "\n".join(lines)):
            file = as_file(shipped_catalogue, read(shipped_catalogue, export))
            assert (file["list"], file["members"], file.get("equipment", [])) == (
                army.name,
                sample["members"],
                equipment,
            )


@pytest.mark.parametrize(
    ("team", "lines", "model", "items"),
    [
        ("Nemesis Claw", "Warrior with boltgun; fists", "Night Lord Warrior", ["Boltgun"]),
        ("Wyrmblade", "Gunner with flamer: Flamer, Gun butt", "Neophyte Gunner", ["Flamer"]),
        ("Wyrmblade", "Neophyte Gunner (Flamer)", "Neophyte Gunner", ["Flamer"]),
        ("Legionaries", "Legionary Warrior: Bolt pistol and chainsword\n. Marks of Chaos: Khorne",
         "Legionary Warrior", ["Bolt Pistol", "Chainsword", "Khorne"]),
        ("Brood Brothers", "Brood Brother Commander: Bolt pistol; chainsword & claw (Boltpistol, Chainsword & claw)",
         "Brood Brother Commander", ["Bolt Pistol", "Chainsword and Claw"]),
        ("Sanctifier", "Missionary with flamer: Ministorum flamer; gun butt; holy relic",
         "Sanctifier Missionary", ["Ministorum Flamer", "Gun Butt"]),
        ("Inquisitorial Agents", "Navis C.A.T. Unit: -", "Navis C.A.T. Unit", []),
    ],
)  # fmt: skip
def test_an_entry_gives_each_weapon_that_it_names_once(shipped_catalogue, team, lines, model, items):
    reading = read(shipped_catalogue, f"++ Kill Team ({team}) ++\n{lines}")
    (member,) = as_file(shipped_catalogue, reading)["members"]
    assert (member["model"], member.get("items", []), reading.remarks) == (model, items, [])


@pytest.mark.parametrize(
    ("team", "lines", "equipment"),
    [
        ("Angels of Death", "Chapter Tactics: Hardy, Aggressive", ["Hardy", "Aggressive"]),
        ("Death Korps", "Ploys: In Life, Shame, Regroup", ["In Life, Shame", "Regroup"]),
        ("Scout Squad", "Scout Warrior: Bolt pistol; combat blade", []),
        ("Scout Squad", "Equipment Reference: Combat Blade", ["Combat Blades"]),
        ("Sanctifier", "Equipment Reference: Sanctification Orbs (Sanctification Orb)", ["Sanctification Orbs"]),
        ("Hernkyn Yaegirs", "Equipment:\n• Ky-ceramide undersuit", ["KV-Ceramide Undersuit"]),
        ("Wyrmblade", "Locus\n  Equipment: Ladders", ["Ladders"]),
    ],
)
def test_the_team_keeps_its_equipment_and_choices(shipped_catalogue, team, lines, equipment):
    file = as_file(shipped_catalogue, read(shipped_catalogue, f"++ Kill Team ({team}) ++\n{lines}"))
    assert file.get("equipment", []) == equipment


@pytest.mark.parametrize(
    ("team", "lines", "remark"),
    [
        ("Warpcoven", "Boons of Tzeentch Reference: Time-Walk", "(Time-Walk) only shows the team's rules"),
        ("Inquisitorial Agents", "Ancillary Support: Kasrkin", "(Kasrkin) is a setting"),
        ("Chaos Cult", "Chaos Mutant: Blasphemous appendages", "only comes into play during a battle"),
        ("Scout Squad", "Scout Warrior: Bolt pistol, Fists", "Fists is left out"),
        ("Wyrmblade", "## My best\nLocus", '"My best" is left out'),
        ("Wyrmblade", "Locus\n++ Total: [0pts] ++\nAny advice?", '"Any advice?" is left out'),
    ],
)
def test_what_adds_nothing_is_shown_as_left_out(shipped_catalogue, team, lines, remark):
    reading = read(shipped_catalogue, f"++ Kill Team ({team}) ++\n{lines}")
    assert reading.unplaced == []
    (shown,) = reading.remarks
    assert remark in shown


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_text_layout_gives_the_same_team(catalogue, layout):
    assert as_file(catalogue, read(catalogue, LAYOUTS[layout])) == writing.as_file(
        catalogue, formats.read(catalogue, FORMS["ros"])
    )


def test_models_that_a_tournament_list_arms_differently_become_members_of_their_own(catalogue):
    text = "+ FACTION KEYWORD: Wyrmblade\n\n5x Neophyte Warrior (0 pts)\n• 2 with Shotgun\n• 3 with Autogun, Gun butt"
    members = as_file(catalogue, read(catalogue, text))["members"]
    assert [(member["count"], member["items"]) for member in members] == [(2, ["Shotgun"]), (3, ["Autogun"])]


def test_an_answer_keeps_the_count_and_weapons_of_its_line(catalogue):
    text = "++ Kill Team (Wyrmblade) ++\n3x Grunt with shotgun"
    (question,) = read(catalogue, text).unplaced
    file = as_file(catalogue, read(catalogue, text, answers={question.id: "Neophyte Warrior"}))
    assert file["members"] == [{"model": "Neophyte Warrior", "count": 3, "items": ["Shotgun"]}]


@pytest.mark.parametrize("line", ["Neophyte Warrior (3)", "Neophyte Gunner (Flamr)", "Locus - Kelermorph", "Flamer"])
def test_a_line_with_two_readings_is_asked_about(catalogue, line):
    assert read(catalogue, f"++ Kill Team (Wyrmblade) ++\n{line}").unplaced


def test_another_teams_operative_or_weapon_is_asked_about(shipped_catalogue):
    reading = read(shipped_catalogue, "++ Kill Team (Wyrmblade) ++\nMagus\nNeophyte Gunner: Plasma gun")
    assert [unplaced.text for unplaced in reading.unplaced] == ["Magus", "Plasma gun"]


def test_operatives_that_two_teams_share_need_a_chosen_list(shipped_catalogue):
    text = "++ Kill Team ++\nDeath Korps Sniper"
    with pytest.raises(UnreadableError, match="does not name its team"):
        read(shipped_catalogue, text)
    assert read(shipped_catalogue, text, "kt-death-korps.death-korps").roster.members
    assert read(shipped_catalogue, text + "\nDeath Korps Watchmaster").roster.army_list == "kt-death-korps.death-korps"


def test_an_export_for_another_team_than_the_chosen_one_is_refused(shipped_catalogue):
    with pytest.raises(UnreadableError, match="This is a Wyrmblade roster, but you chose Kasrkin"):
        read(shipped_catalogue, tree(), "kt-kasrkin.kasrkin")


def test_two_teams_are_refused_unless_one_may_requisition_the_other(shipped_catalogue):
    kasrkin = "++ Kill Team (Kasrkin) ++\nKasrkin Trooper\n"
    with pytest.raises(UnreadableError, match="more than one team"):
        read(shipped_catalogue, kasrkin + "++ Kill Team (Wyrmblade) ++\nLocus")
    reading = read(shipped_catalogue, kasrkin + "++ Kill Team (Inquisitorial Agents) ++\nMystic")
    assert as_file(shipped_catalogue, reading)["list"] == "Inquisitorial Agents"


@pytest.mark.parametrize(
    ("heading", "named"),
    [
        ("+++ Old (Warhammer 40,000: Kill Team (2021)) +++\n++ Kill Team (Wyrmblade) ++", "Kill Team (2021)"),
        ("+++ Old (Bolt Action) +++\n++ Platoon (Wyrmblade) ++", "Bolt Action"),
        ("KT21 list\n++ Kill Team (Wyrmblade) ++", "KT21"),
        ("++ Kill Team (2018) ++", "2018"),
        ("++ Kill Team (Wyrmblade) ++\n## Kill Team 2nd edition", "2nd edition"),
        ("+++ Tithe (Warhammer 40,000 9th Edition) +++\n++ Patrol (Iron Warriors) ++", "9th Edition"),
        ("+++++\n+ FACTION KEYWORD: Chaos - Death Guard\n+++++", "Chaos - Death Guard"),
    ],
)
def test_another_game_or_edition_in_any_heading_is_refused_by_name(catalogue, heading, named):
    with pytest.raises(UnreadableError) as error:
        read(catalogue, f"{heading}\nLocus")
    assert named in str(error.value)


@pytest.mark.parametrize(
    "text",
    [
        "++ Warband (Iron Warriors) [98pts] ++\n+ HQ +\nAspiring Champion [42pts]: Power Fist",
        "+++ Tithe (Skirmish Battles) +++\n++ Death Guard ++\n++ Plague Marines ++\nPlague Marine",
        "+++ Iron Warriors +++\n++ HQ ++\nAspiring Champion",
        "++ Warband ++\n+ HQ +\nAspiring Champion",
        "++ Wyrmblade ++\nLocus",
        "Wyrmblade\nLocus\nCreated with newrecruit.eu",
    ],
)
def test_a_typed_list_is_not_taken_for_an_export(shipped_catalogue, text):
    assert not battlescribe.reads_text(shipped_catalogue, text)
