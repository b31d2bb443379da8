"""What a change of prices does to saved rosters, and what their players are told."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from rosters.models import SavedRoster
from rosters.repricing import effects_of
from rules.changing import changing_the_catalogue
from rules.engine.judge import JudgedRoster
from rules.engine.prices import SourcedValue
from rules.models import ArmyList
from rules.store import current_catalogue
from tests.factories import SavedRosterFactory
from tests.pricing import LASCANNON, RAPTOR, gunners, reprice

pytestmark = pytest.mark.django_db

DEARER = {LASCANNON: SourcedValue(20, "house")}


@pytest.mark.parametrize(
    ("spare", "points", "ending"),
    [
        (2, 20, "went from 248 to 253, and is now 3 over."),
        (5, 20, "went from 248 to 253."),
        (-1, 20, "went from 248 to 253, and is still 6 over."),
        (-1, 10, "went from 248 to 243, and is now within its limit."),
    ],
)
def test_a_player_is_told_once_and_keeps_every_choice(signed_in, user, spare, points, ending):
    saved = gunners(spare, owner=user)
    reprice({LASCANNON: points})
    notice = f"Prices changed: Lascannon 15 → {points}. Your roster {ending}"
    assert notice in signed_in.get(saved.get_absolute_url()).text
    assert "Prices changed" not in signed_in.get(saved.get_absolute_url()).text
    assert SavedRoster.objects.get().document == saved.document


def test_several_missed_versions_make_one_notice(signed_in, user):
    saved = gunners(owner=user)
    reprice({LASCANNON: 18})
    reprice({LASCANNON: 17, RAPTOR: 28})
    notice = "Prices changed: Lascannon 15 → 17, Raptor 29 → 28. Your roster is still 248."
    assert notice in signed_in.get(saved.get_absolute_url()).text


def test_a_roster_that_is_unaffected_or_newer_hears_nothing(signed_in, user):
    unaffected = SavedRosterFactory(owner=user)
    reprice({LASCANNON: 20})
    for saved in (unaffected, gunners(owner=user)):
        assert "Prices changed" not in signed_in.get(saved.get_absolute_url()).text


@pytest.fixture
def judged(monkeypatch):
    names, sheet = set(), JudgedRoster.sheet
    monkeypatch.setattr(JudgedRoster, "sheet", lambda judged: names.add(judged.roster.name) or sheet(judged))
    return names


def test_the_preview_judges_only_rosters_that_use_a_changed_price(judged):
    gunners(name="Gunners")
    SavedRosterFactory(name="No Lascannon")
    SavedRoster.objects.filter(id=gunners(name="Binned").id).update(deleted_at=timezone.now())
    effects = effects_of(current_catalogue(), DEARER)
    assert [(effect.before.points, effect.after.points) for effect in effects] == [(248, 253)]
    assert judged == {"Gunners"}


def test_confirming_an_origin_judges_nothing(judged):
    gunners()
    assert (effects_of(current_catalogue(), {LASCANNON: SourcedValue(15, "book")}), judged) == ([], set())


def test_a_roster_in_a_list_that_has_since_been_hidden_is_previewed():
    saved = gunners()
    with changing_the_catalogue("Hidden"):
        ArmyList.objects.filter(key=saved.army_list).update(hidden=True)
    assert [effect.saved for effect in effects_of(current_catalogue(), DEARER)] == [saved]


def test_the_preview_only_reads_and_opens_no_transaction():
    gunners()
    with CaptureQueriesContext(connection) as queries:
        assert effects_of(current_catalogue(), DEARER)
    assert {query["sql"].split()[0] for query in queries} - {"DECLARE"} == {"SELECT"}  # PostgreSQL's cursors
