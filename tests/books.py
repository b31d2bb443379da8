"""Which books the tests run on. Most need only one Kill Team, and all of them make the catalogue ten times as large."""

import os
import shutil
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import connection, transaction

from rules.engine.catalogue import Catalogue
from rules.engine.entries import ENTRY_TYPES, Entries

SHIPPED = settings.BASE_DIR / "fixtures"
TEAMS = "kill-team/teams/*.yaml"
CORE_TEAMS = {"wyrmblade"}


def use_the_core_books():
    """Point this process, and any that it starts, at a copy of the shipped books that has only the core teams."""
    folder = shutil.copytree(SHIPPED, settings.DATA_DIR / "core-books")
    for team in folder.glob(TEAMS):
        if team.stem not in CORE_TEAMS:
            team.unlink()
    settings.FIXTURES_DIR = folder
    os.environ["SKIRMISH_TEST_FIXTURES_DIR"] = str(folder)


def read_catalogue(fixtures):
    """Compile every book in a folder straight from its files, with no database."""
    from rules.loading import read_book

    books = [read_book(folder) for folder in sorted(Path(fixtures).iterdir()) if folder.is_dir()]
    entries = Entries()
    for table in ENTRY_TYPES:
        for book in books:
            entries.table(table).update(book.table(table))
    return Catalogue(entries)


def keep_rows(name):
    """Copy the catalogue's tables aside. Putting the copy back is far quicker than loading the books again."""
    _for_each_table(f"CREATE TABLE kept_{name}_{{0}} AS SELECT * FROM {{0}}")


def put_rows_back(name):
    _for_each_table("DELETE FROM {0}", f"INSERT INTO {{0}} SELECT * FROM kept_{name}_{{0}}")


def _for_each_table(*statements):
    with transaction.atomic(), connection.cursor() as cursor:
        for statement in statements:
            for model in apps.get_app_config("rules").get_models(include_auto_created=True):
                cursor.execute(statement.format(model._meta.db_table))
