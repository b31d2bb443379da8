"""Right-to-left names, and names that carry a direction override, stay in their place."""

import io
import zipfile

import pytest
from django.urls import reverse

from campaigns.views.setup.player_forms import PlayerForm, SeveralPlayersForm
from rosters import formats
from rosters.models import SavedRoster
from rules.engine.directions import isolated
from rules.engine.roster import Roster
from tests.campaigns.table import Table
from tests.factories import SavedRosterFactory

OVERRIDE, AVI, DANA = "\u202e", "אבי כהן", "דנה"


def apart(name):
    return f"\u2067{name}\u2069"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (f"Ada{OVERRIDE} beat Bo, 12 to 3", "Ada beat Bo, 12 to 3"),
        (f"{AVI} beat {DANA}, 12 to 3", f"{apart(AVI)} beat {apart(DANA)}, 12 to 3"),
        (f"{AVI}, 3 &amp; {DANA}.", f"{apart(f'{AVI}, 3 &amp; {DANA}')}."),
        (f"{AVI} (ב) beat Bo ({DANA})", f"{apart(f'{AVI} (ב)')} beat Bo ({apart(DANA)})"),
        ("Zoë beat 名前", "Zoë beat 名前"),
    ],
)
def test_each_right_to_left_phrase_is_isolated_whole(text, shown):
    assert isolated(text) == shown


def test_a_page_isolates_a_name_but_leaves_what_a_form_would_send_back(signed_in, user):
    saved = SavedRosterFactory(owner=user, name=AVI, members=[{"model": "Raptor", "notes": DANA}])

    page = signed_in.get(saved.get_absolute_url(), {"open": "m1", "tab": "details"}).text

    assert f">{apart(AVI)}</h1>" in page
    assert f'value="{AVI}"' in page
    assert f"{DANA}</textarea>" in page


def test_an_override_that_an_earlier_release_stored_is_not_shown(db):
    table = Table()
    seat = table.seat()
    table.campaign.seats.update(name=f"Ada{OVERRIDE}")

    assert f"Ada{OVERRIDE}<" not in table.get(seat.player, "campaign").text
    assert "Ada<" in table.get(seat.player, "campaign").text


def test_overrides_are_dropped_from_names_as_they_are_typed_or_imported(signed_in, user, catalogue):
    saved = SavedRosterFactory(owner=user)
    one, several = PlayerForm({"name": f"Ada{OVERRIDE}"}), SeveralPlayersForm({"names": f"Ada{OVERRIDE}\n{OVERRIDE}"})

    signed_in.post(reverse("rosters:edit", args=[saved.id]), {"op": "name-roster", "name": f"Claws{OVERRIDE}"})
    imported = formats.read(catalogue, b'{"name": "Claws\\u202e", "list": "Iron Warriors", "members": []}')

    assert SavedRoster.objects.get().document["name"] == imported.name == "Claws"
    assert (one.errors, several.errors) == ({}, {})
    assert (one.cleaned_data["name"], several.cleaned_data["names"]) == ("Ada", ["Ada"])


def test_a_stored_roster_with_overrides_opens_with_its_items_still_on_their_write_ins():
    write_ins = [{"name": f"Axe{OVERRIDE}"}, {"name": OVERRIDE}]
    stored = {
        "id": "m1",
        "model": "sb.raptor",
        "write_ins": write_ins,
        "items": [{"item": "x", "on": f"Axe{OVERRIDE}"}],
    }

    (member,) = Roster.model_validate({"army_list": "sb.iron-warriors", "members": [stored]}).members

    assert (member.items[0].on, [each.name for each in member.write_ins]) == ("Axe", ["Axe", OVERRIDE])


@pytest.mark.parametrize(
    ("name", "sent_as"),
    [
        ("Орда", "filename*=utf-8''%D0%BE%D1%80%D0%B4%D0%B0.json"),
        ("Zoë's ../Claws", 'filename="zoes-claws.json"'),
        ("!?", 'filename="roster.json"'),
    ],
)
def test_a_download_keeps_its_rosters_name(signed_in, user, name, sent_as):
    saved = SavedRosterFactory(owner=user, name=name)

    assert (
        signed_in.get(reverse("rosters:export_json", args=[saved.id]))["Content-Disposition"]
        == f"attachment; {sent_as}"
    )


def test_so_do_the_files_of_an_archive_and_a_campaigns_board(signed_in, user):
    SavedRosterFactory(owner=user, name="Орда")
    table = Table(name="Лига")

    with zipfile.ZipFile(io.BytesIO(signed_in.get(reverse("rosters:export_all")).content)) as archive:
        assert archive.namelist() == ["001-орда.json"]
    assert "%D0%BB%D0%B8%D0%B3%D0%B0-board.csv" in table.get(table.olga, "board-csv")["Content-Disposition"]
