import gc
import shutil
from pathlib import Path

import hypothesis
import pytest
from django.apps import apps
from django.conf import settings
from django.db import connection, transaction
from django.db.models.signals import post_migrate

from rules import store
from rules.engine.catalogue import Catalogue
from rules.engine.entries import ENTRY_TYPES, Entries
from tests.factories import UserFactory
from tests.processes import skirmish

# The same examples on every run, and no deadline for a busy machine to miss.
hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None)
hypothesis.settings.load_profile("seeded")


def pytest_sessionstart():
    """Collect garbage less often. At Python's own rate, a run keeps walking the same catalogues and templates."""
    gc.set_threshold(50_000, 20, 20)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Load the books once, and put them back whenever a transactional test has flushed the database."""
    from rules.loading import load_shipped_books

    rules = apps.get_app_config("rules")

    def for_each_table(sql):
        with transaction.atomic(), connection.cursor() as cursor:
            for model in rules.get_models(include_auto_created=True):
                cursor.execute(sql.format(model._meta.db_table))

    def restore(plan=None, **kwargs):
        if plan is None:  # `flush` sends post_migrate too, but with no plan.
            for_each_table("INSERT INTO {0} SELECT * FROM kept_{0}")

    with django_db_blocker.unblock():
        load_shipped_books()
        for_each_table("CREATE TABLE kept_{0} AS SELECT * FROM {0}")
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
    """Every shipped book, straight from its files, with no database."""
    from rules.loading import read_book

    books = [read_book(folder) for folder in sorted(Path(settings.FIXTURES_DIR).iterdir()) if folder.is_dir()]
    entries = Entries()
    for table in ENTRY_TYPES:
        for book in books:
            entries.table(table).update(book.table(table))
    return Catalogue(entries)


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
