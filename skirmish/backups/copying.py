"""Copying every row from one database to another, of either kind."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.core.management.color import no_style
from django.db import models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from skirmish.backups.files import BackupError

Migrations = list[tuple[str, str]]
BATCH = 500


def applied_to(database: BaseDatabaseWrapper) -> Migrations:
    """Return the last migration of each app that the database has had. Refuse one from a newer version."""
    loader = MigrationLoader(database)
    applied = loader.applied_migrations
    unknown = sorted(applied.keys() - loader.disk_migrations.keys())
    if unknown:
        raise BackupError(f"This data is from a newer Skirmish (it has {'.'.join(unknown[0])}). Update Skirmish first.")
    latest = {}
    for leaf in loader.graph.leaf_nodes():
        for migration in loader.graph.forwards_plan(leaf):
            app, name = migration
            if app == leaf[0] and migration in applied:
                latest[app] = name
    return list(latest.items())


def migrate(database: BaseDatabaseWrapper, to: Migrations) -> None:
    MigrationExecutor(database).migrate(to)


def copy_rows(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Replace all of the target's rows with the source's, or none. Both must have had the same migrations."""
    # The models as those migrations left them, which may be older than the code's.
    apps = MigrationLoader(source).project_state(applied_to(source)).apps
    tables = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    quoted = target.ops.quote_name
    with transaction.atomic(target.alias), target.cursor() as cursor:
        target.ops.execute_sql_flush(target.ops.sql_flush(no_style(), [model._meta.db_table for model in tables]))
        for model in tables:
            # Not bulk_create, which would put today's date in every auto_now_add field.
            columns = ", ".join(quoted(str(field.column)) for field in model._meta.concrete_fields)
            values = ", ".join("%s" for _ in model._meta.concrete_fields)
            insert = f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({values})"  # noqa: S608
            rows = _rows(model, source, target)
            while batch := list(islice(rows, BATCH)):
                cursor.executemany(insert, batch)
        for statement in target.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


def _rows(model: type[models.Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> Iterator[list[Any]]:
    """Yield each row of the source's table, as values that the target can store."""
    fields = model._meta.concrete_fields
    rows = model._base_manager.using(source.alias).order_by("pk").values_list(*(field.attname for field in fields))
    for row in rows.iterator(BATCH):
        yield [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
