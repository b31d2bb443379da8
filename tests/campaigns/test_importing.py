import pytest

from campaigns.models import Event, Seat
from rosters.formats import archive
from rosters.models import SavedRoster
from tests.campaigns.factories import SeatFactory
from tests.campaigns.table import Table, browser_of
from tests.rosters.importing import CLEAN, HEADLESS, as_upload, send

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("has_account", [True, False])
def test_an_organiser_enters_a_list_for_a_player_once_and_on_the_record(has_account):
    table = Table(limit=60)
    seat = table.seat() if has_account else SeatFactory(campaign=table.campaign, player=None, name="Walk-in")
    olga, old = browser_of(table.olga), seat.roster
    assert table.url("import", seat) in table.get(table.olga, "seat", seat).text
    preview = olga.post(table.url("import", seat), {"text": CLEAN})
    assert "/60" in preview.text
    assert "1 problem" in preview.text
    assert [send(olga, preview).url for _ in range(2)] == [seat.get_absolute_url()] * 2
    seat.refresh_from_db()
    assert seat.roster == SavedRoster.objects.exclude(id=old and old.id).get()
    assert (seat.roster.owner, seat.roster.terms.limit) == (seat.player or table.olga, 60)
    assert list(Event.objects.values_list("actor", "text")) == [("olga", f"imported a roster for {seat.name}")]
    assert not old or SavedRoster.objects.get(id=old.id).imposed is None


def test_a_list_that_the_campaign_does_not_allow_is_refused_and_the_paste_kept():
    table = Table()
    response = table.post(table.olga, "import", table.seat(), text="Wyrmblade - as sent")
    assert response.status_code == 422
    assert "does not allow the Wyrmblade list" in response.text
    assert "Wyrmblade - as sent</textarea>" in response.text


def test_only_the_campaigns_lists_may_be_chosen_and_a_lone_one_is_chosen_already():
    table = Table(lists=["sb.iron-warriors"])
    seat = table.seat()
    page = table.get(seat.player, "import", seat).text
    assert 'value="sb.iron-warriors" selected' in page
    assert "Black Legion" not in page
    assert "Enter this roster" in table.post(seat.player, "import", seat, text=HEADLESS, list="sb.iron-warriors").text


def test_an_archive_of_several_is_refused():
    table = Table()
    response = table.post(table.olga, "import", table.seat(), **as_upload(archive.pack([("a", CLEAN)] * 2)))
    assert "holds 2 rosters" in response.text


def test_a_warband_that_has_fought_since_the_preview_is_not_swapped():
    table = Table()
    seat = table.seat()
    ada = browser_of(seat.player)
    preview = ada.post(table.url("import", seat), {"text": CLEAN})
    Seat.objects.update(veterans=seat.roster.document)
    refused = send(ada, preview)
    assert (refused.status_code, "has fought" in refused.text, CLEAN in refused.text) == (422, True, True)
    assert SavedRoster.objects.get() == Seat.objects.get().roster
    assert table.url("import", seat) not in table.get(seat.player, "seat", seat).text
