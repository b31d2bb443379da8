"""The bin ends a share link for good."""

import pytest
from django.urls import reverse
from django.utils import timezone

from rosters.models import SavedRoster
from tests.factories import SavedRosterFactory

pytestmark = pytest.mark.django_db


@pytest.fixture
def press(signed_in, user):
    saved = SavedRosterFactory(owner=user)
    SavedRoster.objects.update(share="secret")
    return lambda route: signed_in.post(reverse(f"rosters:{route}", args=[saved.id]), follow=True).text


def link_works(client):
    return client.get(reverse("shared:sheet", args=["secret"])).status_code == 200


def test_binning_ends_the_link_and_says_so(press, client):
    assert "Its share link has ended for good." in press("delete")
    press("restore")
    assert not link_works(client)


def test_a_roster_that_an_earlier_release_binned_comes_back_unshared(press, client):
    SavedRoster.objects.update(deleted_at=timezone.now())
    assert "Its share link ended when it went in the bin." in press("restore")
    assert not link_works(client)


def test_restoring_a_roster_that_is_not_in_the_bin_leaves_its_link(press, client):
    press("restore")
    assert link_works(client)
