import pytest
from django.urls import reverse

from rosters import printing, rule_pages, sleeves
from rosters.printing import Explanation
from rules.engine.judge import JudgedRoster
from rules.engine.roster_file import read_roster


def judged(catalogue, army, *members, **more):
    return JudgedRoster.of(catalogue, read_roster(catalogue, {"list": army, "members": [*members], **more}))


def faces_of(catalogue, member):
    (faces,) = sleeves.faces(judged(catalogue, "Iron Warriors", member).sheet(), "W")
    return faces


@pytest.mark.parametrize("notes", ["oath " * 900, "漢" * 3000, "line\n" * 300], ids=["words", "unbroken", "lines"])
def test_long_notes_continue_on_further_cards_and_lose_nothing(catalogue, notes):
    faces = faces_of(catalogue, {"model": "Aspiring Champion", "name": "W" * 100, "notes": notes})
    printed = "".join(block.text for face in faces for block in face.blocks)
    assert "".join(notes.split()) in "".join(printed.split())
    assert len(faces) > 1
    assert all(face.room >= 0 for face in faces)


def test_every_model_of_a_pack_has_its_wound_boxes(catalogue):
    (face,) = faces_of(catalogue, {"model": "Chaos Space Marine", "count": 14})
    assert [len(boxes) for block in face.blocks for boxes in block.boxes] == [1] * 14


def test_a_hounds_profile_comes_after_all_that_is_its_masters(catalogue):
    faces = faces_of(catalogue, {"model": "Aspiring Champion", "items": ["Power Fist", "Chaos Hound"]})
    assert [block.kind for block in faces[-1].blocks][-3:] == ["text", "figures", "wounds"]


def test_a_rule_named_inside_another_is_defined_once(catalogue):
    team = judged(catalogue, "Wyrmblade")
    printed = [Explanation("Hatred", "Its weapons have Ceaseless and Balanced."), Explanation("Balanced", "As ever.")]
    names = [each.name for each in rule_pages.named_in(team, printed)]
    assert (names.count("Ceaseless"), names.count("Balanced")) == (1, 0)


def test_the_teams_page_has_its_rules_ploys_and_equipment_and_says_what_was_taken(catalogue):
    team = judged(catalogue, "Wyrmblade", equipment=["Cult Knives", "Ladders"])
    sections = rule_pages.team_rules(team)
    assert {rule.heading for rule in printing.rules_in_use(team)} < set(sections)
    assert [each.name for each in sections["Faction equipment"] if each.detail] == ["Cult Knives"]
    assert len(sections["Faction equipment"]) == 4
    assert [each.name for each in sections["Universal equipment"]] == ["Ladders"]


def test_the_teams_page_prints_alone(signed_in, saved):
    page = signed_in.get(reverse("rosters:print", args=[saved.id]), {"layout": "rules"}).text
    assert "Stubborn Defence" in page
    assert "Rules in use" not in page
