"""Lists from chats, forums, notes and spreadsheets are read as their writers meant them, or asked about."""

import pytest

from rosters import formats
from rosters.formats.placing import LEAVE_OUT
from rules.engine.judge import judge
from rules.engine.roster_file import UnreadableError


@pytest.fixture
def reading(shipped_catalogue):
    return lambda text, answers=None: formats.read_all(shipped_catalogue, text, answers)[0]


@pytest.fixture
def members(shipped_catalogue, reading):
    """Reads a list that needs no question, and gives each member's count, name and purchases as one phrase."""

    def read(text, answers=None):
        result = reading(text, answers)
        assert [str(question) for question in result.unplaced] == []
        phrases = []
        for member, card in zip(result.roster.members, judge(shipped_catalogue, result.roster).cards, strict=True):
            level = f"L{member.level}" if member.level else ""
            words = [str(member.count), member.name, card.model_name.split()[-1], level]
            phrases.append(" ".join(filter(None, [*words, *(line.name for line in card.bought)])))
        return "; ".join(phrases)

    return read


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Marine 1\nMarine 2: flamer", "1 Marine; 1 Marine Flamer"),
        ("Marine #3", "1 Marine"),
        ('"Model","Qty","Gear"\n"Marine","3",""', "3 Marine"),
        ("Zoe\N{COMBINING DIAERESIS} (Rapto\N{COMBINING CIRCUMFLEX ACCENT}r)", "1 Zoë Raptor"),
        ("#1 Champion\n#2 Marine\n#3 Raptor", "1 Champion; 1 Marine; 1 Raptor"),
        ("1x Chaos Space Marines (5)", "5 Marine"),
        ("1 squad of Marines - 70 pts", "5 Marine"),
        ("5 Marines (83 pts) including Champion", "4 Marine; 1 Champion"),
        ("Marine\nQty: 5", "5 Marine"),
        ("twenty-one Marines (14ppm)", "21 Marine"),
        ("5 Marines in a Rhino", "5 Marine; 1 Rhino"),
        ("Power fist (Champion)", "1 Champion Power Fist"),
        ("Champion (Warlord): power weapon -> power fist", "1 Champion Power Fist"),
        ("Champion 'Vorx'", "1 Vorx Champion"),
        ("Vorx the Cruel - Champion", "1 Vorx the Cruel Champion"),
        ("- [x] Raptor\nThen: another Marine (edited)\n2 models, 43 points", "1 Raptor; 1 Marine"),
        ("3 Marines\nChampion\nEveryone: frag grenades", "3 Marine Frag Grenades; 1 Champion Frag Grenades"),
        ("Unit\tCost\tQty\tTotal\nMarine\t14\t5.0\t7.0E+01", "5 Marine"),
        ('Name;Model;Gear\nVorx;Champion;"Power fist, plasma pistol"', "1 Vorx Champion Power Fist Plasma Pistol"),
    ],
)
def test_a_plain_line_needs_no_question(members, lines, expected):
    assert members(f"Iron Warriors\n{lines}") == expected


