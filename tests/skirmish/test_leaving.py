"""Before an account goes: the site keeps an admin, and the player can take every roster."""

import io
import zipfile
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse

from rosters import writer
from rosters.formats import archive
from skirmish.accounts.models import admins
from tests.campaigns.table import browser_of
from tests.factories import PASSWORD, SavedRosterFactory, UserFactory

pytestmark = pytest.mark.django_db


def admin(**fields):
    return UserFactory(is_staff=True, is_superuser=True, **fields)


def leave(browser):
    return browser.post(reverse("delete_account"), {"password": PASSWORD})


def test_the_last_active_admin_cannot_leave():
    first, last = admin(), admin()
    admin(is_active=False)
    assert leave(browser_of(first)).status_code == 302
    assert "only admin" in browser_of(last).get(reverse("delete_account")).text
    assert "only admin" in leave(browser_of(last)).text
    assert admins().get() == last


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_of_two_admins_who_leave_at_once_one_stays():
    browsers = [browser_of(admin()), browser_of(admin())]
    together = Barrier(2)

    def leave_together(browser):
        together.wait()
        try:
            return leave(browser).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        assert sorted(threads.map(leave_together, browsers)) == [200, 302]
    assert admins().count() == 1


def test_the_download_has_every_roster_that_the_page_counts(signed_in, user):
    SavedRosterFactory(owner=user, name="Kept")
    writer.move_to_bin(SavedRosterFactory(owner=user, name="Binned").id)
    everything = reverse("rosters:export_all")
    page = signed_in.get(reverse("delete_account")).text
    assert "Your 2 rosters will go too, counting 1 in the bin." in page
    assert f'href="{everything}?bin"' in page
    whole = signed_in.get(everything + "?bin").content
    assert zipfile.ZipFile(io.BytesIO(whole)).namelist() == ["001-kept.json", "bin/001-binned.json"]
    assert len(archive.unpack(whole)) == 2
    assert zipfile.ZipFile(io.BytesIO(signed_in.get(everything).content)).namelist() == ["001-kept.json"]


def test_the_download_works_when_every_roster_is_in_the_bin(signed_in, user):
    writer.move_to_bin(SavedRosterFactory(owner=user).id)
    assert len(archive.unpack(signed_in.get(reverse("rosters:export_all") + "?bin").content)) == 1
