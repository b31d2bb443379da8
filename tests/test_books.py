"""The tests' own choice of books."""

import pytest

from rules.loading import LoadReport, load_shipped_books
from rules.models import ArmyList
from rules.store import current_catalogue
from tests.processes import python

pytestmark = pytest.mark.slow


def test_every_team_fills_the_database_with_all_that_is_shipped(every_team, shipped_catalogue):
    assert set(ArmyList.objects.values_list("key", flat=True)) == shipped_catalogue.entries.lists.keys()
    assert current_catalogue() is every_team
    assert load_shipped_books() == LoadReport()


def test_any_other_test_has_the_core_books(every_team_loaded_once, db, loaded_catalogue, catalogue):
    assert set(ArmyList.objects.values_list("key", flat=True)) == catalogue.entries.lists.keys()
    assert current_catalogue() is loaded_catalogue


def test_a_process_reads_the_same_books_as_the_test_that_starts_it(tmp_path, settings):
    with python(tmp_path, "-c", "from skirmish import settings; print(settings.FIXTURES_DIR)") as process:
        assert process.communicate(timeout=60)[0].strip() == str(settings.FIXTURES_DIR)
