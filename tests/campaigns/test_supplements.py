import pytest

from campaigns.submitting import allowed_armies
from rosters import judging
from rules.engine.entries import Entries
from rules.pricing.versions import publish_entries
from rules.store import current_catalogue
from tests.campaigns.table import LEADER, PACK, Table, browser_of
from tests.rules.admin.filling import Form
from tests.supplements import CLUB, CLUB_EXTRAS, install

pytestmark = pytest.mark.django_db


def settings_form(table):
    client = browser_of(table.olga)
    return Form(client, table.url("settings"), client.get(table.url("settings")))


def save_settings(table, **typed):
    form = settings_form(table)
    sent = {name: value for name, value in form.values.items() if name not in ("username", "form_token")}
    response = form.client.post(form.url, sent | typed, follow=True)
    table.campaign.refresh_from_db()
    return response


def list_names(table):
    return [army.name for army in allowed_armies(current_catalogue(), table.campaign)]


def sheet_of(seat):
    seat.roster.refresh_from_db()
    return judging.sheet_of(current_catalogue(), seat.roster)


def test_a_campaign_has_a_supplement_only_once_its_organiser_allows_it():
    install()
    table = Table()
    seat = table.seat(members=[LEADER, PACK, {"model": "Scrap Hulk"}])
    save_settings(table, description="Thursdays")
    assert "Rust Brothers" not in list_names(table)
    assert "a supplement that this campaign does not allow" in sheet_of(seat).problems[0].message

    save_settings(table, supplements=[CLUB])
    assert "Rust Brothers" in list_names(table)
    assert sheet_of(seat).legal
    assert "Club Extras" in table.get(seat.player, "campaign").text
    assert "allowed Club Extras" in table.get(table.olga, "log").text


def test_a_list_of_a_supplement_cannot_be_allowed_without_it():
    install()
    assert "so tick that too" in save_settings(Table(), lists=[f"{CLUB}.rust-brothers"]).text


def test_a_later_supplement_is_there_as_first_published_and_says_when_it_has_changed():
    table = Table()
    install()
    install(CLUB_EXTRAS.replace("points: 40", "points: 45"))
    assert "Club Extras (it has changed since this campaign's version)" in settings_form(table).text
    assert table.get(table.olga, "house_rules").context["newer_version"] is None
    save_settings(table, supplements=[CLUB])
    assert table.get(table.olga, "house_rules").context["newer_version"]
    army = next(army for army in allowed_armies(current_catalogue(), table.campaign) if army.name == "Iron Warriors")
    assert army.models[f"{CLUB}.scrap-hulk"].points == 40


def test_a_later_supplement_may_rest_on_an_armoury_that_the_campaigns_version_lacks(client):
    table = Table()
    book = "book: {key: local-shed, name: Shed, parent: sb, supplement: true}\norigin: house\n"
    game = current_catalogue().entries
    armoury = game.armouries["sb.chaos"].model_copy(update={"key": "sb.local-shed", "name": "Shed"})
    publish_entries(Entries(armouries={armoury.key: armoury}), "A shed")
    install(book + "offers: [{armoury: sb.local-shed, item: Power Fist, points: 1}]")
    save_settings(table, supplements=["local-shed"])
    assert table.get(table.olga, "house_rules").status_code == 200
