import re

from django.urls import reverse

from rosters.team_gear import team_gear, without_team_gear
from rules.engine.judge import judge
from rules.engine.roster_file import read_roster
from tests.factories import SavedRosterFactory

TEAM = {
    "list": "Wyrmblade",
    "equipment": ["Cult Knives", "Explosive Grenades"],
    "members": [{"model": "Neophyte Warrior", "items": ["Autogun"]}, {"model": "Locus"}],
}


def test_what_equipment_grants_is_said_once_under_who_gets_it(catalogue):
    sheet = judge(catalogue, read_roster(catalogue, TEAM))

    said = {gear.holders: [weapon.name for weapon in gear.weapons] for gear in team_gear(sheet)}

    assert said == {"Only Neophyte Warrior": ["Cult Knife"], "Everyone": ["Frag Grenade", "Krak Grenade"]}
    assert [weapon.name for weapon in without_team_gear(sheet.cards[0]).weapons] == ["Autogun", "Gun Butt"]
    assert "Cult Knife" in [weapon.name for weapon in sheet.cards[0].weapons]


def test_naming_a_member_redraws_who_gets_the_equipment(signed_in, user):
    saved = SavedRosterFactory(owner=user, **TEAM)
    seen = re.search(r'data-edition="([^"]+)', signed_in.get(saved.get_absolute_url()).text)[1]
    fields = {"op": "name", "member": "m1", "name": "Ilse", "seen": seen}

    reply = signed_in.post(reverse("rosters:edit", args=[saved.id]), fields, headers={"hx-request": "true"})

    assert "Only Ilse" in reply.text
