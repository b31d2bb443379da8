import shutil
from pathlib import Path

import pytest
from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from rosters import judging, writer
from rosters.play import team_of
from rules.engine.roster_file import sample_roster
from rules.loading import load_shipped_books
from rules.loading.files import BookError
from rules.loading.install import load_books
from rules.models import Book, CatalogueState
from rules.store import current_catalogue
from tests.factories import SavedRosterFactory

pytestmark = pytest.mark.django_db


def team(**file):
    judged = judging.judge_saved(current_catalogue(), SavedRosterFactory(**file))
    return team_of(judged, judged.sheet())


def page(client, saved):
    return client.get(reverse("rosters:play", args=[saved.id]))


def test_each_model_of_a_pack_and_each_companion_stands_alone():
    leader = {"model": "Aspiring Champion", "items": ["Chaos Hound", "Chaos Hound"], "raises": {"W": 1}}
    pieces = team(members=[leader, {"model": "Chaos Space Marine", "count": 2}]).pieces
    assert [(piece.name, piece.member, piece.wounds) for piece in pieces] == [
        ("Aspiring Champion", "m1", 2),
        ("Chaos Hound 1", "m1", 0),
        ("Chaos Hound 2", "m1", 0),
        ("Chaos Space Marine 1", "m2", 0),
        ("Chaos Space Marine 2", "m2", 0),
    ]
    assert len({(piece.member, piece.place) for piece in pieces}) == 5


def test_a_thrall_is_on_the_table_but_does_not_count():
    leader = {"model": "Aspiring Champion", "items": ["Mark of Tzeentch", "Thrall Wizard"]}
    pieces = team(list="Thousand Sons", members=[leader]).pieces
    assert [(piece.name, piece.counts) for piece in pieces] == [("Aspiring Champion", True), ("Thrall Wizard", False)]


def test_injury_takes_two_inches_off_move_and_worsens_hit():
    (piece,) = team(list="Wyrmblade", members=[{"model": "Neophyte Warrior", "items": ["Autogun"]}]).pieces
    assert [figure.shown for figure in piece.injured_figures] == ["2", '4"', "5+", "7"]
    assert (piece.card.weapons[0].stats, piece.injured_weapons[0].stats) == (("4", "4+", "2/3"), ("4", "5+", "2/3"))


@pytest.mark.parametrize(("warriors", "limit"), [(1, 0), (11, 4), (13, 4), (14, 5)])
def test_a_third_of_the_operatives_may_hide_but_no_cult_agent(warriors, limit):
    found = team(list="Wyrmblade", members=[{"model": "Locus"}, {"model": "Neophyte Warrior", "count": warriors}])
    assert found.hiding_limit == limit
    assert [piece.may_hide for piece in found.pieces] == [False] + [True] * warriors


def test_every_sample_can_be_played_with_as_many_models_as_its_sheet_counts(signed_in, user):
    catalogue = current_catalogue()
    for army in catalogue.armies:
        context = page(signed_in, writer.create(catalogue, sample_roster(army), owner=user)).context
        assert sum(piece.counts for piece in context["team"].pieces) == context["sheet"].models > 0


def test_a_book_with_no_play_section_still_shows_its_models(signed_in, saved):
    Book.objects.update(play=None)
    CatalogueState.objects.update(stamp="no play")
    html = page(signed_in, saved).text
    assert "Vorx" in html
    assert "State of" not in html


def test_a_site_from_before_play_mode_gains_it_with_its_books():
    for book in Book.objects.all():
        del book.shipped["play"]
        Book.objects.filter(pk=book.pk).update(play=None, shipped=book.shipped)
    CatalogueState.objects.update(fixtures="older")
    assert not load_shipped_books().clashes
    assert Book.objects.get(key="kt").play["wounds"] == "Wounds"


@pytest.mark.parametrize(
    ("right", "wrong", "reason"),
    [
        ("wounds: Wounds", "wounds: Health", '"Health" is not one of'),
        ("wounds: Wounds", "wounds: Save", "Save is a save"),
        ("{HIT: 1}", "{Aim: 1}", '"Aim" is not among'),
        ("unless: [cult-agent]", "unless: [cult-agnt]", 'No model type has the tag "cult-agnt"'),
        ("[Conceal, Engage]", "[Engage, Engage]", '"Engage" is there twice'),
        ("archetypes: [Infiltration,", "archetypes: [Sneaking,", '"Sneaking" is not among the archetypes'),
        ("[2, 4, 6, 8, 10]", "[2, 4, 4, 8, 10]", "each grade needs more"),
        (", role: turn", "", "needs a counter"),
    ],
)
def test_a_faulty_play_section_is_refused_with_its_reason(tmp_path, right, wrong, reason):
    folder = shutil.copytree(Path(settings.FIXTURES_DIR, "kill-team"), tmp_path / "book")
    for file in (folder / "book.yaml", folder / "teams" / "wyrmblade.yaml"):
        file.write_text(file.read_text().replace(right, wrong))
    with pytest.raises(BookError, match=reason):
        load_books([folder])


def test_a_name_stays_text(signed_in, user):
    saved = SavedRosterFactory(owner=user, members=[{"model": "Aspiring Champion", "name": '"><img src=x>'}])
    assert "<img src=x" not in page(signed_in, saved).text


def test_an_empty_roster_points_to_its_sheet(signed_in, user):
    assert "nobody to field" in page(signed_in, SavedRosterFactory(owner=user, members=[])).text


def test_a_roster_in_the_bin_cannot_be_played(signed_in, saved):
    saved.deleted_at = timezone.now()
    saved.save()
    assert page(signed_in, saved).url.endswith("?bin")


def test_only_really_signing_out_clears_the_browser(signed_in):
    assert "Clear-Site-Data" not in signed_in.get(reverse("logout"))
    assert signed_in.post(reverse("logout"))["Clear-Site-Data"] == '"storage"'
