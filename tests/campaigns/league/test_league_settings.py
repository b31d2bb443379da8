import pytest
from django.urls import reverse

from campaigns.models import Campaign
from tests.campaigns.fighting import fight
from tests.campaigns.table import Table

pytestmark = pytest.mark.django_db


def save(table, **fields):
    response = table.post(table.olga, "settings", name="League", limit=250, **fields)
    table.campaign.refresh_from_db()
    return response


@pytest.mark.parametrize(("game", "order"), [("kt", ["opponents", "primary-vp"]), ("sb", ["score", "wins"])])
def test_a_new_campaign_starts_with_its_games_tie_breaks(signed_in, game, order):
    address = f"{reverse('campaigns:create')}?game={game}"
    page = signed_in.get(address)
    assert page.context["form"]["tie_breaks"].value() == order
    assert ("Primary op VP" in page.text) == ("Only their team" in page.text) == (game == "kt")
    signed_in.post(address, {"name": "League", "limit": 250})
    assert Campaign.objects.values_list("tie_breaks", "format", "fixes_team_only").get() == (order, "free", False)


def test_a_post_without_the_league_settings_leaves_them_alone():
    table = Table(book_id="kt", limit=None)
    save(table, format="swiss", fixes_team_only=True, tie_breaks=["head-to-head", "none", "score", "head-to-head"])
    save(table)
    campaign = table.campaign
    assert (campaign.format, campaign.fixes_team_only) == ("swiss", True)
    assert campaign.tie_breaks == ["head-to-head", "score"]
    save(table, fixes_team_only=False, tie_breaks=["none"])
    assert (campaign.fixes_team_only, campaign.tie_breaks) == (False, [])


def test_the_same_tie_breaks_in_another_order_are_a_change():
    table = Table()
    save(table, seen=table.get(table.olga, "settings").context["seen"], tie_breaks=["wins", "score"])
    assert table.campaign.tie_breaks == ["wins", "score"]
    assert "set the tie-breaks to Wins, then Score" in table.get(table.olga, "log").text


def test_a_tie_break_that_the_game_lacks_is_refused():
    table = Table()
    assert "tie_breaks" in save(table, tie_breaks=["primary-vp"]).context["form"].errors


def test_a_campaign_with_a_published_round_cannot_go_back_to_free_play():
    table = Table(format="swiss")
    table.campaign.rounds.create(number=1, published=True)
    assert "cannot go back to free play" in save(table, format="free").text
    assert table.campaign.format == "swiss"


def test_the_table_shows_and_explains_its_tie_breaks():
    table = Table(tie_breaks=["difference"])
    ada = table.seat()
    fight(table, ada, table.seat("bram"), a={"score": 9}, b={"score": 4})
    page = table.get(ada.player, "campaign")
    assert all(words in page.text for words in (">+5<", ">-5<", "in the games that have both scores"))