@pytest.mark.parametrize(
    ("text", "answer", "expected"),
    [
        ("Iron Warriors\n5-6 Marines w/ frag", "6 models", "6 Marine Frag Grenades"),
        ("Iron Warriors\ntwo squads of Marines", "10 models", "10 Marine"),
        ("Iron Warriors\n2x Marines (5 each)", "10 models", "10 Marine"),
        ("Iron Warriors\nMarines 4+1", "5 models", "5 Marine"),
        ("Iron Warriors\nCSM - 70 pts", "5 models", "5 Marine"),
        ("Iron Warriors\n5 Marines, one is the Champion", "4 models", "4 Marine; 1 Champion"),
        ("Iron Warriors\n3 CSM with a flamer", "2 plain models; 1 model with Flamer", "2 Marine; 1 Marine Flamer"),
        ("Iron Warriors\nMarine\nModels: 5", "It counts the member above", "5 Marine"),
        ("Iron Warriors\nChampion (Jetpack)", LEAVE_OUT, "1 Champion"),
        ("Iron Warriors\nChampion\nSubs:\n2 Raptors\nTroops\nMarine", LEAVE_OUT, "1 Champion; 1 Marine"),
        ("Iron Warriors\n2 Raptors (reserve)", "They are in the roster", "2 Raptor"),
        ("Iron Warriors\nMarine\nChampion\nAll have frag", "Only the last", "1 Marine; 1 Champion Frag Grenades"),
        ("Iron Warriors vs Night Lords\nRaptor", "Iron Warriors", "1 Raptor"),
        ("Wyrmblade\nGunner (flamer/webber)", "1 model with Webber", "1 Gunner Webber"),
        (
            "Wyrmblade\n5 Warriors (autoguns & shotguns)",
            "3 models with Autogun; 2 models with Shotgun",
            "3 Warrior Autogun; 2 Warrior Shotgun",
        ),
        (
            "Wyrmblade\nGunners (2)\nGunner: flamer\nGunner: webber",
            "Only a heading for the lines below",
            "1 Gunner Flamer; 1 Gunner Webber",
        ),
        ("Realm of Chaos\nHuman (10)", "Level 10", "1 Human L10"),
    ],
)
def test_a_doubt_is_asked_about(reading, members, text, answer, expected):
    (question,) = reading(text).unplaced

    assert members(text, {question.id: answer}) == expected


def test_characters_may_be_counted_and_their_levels_written_in_several_ways(members):
    text = "Realm of Chaos\n2 Beastmen L5\n10th level Orc\nGeneral: Hazrak, Human level 15"

    assert members(text) == "1 Beastman L5; 1 Beastman L5; 1 Orc L10; 1 Hazrak Human L15"


@pytest.mark.parametrize(
    "talk",
    [
        "G'day",
        "@Dave",
        "Need help with this",
        "Long time lurker, first post.",
        "Subject: Thursday",
        "Posted by ironlad on Jan 5, 3:14 pm",
        "Sam\nYesterday at 19:03",
    ],
)
def test_talk_above_a_list_is_left_out_and_does_not_name_it(reading, talk):
    result = reading(f"{talk}\nIron Warriors\nRaptor")

    assert result.roster.name == ""
    assert f'Line 1: "{talk.splitlines()[0]}" is left out.' in result.remarks


@pytest.mark.parametrize("figure", ["2000", "2025/26", "25/12", "- game 100", "- 29 pts"])
def test_a_date_or_the_rosters_own_cost_is_no_limit(reading, figure):
    assert reading(f"Iron Warriors {figure}\nRaptor").roster.limit is None


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("Da Gitz (Kommandos)\nGrot", "Da Gitz", "1 Grot"),
        ("The Champions\nIron Warriors\nRaptor", "The Champions", "1 Raptor"),
        ("Chaos Space Marines\nIron Warriors\nRaptor", "", "1 Raptor"),
        ("Kill Team 3rd edition\nLegionary kill team\nButcher", "", "1 Butcher"),
        ("I'm running Iron Warriors with a Champion, 5 Marines", "", "1 Champion; 5 Marine"),
        ("Iron Warriors - Champion\nRaptor", "", "1 Champion; 1 Raptor"),
    ],
)
def test_a_title_is_told_from_the_list_and_its_members(reading, members, text, name, expected):
    assert (reading(text).roster.name, members(text)) == (name, expected)


@pytest.mark.parametrize("heading", ["Iron Warriors 30k", "Iron Warriors 40k 10th", "Wyrmblade KT2"])
def test_short_words_for_another_edition_are_refused(reading, heading):
    with pytest.raises(UnreadableError, match="another game or edition"):
        reading(f"{heading}\nLocus\nRaptor")
