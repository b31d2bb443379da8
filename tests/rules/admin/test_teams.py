"""Adding to a team's book."""

import pytest
from django.urls import reverse

from rules.store import current_catalogue

TEAM = "kt-wyrmblade"
OPERATIVE = {"name": "Sapper", "stat_APL": "2", "stat_Move": "6", "stat_Save": "5+", "stat_Wounds": "7"}
WEAPON = {
    "name": "Rock Drill", "item_class": "melee",
    "weapons-0-stat_ATK": "4", "weapons-0-stat_HIT": "3+", "weapons-0-stat_DMG": "3/6",
}  # fmt: skip


def test_a_new_operative_joins_its_teams_only_list(secretary):
    assert secretary.add("modeltype", TEAM).save(OPERATIVE).saved
    assert "Sapper" in [model.name for model in current_catalogue().army("kt.wyrmblade").models.values()]


def test_a_new_model_type_joins_only_the_lists_and_armouries_that_are_ticked(secretary):
    form = secretary.add("modeltype")
    assert form.values["fielded_by"] == []

    ticked = {"fielded_by": ["sb.night-lords"], "buys_from": ["sb.chaos-space-marine-options"]}
    assert form.save(ticked, name="Sapper", points="9").saved

    catalogue = current_catalogue()
    assert [army.key for army in catalogue.armies if "sb.local-sapper" in army.models] == ["sb.night-lords"]
    assert "sb.flamer" in catalogue.army("sb.night-lords").datasheet("sb.local-sapper").offers


@pytest.mark.parametrize(("stat", "typed"), [("HIT", "2"), ("DMG", "3-6"), ("ATK", "4+")])
def test_a_figure_unlike_the_games_others_is_refused(secretary, stat, typed):
    form = secretary.add("item", TEAM).save(WEAPON | {f"weapons-0-stat_{stat}": typed})
    assert f"Write {stat} as this game's other weapons do" in form.text
    assert form.save(WEAPON).saved


def test_the_odd_figures_that_ship_can_be_saved_again(every_team, secretary):
    odd = [weapon for weapon in every_team.entries.weapons.values() if weapon.stats.get("DMG") in ("-", "*")]
    assert len(odd) == 2
    for weapon in odd:
        assert secretary.edit("item", weapon.item).save(text="Checked.").saved


def test_a_rule_that_the_glossary_lacks_is_saved_with_a_warning(secretary):
    assert secretary.add("item", TEAM).save(WEAPON | {"weapons-0-rules": "Peircing 1, Lethal 5+"}).saved
    page = secretary.open("item/").text
    assert 'cannot explain "Peircing 1"' in page
    assert 'Did you mean "Piercing' in page
    assert 'cannot explain "Lethal' not in page


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ({"as_of": "8/2026"}, "Give a year and a month"),
        ({"as_of": "0000-01"}, "Give a year and a month"),
        ({"url": "ftp://example.com/a"}, "starts with https://"),
    ],
)
def test_a_books_bad_date_or_address_gets_plain_advice(secretary, typed, advice):
    assert advice in secretary.edit("book", TEAM).save(typed).text


@pytest.mark.parametrize("table", ["modeltype", "item", "offer", "armoury", "limit", "ruletext"])
def test_a_teams_name_finds_all_of_its_rows(secretary, table):
    def count(**query):
        return secretary.client.get(f"/admin/rules/{table}/", query).context["cl"].result_count

    assert count(q="wyrmblade") >= count(book__key__exact=TEAM) > 0


def test_a_teams_name_finds_its_profiles_at_the_desk(secretary):
    rows = secretary.client.get(reverse("prices:profiles"), {"q": "wyrmblade locus"}).context["rows"]
    assert [row.line.name for row in rows] == ["Locus"]
