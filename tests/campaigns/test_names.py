"""One name is one player: adding, renaming, joining, claiming and deleting seats."""

import pytest
from django.urls import reverse

from campaigns import leaving, seating
from campaigns.names import comparable
from rules.engine.errors import RefusedError
from tests.campaigns.fighting import visit_of
from tests.campaigns.people import at, kept_seat, send
from tests.campaigns.setting_up import log_of
from tests.campaigns.table import Table, browser_of
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db


def invitation(table):
    return reverse("campaigns:join", args=[table.campaign.invitation])


def names_at(table):
    return list(table.campaign.seats.values_list("name", flat=True))


def test_case_spacing_and_unicode_forms_make_no_new_name_on_any_route():
    table = Table()
    kept_seat(table, "José B", roster=False)
    other = kept_seat(table, "Kit", roster=False)
    joiner = seating.newcomer_access(table.campaign, UserFactory())
    for name in ("josé b", "JOSÉB", "Jose\u0301\u00a0 B", "\uff2aosé\u200b B"):
        with pytest.raises(RefusedError, match="already a player called José B"):
            seating.add(visit_of(table, table.olga), name)
        with pytest.raises(RefusedError, match="already a player called José B"):
            seating.rename(at(table, table.olga, other), name)
        with pytest.raises(RefusedError, match="already a player called José B"):
            seating.join(joiner, table.campaign.invitation, name)
    assert comparable("Jose B") != comparable("José B")
    assert "Give a name" in table.post(table.olga, "players", name="\u200b").text


def test_renaming_is_logged_and_may_change_only_the_capitals():
    table = Table()
    seat = kept_seat(table, "dave", roster=False)
    kept_seat(table, "Kit", roster=False)
    assert "already a player called Kit" in table.post(table.olga, "player", seat, do="rename", name="kit").text
    table.post(table.olga, "player", seat, do="rename", name="Dave")
    assert (seat.name, log_of(table.campaign)[-1]) == ("Dave", "renamed dave to Dave")


def test_a_joiner_takes_the_seat_kept_under_their_name_and_the_organisers_are_told(
    settings, mailoutbox, django_capture_on_commit_callbacks
):
    settings.SENDS_MAIL = True
    table = Table()
    seat = kept_seat(table)
    dave = UserFactory(username="dave")
    browser = browser_of(dave)
    assert "Are you Dave?" in browser.get(invitation(table)).text
    assert "Are you Dave?" in browser.post(invitation(table)).text
    with django_capture_on_commit_callbacks(execute=True):
        browser.post(invitation(table), {"kept_seat": seat.id})
    seat = table.campaign.seats.get()
    assert (seat.player, seat.roster.owner, seat.claim) == (dave, dave, None)
    assert log_of(table.campaign)[-1] == "joined, and took the place that was kept for Dave"
    assert sorted(letter.to[0] for letter in mailoutbox) == ["cora@club.test", "olga@club.test"]


def test_a_namesake_who_is_someone_else_needs_another_name():
    table = Table()
    seat = kept_seat(table, roster=False)
    browser = browser_of(UserFactory(username="dave"))
    for name in ("", "DAVE"):
        assert "already a player called Dave" in browser.post(invitation(table), {"name": name}).text
    browser.post(invitation(table), {"name": "Dave K"})
    seat.refresh_from_db()
    assert (names_at(table), seat.player) == (["Dave", "Dave K"], None)


def test_an_organiser_who_takes_a_seat_is_offered_the_one_under_their_name():
    table = Table()
    seat = kept_seat(table, "Cora", roster=False)
    assert "Are you Cora?" in table.post(table.cora, "play").text
    table.post(table.cora, "play", kept_seat=seat.id)
    assert table.campaign.seats.get().player == table.cora


def test_nobody_takes_a_seat_under_another_name_or_one_whose_account_was_deleted():
    table = Table()
    kit, left = kept_seat(table, "Kit", roster=False), table.seat("dave")
    leaving.leave_all(left.player)
    left.player.delete()
    seating.set_retired(at(table, table.olga, left), False)
    seating.renew_claim(at(table, table.olga, left))
    browser = browser_of(UserFactory(username="Dave"))
    assert "Are you" not in browser.get(invitation(table)).text
    for seat in (kit, left):
        assert "no longer on offer" in browser.post(invitation(table), {"kept_seat": seat.id}).text
    assert not table.campaign.seats.exclude(player=None).exists()


def test_a_claim_link_makes_one_seat_of_an_unused_one_and_the_kept_one():
    table = Table()
    seat = kept_seat(table)
    sent = send(table, seat)
    user = UserFactory(username="dk99")
    browser = browser_of(user)
    browser.post(invitation(table))
    link = reverse("campaigns:claim", args=[seat.claim])
    assert "the two will become one" in browser.get(link).text
    browser.post(link)
    seat = table.campaign.seats.get()
    assert (seat.name, seat.player, seat.roster.owner, seat.submission, seat.claim) == ("Dave", user, user, sent, None)
    assert seat.events.filter(text="joined").exists()


def test_only_an_unused_seat_is_deleted():
    table = Table()
    unused, used = kept_seat(table, "Kit", roster=False), kept_seat(table)
    send(table, used)
    assert "Dave has an entered roster and submissions." in table.post(table.olga, "player", used, do="delete").text
    browser_of(table.olga).post(table.url("player", unused), {"do": "delete"})
    assert (names_at(table), log_of(table.campaign)[-1]) == (["Dave"], "deleted Kit's unused place")
