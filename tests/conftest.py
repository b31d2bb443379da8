import shutil
from unittest import mock

import hypothesis
import pytest
from django.apps import apps
from django.conf import settings
from django.db.models.signals import post_migrate
from django.test import override_settings
from django.test.client import store_rendered_templates

from rules import store
from tests import books
from tests.factories import UserFactory
from tests.garbage import collect_less_often
from tests.processes import skirmish

# The same examples on every run, and no deadline for a busy machine to miss.
hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None)
hypothesis.settings.load_profile("seeded")


def pytest_configure():
    books.use_the_core_books()


def pytest_sessionstart():
    collect_less_often()


def pytest_collection_finish():
    collect_less_often()  # again, now that the tests are imported


@pytest.fixture(scope="session", autouse=True)
def widgets_left_out_of_response_contexts():
    """Stop the test client copying the context of each widget and option, of which a long form has thousands."""

    def keep_unless_a_widget(*arguments, template, **details):
        if "/widgets/" not in (template.name or ""):
            store_rendered_templates(*arguments, template=template, **details)

    with mock.patch("django.test.client.store_rendered_templates", keep_unless_a_widget):
        yield


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Load the core books once, and put them back whenever a transactional test has flushed the database."""
    from rules.loading import load_shipped_books

    rules = apps.get_app_config("rules")

    def restore(plan=None, **kwargs):
        if plan is None:  # `flush` sends post_migrate too, but with no plan.
            books.put_rows_back("core")

    with django_db_blocker.unblock():
        load_shipped_books()
        books.keep_rows("core")
    post_migrate.connect(restore, sender=rules)
    yield
    post_migrate.disconnect(restore, sender=rules)


@pytest.fixture(scope="session")
def loaded_catalogue(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        return store.current_catalogue()


@pytest.fixture(autouse=True)
def catalogue_already_compiled(request):
    """Save compiling the books again after each test that changed them. Its stamp is still checked on every use."""
    if request.node.get_closest_marker("database"):
        store._compiled = request.getfixturevalue("loaded_catalogue")


@pytest.fixture(scope="session")
def catalogue():
    """The core books, straight from their files, with no database."""
    return books.read_catalogue(settings.FIXTURES_DIR)


@pytest.fixture(scope="session")
def shipped_catalogue():
    """Every shipped book with all of its teams, straight from its files, with no database."""
    return books.read_catalogue(books.SHIPPED)


@pytest.fixture(scope="session")
def every_team_loaded_once(loaded_catalogue, django_db_blocker):
    from rules.loading import load_shipped_books

    with django_db_blocker.unblock(), override_settings(FIXTURES_DIR=books.SHIPPED):
        try:
            load_shipped_books()
            books.keep_rows("shipped")
            return store.current_catalogue()
        finally:
            books.put_rows_back("core")


@pytest.fixture
def every_team(every_team_loaded_once, db, settings, monkeypatch):
    """Put every shipped team in the database for this test, and give the catalogue."""
    settings.FIXTURES_DIR = books.SHIPPED
    monkeypatch.delenv("SKIRMISH_TEST_FIXTURES_DIR")
    books.put_rows_back("shipped")
    store._compiled = every_team_loaded_once
    return every_team_loaded_once


@pytest.fixture(scope="session")
def prepared_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prepared")
    assert skirmish(folder, "prepare")[0] == 0
    (folder / "secret-key").unlink()  # so that each copy makes its own
    return folder


@pytest.fixture
def prepared(prepared_once, tmp_path):
    """A data folder with the books loaded and no users, for a process whose first start is not the point."""
    return shutil.copytree(prepared_once, tmp_path / "prepared")


@pytest.fixture
def user(db):
    return UserFactory()


@pytest.fixture
def signed_in(client, user):
    """The test client, signed in as `user`."""
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client
