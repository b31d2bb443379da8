"""A book with a parent joins a game: it has its own names and limits, and inherits the rest."""

import shutil

import pytest

from rules.engine.judge import judge
from rules.engine.roster_file import read_roster
from rules.loading import BookError, load_own_book, load_shipped_books, read_book
from rules.models import ArmyList
from rules.store import current_catalogue
from tests import books
from tests.rules.judging import member
from tests.rules.test_loading import rewrite

pytestmark = pytest.mark.django_db

RAT_CATCHERS = """
book: {key: rats, name: Rat Catchers, parent: kt}
origin: house
lists:
  - name: Kasrkin
limits:
  - {key: size, name: Selections, min: 2, max: 2, kind: count, code: size, of: selections}
models:
  - name: Catcher
    profile: {APL: 2, Move: 6, Save: 6+, Wounds: 7}
    loadouts: [[[Autogun, Net], Club]]
items:
  - {name: Autogun, class: ranged, weapons: [{stats: {ATK: 1, HIT: 6+, DMG: 1/1}, rules: [Stun]}]}
  - {name: Net, class: ranged, text: It tangles.}
  - {name: Club, class: melee, text: It bruises.}
"""


@pytest.fixture
def team(tmp_path):
    path = tmp_path / "rats" / "rats.yaml"
    path.parent.mkdir()
    path.write_text(RAT_CATCHERS)
    return path


def catchers(*equipment):
    catalogue = current_catalogue()
    file = {"list": "Kasrkin", "equipment": list(equipment), "members": [member("Catcher", "Autogun", "Club", count=2)]}
    return judge(catalogue, read_roster(catalogue, file))


def test_a_team_has_its_own_weapons_and_limits_and_its_games_equipment_and_terms(team):
    load_own_book(team.parent)

    sheet = catchers("Explosive Grenades")

    assert (sheet.legal, sheet.game.name) == (True, "Kill Team")
    autogun, *grenades = sheet.cards[0].weapons
    assert (autogun.stats, autogun.origin) == (("1", "6+", "1/1"), "house")
    assert "APL" in autogun.rules[0].text
    assert [grenade.name for grenade in grenades] == ["Frag Grenade", "Krak Grenade"]
    assert [problem.code for problem in catchers("Cult Knives").problems] == ["not-offered"]
    assert not catchers("Mines", "Ladders", "Razor Wire", "Ammo Cache", "Comms Device").legal


def test_a_list_inside_a_loadout_means_one_of_its_items(team):
    load_own_book(team.parent)

    loadouts = current_catalogue().entries.models["rats.catcher"].loadouts

    assert loadouts == (("rats.autogun", "rats.club"), ("rats.net", "rats.club"))


@pytest.mark.parametrize(
    ("old", "new", "phrase"),
    [
        ("parent: kt", "parent: ktt", '"ktt" is not the key of a game'),
        ("parent: kt", "parent: kt-wyrmblade", "is not the key of a game"),
        ("parent: kt", "parent: kt, total: levels", "total comes from the parent"),
        ("parent: kt", "parent: kt, classes: [{name: melee, title: Clubs}]", 'the class "melee" twice'),
        ("parent: kt", "parent: kt, url: 'javascript:alert(1)'", "url"),
        ("key: rats", "key: kt-wyrmblade", "belongs to a shipped book"),
        ("parent: kt", "parent: kt, key_prefix: kt", "only a shipped book"),
        ("Net], Club]]", "Net], Power Pick]]", '"Power Pick" is not among'),
        ("[[[Autogun, Net], Club]]", f"[[{', '.join(['[Autogun, Net]'] * 40)}]]", "200"),
        ("of: selections", "of: selections, who: [cult-agent]", '"cult-agent" is not among'),
    ],
)
def test_a_faulty_team_is_refused_with_the_reason(team, old, new, phrase):
    rewrite(team, old, new)

    with pytest.raises(BookError, match=phrase):
        load_own_book(team.parent)
    assert "rats" not in current_catalogue().entries.books


def test_a_change_to_the_game_is_checked_against_its_teams(settings, tmp_path):
    game = shutil.copytree(settings.FIXTURES_DIR / "kill-team", tmp_path / "game")
    rewrite(game / "book.yaml", "    - {name: melee, title: Melee weapons}\n", "")

    with pytest.raises(BookError, match=r'wyrmblade.yaml: items, "Chainsword": Its class must be'):
        read_book(game)


def test_a_sites_own_list_keeps_its_name_when_a_release_ships_one_of_that_name(team, settings, tmp_path):
    load_own_book(team.parent)
    settings.FIXTURES_DIR = shutil.copytree(settings.FIXTURES_DIR, tmp_path / "next")
    shutil.copy(books.SHIPPED / "kill-team/teams/kasrkin.yaml", settings.FIXTURES_DIR / "kill-team/teams")

    (clash,) = load_shipped_books().clashes

    assert "Kasrkin (as published)" in clash
    assert ArmyList.objects.get(key="kt-kasrkin.kasrkin").name == "Kasrkin (as published)"
    assert catchers().legal
