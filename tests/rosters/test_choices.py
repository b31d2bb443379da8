"""A team's recorded choices, in play and on paper."""

import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from rosters import printing
from rosters.choices import notes_on_rules
from rosters.play import team_of
from rules.engine.judge import JudgedRoster
from rules.engine.roster_file import read_roster


@pytest.fixture
def judged(shipped_catalogue):
    def judge(team, equipment=(), members=()):
        file = {"list": team, "equipment": list(equipment), "members": list(members)}
        return JudgedRoster.of(shipped_catalogue, read_roster(shipped_catalogue, file))

    return judge


def printed(judged):
    return " ".join(strip_tags(render_to_string("rosters/print/sheet.html", {"sheet": judged.sheet()})).split())


def test_a_free_ploy_is_marked_among_the_ploys_and_printed_once(judged):
    team = judged("Death Korps", ["Take Cover"])

    in_play = render_to_string("rosters/play/tips.html", {"team": team_of(team, team.sheet())})
    appendix = printing.appendix(team.sheet(), printing.rules_in_use(team), notes_on_rules(team))

    assert "Take Cover It costs 0CP for the battle." in strip_tags(in_play)
    marked = [(heading, each.name, each.detail) for heading in appendix for each in appendix[heading] if each.detail]
    assert marked == [("Strategy ploys", "Take Cover", "It costs 0CP for the battle")]
    assert "Free ploys" not in appendix


def test_a_teams_lines_print_under_their_own_classes_with_their_ranks(judged):
    team = judged("Angels of Death", ["Hardy", "Aggressive", "Auspex"])

    assert "Faction equipment: Auspex Chapter Tactics: Hardy (primary), Aggressive (secondary)" in printed(team)
    assert [each.detail for each in printing.appendix(team.sheet())["Chapter Tactics"]] == ["secondary", "primary"]


def test_a_granted_weapon_prints_only_among_the_weapons(judged):
    team = judged("Wyrmblade", ["Cult Knives"], [{"model": "Neophyte Leader"}])

    assert printed(team).count("Cult Knife") == 1


def test_identical_reminders_print_once(judged):
    team = judged("Legionaries", members=[{"model": "Legionary Warrior"}] * 3)

    assert printed(team).count("Reminder") == 1
    assert "Reminder (× 3):" in printed(team)
