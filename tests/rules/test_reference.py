"""The rules reference. Nobody signs in here: it needs no account."""

import re
from html import unescape

import pytest
from django.db import transaction
from django.urls import reverse
from django.utils.html import escape, strip_tags

from rules import store
from rules.engine.entries import current
from rules.models import ModelType, Offer
from rules.reference import search

pytestmark = pytest.mark.django_db


@pytest.fixture
def read(client):
    def get(route, *args, **query):
        response = client.get(reverse(f"reference:{route}", args=args), query)
        assert response.status_code == 200
        return response.text

    return get


def results(page):
    """Each search result's name, with its links."""
    articles = re.findall(r"<article>.*?<h2>(.*?)</h2>(.*?)</article>", page, re.DOTALL)
    return [(unescape(name), re.findall(r'href="(.*?)"', rest)) for name, rest in articles]


def price(page, anchor):
    return int(re.search(rf'id="{anchor}".*?class="price">(\d+)', page, re.DOTALL)[1])


@pytest.mark.parametrize(
    ("route", "text"),
    [
        ("index", "Wyrmblade"),
        ("powers", "Flicker"),
        ("glossary", "Ceaseless"),
        ("scenarios", "Breakdown"),
        ("rulings", "Four Statistics in Five Points"),
        ("search", "Type a name"),
    ],
)
def test_a_page_needs_no_account(read, route, text):
    assert text in read(route)


@pytest.mark.slow
def test_every_list_has_a_page_with_its_models_and_rules(read, catalogue):
    index = read("index")
    for army in catalogue.armies:
        assert reverse("reference:list", args=[army.key]) in index
        page = read("list", army.key)
        for entry in (*army.models.values(), *army.rules):
            assert f"<h3>{escape(entry.name)}" in page, army.name
        assert all(f'id="{anchor}"' in page for anchor in re.findall(r'href="#(.+?)"', page)), army.name


def test_a_hidden_or_unknown_list_has_no_page(client, catalogue):
    hidden = next(entry.key for entry in catalogue.entries.lists.values() if entry.hidden)
    for key in (hidden, "sb.nobody"):
        assert client.get(reverse("reference:list", args=[key])).status_code == 404


def test_a_price_changed_in_the_database_shows_at_once(read):
    anchors = ("model-sb.raptor", "item-sb.power-fist")
    before = read("list", "sb.iron-warriors")
    with transaction.atomic():
        store.mark_changed()
        ModelType.objects.filter(key="sb.raptor").update(points=777, origin="house")
        Offer.objects.filter(item="sb.power-fist").update(points=888)
    after = read("list", "sb.iron-warriors")
    assert all(price(before, anchor) < 100 for anchor in anchors)
    assert [price(after, anchor) for anchor in anchors] == [777, 888]
    assert "Raptor (Model)</th><td>777</td><td>house" in read("rulings")


@pytest.mark.parametrize(
    "name", ["Power Fist", "Seismic Cannon", "Cult Knife", "Flicker", "Coiled Serpent", "Ceaseless", "Breakdown"]
)
def test_search_puts_a_name_first_and_links_to_anchors_that_exist(client, read, name):
    found, links = results(read("search", q=name.lower()))[0]
    assert found == name
    assert links
    for link in links:
        address, anchor = link.split("#")
        assert f'id="{anchor}"' in client.get(address).text, link


@pytest.mark.parametrize("term", ["APL", "ATK", "HIT", "DMG", "CP", "Obscured"])
def test_the_glossary_explains_the_terms_on_a_datacard(read, term):
    assert (term, [f"{reverse('reference:glossary')}#kt.{term.lower()}"]) in results(read("search", q=term))[:2]


def test_search_suggests_the_name_that_was_misspelt(read):
    page = read("search", q="Kelermorf")
    assert results(page) == []
    assert 'href="?q=Kelermorph"' in page


def test_markup_in_a_search_stays_text(read):
    page = read("search", q='"><img src=x>')
    assert "&lt;img src=x&gt;" in page
    assert "<img src=x" not in page


def test_the_rulings_page_lists_every_figure_that_is_not_from_the_book(read, catalogue):
    entries = catalogue.entries
    rows = re.findall(r'<th scope="row">(.*?)</th><td>(.*?)</td><td>(\w+)', unescape(read("rulings")))
    models, limits = current(entries.models), [limit for army in catalogue.armies for limit in army.limits.values()]
    figures = [
        *((model.name, model.points, model.origin) for model in models if model.points is not None),
        *((model.name, "", model.profile_origin) for model in models),
        *((entries.models[own.model].name, own.points, own.origin) for own in current(entries.list_prices)),
        *((entries.items[o.item].name, o.points, o.origin) for o in current(entries.offers) if o.points is not None),
        *((entries.items[weapon.item].name, "", weapon.origin) for weapon in current(entries.weapons)),
        *((limit.rule.name, "" if limit.max is None else limit.max, limit.origin) for limit in limits),
        *((table.name, "", table.origin) for table in current(entries.skill_tables)),
    ]
    missing = [
        (name, figure, origin)
        for name, figure, origin in figures
        if origin in ("codex", "house")
        and not any(row[0].startswith(name) and str(figure) in row[1] and row[2] == origin for row in rows)
    ]
    assert missing == []
    assert ("Seismic Cannon (long-wave)", 'ATK 6, HIT 4+, DMG 2/2, Blast 1", Heavy (Dash only), Stun', "codex") in rows
    assert "Seismic Cannon (short-wave)" not in [name for name, _, _ in rows]


def test_the_rulings_page_gives_every_ruling(read, catalogue):
    page = read("rulings")
    rulings = [rule.key for rule in current(catalogue.entries.rules) if rule.section == "ruling"]
    assert rulings
    assert [key for key in rulings if f'id="{key}"' not in page] == []


@pytest.mark.parametrize(
    "source",
    [
        "Peter L Fontebasso",
        "ksnyder1986/Warhammer-40k-3rd-Edition",
        "BSData/wh40k-killteam",
        "vjosset/killteamjson",
        "Dreadaxe/oldhammer-rules-data",
    ],
)
def test_the_credits_name_each_source(read, source):
    assert source in strip_tags(read("rulings").split('id="credits"')[1])


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("necrons", {"Canoptek Circle", "Hierotek Circle"}),
        ("T'au Empire", {"Farstalker Kinband", "Pathfinders", "Vespid Stingwings", "XV26 Stealth Battlesuits"}),
        ("t'au", {"Farstalker Kinband", "Pathfinders", "Vespid Stingwings", "XV26 Stealth Battlesuits"}),
    ],
)
def test_a_faction_finds_its_teams_first(shipped_catalogue, query, first):
    found = search.find(shipped_catalogue, query)["results"]
    assert {article.name for article in found[: len(first)]} == first


def test_a_teams_name_narrows_a_search_to_that_team(shipped_catalogue):
    narrowed = search.find(shipped_catalogue, "kasrkin plasma gun")["results"][0]
    assert (narrowed.name, list(narrowed.places)) == ("Plasma Gun", ["Kasrkin"])
    assert any(len(article.places) > 5 for article in search.find(shipped_catalogue, "plasma gun")["results"])


def test_the_middle_of_a_word_still_matches(shipped_catalogue):
    assert "Lascannon" in [article.name for article in search.find(shipped_catalogue, "ascanno")["results"]]
