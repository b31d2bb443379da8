"""Make each price version a whole one, by laying its prices over the entries that stand today."""

import hashlib
import json
from typing import Any

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

TABLES = {
    "books": "Book", "models": "ModelType", "items": "Item", "weapons": "WeaponProfile", "rules": "RuleText",
    "lists": "ArmyList", "list_prices": "ListPrice", "limits": "Limit", "armouries": "Armoury", "offers": "Offer",
    "skill_tables": "SkillTable", "skill_rows": "SkillRow", "skills": "Skill", "powers": "Power",
}  # fmt: skip
PRICED_TABLES = ("models", "list_prices", "offers")

Tables = dict[str, dict[str, dict[str, Any]]]


def read_rows(model: Any, database: str) -> dict[str, dict[str, Any]]:
    columns = [field.name for field in model._meta.concrete_fields if field.name != "shipped"]
    rows = {row["key"]: row for row in model.objects.using(database).values(*columns)}
    for row in rows.values():
        for field in model._meta.many_to_many:
            row[field.name] = []
        for name in ("origin", "profile_origin"):
            if row.get(name) == "":
                row[name] = None
    for field in model._meta.many_to_many:
        links = getattr(model, field.name).through.objects.using(database)
        for key, other in sorted(links.values_list(field.m2m_field_name(), field.m2m_reverse_field_name())):
            rows[key][field.name].append(other)
    return rows


def read_books(apps: StateApps, database: str) -> dict[str, Tables]:
    books: dict[str, Tables] = {}
    for table, model in TABLES.items():
        for key, row in read_rows(apps.get_model("rules", model), database).items():
            books.setdefault(row.get("book", key), {name: {} for name in TABLES})[table][key] = row
    return books


def priced_rows(book: Tables) -> dict[str, dict[str, Any]]:
    rows = {}
    for table in PRICED_TABLES:
        rows.update(book[table])
    return rows


def snapshot_versions(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Each snapshot is just what a campaign at that version plays under today, so no sheet changes.

    That is its own prices, the first price of anything added since, and today's profiles.
    """
    database = schema_editor.connection.alias
    snapshots = apps.get_model("rules", "BookSnapshot").objects.using(database)
    versions = apps.get_model("rules", "PriceVersion").objects.using(database)
    books = read_books(apps, database)
    for place, number in enumerate(list(versions.order_by("-number").values_list("number", flat=True))):
        version = versions.get(number=number)
        for key, book in books.items():
            rows = priced_rows(book)
            if place > 0 and not any(name in version.figures or f"profile:{name}" in version.figures for name in rows):
                continue  # The book was loaded later.
            for name, row in rows.items():
                if place > 0 and name in version.figures:
                    row["points"], row["origin"] = version.figures[name]
            digest = hashlib.sha256(json.dumps(book, sort_keys=True).encode()).hexdigest()
            snapshots.get_or_create(digest=digest, defaults={"entries": book})
            version.books[key] = digest
        version.save(update_fields=["books"])


class Migration(migrations.Migration):
    dependencies = [("rules", "0004_book_snapshots")]

    operations = [migrations.RunPython(snapshot_versions, migrations.RunPython.noop)]
