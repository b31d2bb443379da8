"""How much a saved roster, and its history, may hold."""

import json

import pytest
from django.urls import reverse

from rosters import allowances, formats, writer
from rosters.models import SavedRoster
from rules.engine.roster_file import read_roster
from tests.factories import SavedRosterFactory

HTMX = {"hx-request": "true"}


def wordy(write_ins):
    """A member of about 5 KB for each write-in."""
    return {"model": "Raptor", "write_ins": [{"name": f"Relic {n}", "text": "x" * 5000} for n in range(write_ins)]}


def file_of(*members):
    return {"list": "Iron Warriors", "members": list(members)}


def edit(client, saved, **fields):
    return client.post(reverse("rosters:edit", args=[saved.id]), fields, headers=HTMX)


def test_an_edit_that_would_pass_256_kb_is_refused_and_stores_nothing(signed_in, user):
    saved = SavedRosterFactory(owner=user, members=[wordy(30)])

    reply = edit(signed_in, saved, op="duplicate", member="m1")

    assert (reply.status_code, saved.revisions.count()) == (422, 1)
    assert "A saved roster may take 256 KB" in reply.text


def test_a_larger_file_is_refused_by_the_importer_and_still_judged_by_the_api(signed_in):
    text = json.dumps(file_of(wordy(100)))

    assert "A saved roster may take 256 KB" in signed_in.post(reverse("rosters:import"), {"text": text}).text
    assert signed_in.post("/api/check", text, "application/json").json()["models"] == 1


@pytest.mark.parametrize("route", ["rosters:export_json", "rosters:export_text"])
def test_the_export_of_the_largest_roster_imports(signed_in, user, catalogue, route):
    saved = SavedRosterFactory(owner=user, members=[wordy(25), wordy(25)])

    again = formats.read(catalogue, signed_in.get(reverse(route, args=[saved.id])).content)

    assert 250_000 < allowances.size_of(again.as_document()) <= allowances.LARGEST_ROSTER


def test_a_larger_roster_from_an_earlier_release_opens_and_shrinks_but_does_not_grow(signed_in, user, catalogue):
    saved = writer.give(catalogue, read_roster(catalogue, file_of(*[wordy(30)] * 4)), user.pk)

    assert signed_in.get(saved.get_absolute_url()).status_code == 200
    assert edit(signed_in, saved, op="duplicate", member="m1").status_code == 422
    assert edit(signed_in, saved, op="remove", member="m1").status_code == 200
    assert "may take 256 KB" in signed_in.post(reverse("rosters:copy", args=[saved.id])).text
    assert len(SavedRoster.objects.get().roster.members) == 3


def test_a_roster_with_all_its_revisions_keeps_them_and_says_to_go_on_in_a_copy(signed_in, user, monkeypatch):
    monkeypatch.setattr(allowances, "MOST_REVISIONS", 2)
    saved = SavedRosterFactory(owner=user)

    replies = [edit(signed_in, saved, op="duplicate", member="m2") for _ in range(2)]

    assert [reply.status_code for reply in replies] == [200, 422]
    assert "A roster may have 2 revisions. Copy it" in replies[1].text
    assert saved.revisions.count() == 2


@pytest.mark.parametrize(("member", "most_kb", "edits_saved"), [(wordy(10), 110, 2), ({"model": "Raptor"}, 30, 38)])
def test_a_network_may_store_only_so_much_in_an_hour(signed_in, user, monkeypatch, member, most_kb, edits_saved):
    monkeypatch.setattr(allowances, "EDITED_KB", allowances.Throttle("edits", most_kb, minutes=60))
    saved = SavedRosterFactory(owner=user, members=[member])

    replies = [edit(signed_in, saved, op="limit", limit=limit) for limit in range(edits_saved + 1)]

    assert [reply.status_code for reply in replies] == [200] * edits_saved + [429]
    assert saved.revisions.count() == 1 + edits_saved


def test_new_rosters_are_throttled_for_accounts_too(signed_in, monkeypatch):
    monkeypatch.setattr(allowances, "OWN_ROSTERS", allowances.Throttle("new rosters", 1, minutes=60))

    assert [signed_in.post("/rosters/new/sb.iron-warriors/").status_code for _ in range(2)] == [302, 429]
