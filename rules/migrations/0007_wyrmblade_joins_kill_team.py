"""Split the book "kt" into the game and its first team, in the rows and in every version. No key changes."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

GAME = "kt"
TEAM = "kt-wyrmblade"  # No site can have a book of this key, since keys had no hyphens.
TABLES = {
    "models": "ModelType", "items": "Item", "weapons": "WeaponProfile", "rules": "RuleText", "lists": "ArmyList",
    "list_prices": "ListPrice", "limits": "Limit", "armouries": "Armoury", "offers": "Offer",
    "skill_tables": "SkillTable", "skill_rows": "SkillRow", "skills": "Skill", "powers": "Power",
}  # fmt: skip
GRENADES = ("kt.frag-grenade", "kt.krak-grenade")
UNIVERSAL = "kt.universal-equipment"

Values = dict[str, Any]
Tables = dict[str, dict[str, Values]]


def game_keys(tables: Tables) -> set[tuple[str, str]]:
    """Return the table and key of each entry that every team shares."""
    kept = {("armouries", UNIVERSAL), ("limits", "kt.equipment"), ("limits", "kt.explosive-grenades")}
    for key, rule in tables["rules"].items():
        if rule["section"] == "glossary" and key != "kt.hypersense":
            kept.add(("rules", key))
    for key, item in tables["items"].items():
        if item["item_class"] == "universal-equipment" or key in GRENADES:
            kept.add(("items", key))
    for key, weapon in tables["weapons"].items():
        if ("items", weapon["item"]) in kept and not weapon.get("bearer"):
            kept.add(("weapons", key))
    for key, offer in tables["offers"].items():
        if offer["armoury"] == UNIVERSAL and ("items", offer["item"]) in kept:
            kept.add(("offers", key))
    return kept


def team_book(game: Mapping[str, Any]) -> Values:
    hiding = (game.get("play") or {}).get("hiding")
    play = {"hiding": hiding} if hiding else None
    return {"name": "Wyrmblade", "key_prefix": GAME, "credit": game.get("credit", ""), "play": play}


def without_hiding(play: Values | None) -> Values | None:
    return play and {name: value for name, value in play.items() if name != "hiding"}


def split_rows(apps: StateApps, database: str) -> None:
    books = apps.get_model("rules", "Book").objects.using(database)
    game = books.get(key=GAME)
    values = team_book(vars(game))
    books.create(key=TEAM, parent_id=GAME, shipped=values, **values)
    game.play = without_hiding(game.play)
    game.shipped["play"] = without_hiding(game.shipped.get("play"))
    game.save()

    rows = {}
    tables = {}
    for table, name in TABLES.items():
        model = apps.get_model("rules", name)
        rows[table] = model.objects.using(database).filter(book=GAME)
        columns = [field.name for field in model._meta.concrete_fields]
        tables[table] = {row["key"]: row for row in rows[table].values(*columns)}
    kept = game_keys(tables)
    for table in TABLES:
        for key, row in tables[table].items():
            if (table, key) not in kept:
                shipped = row["shipped"] and row["shipped"] | {"book": TEAM}
                rows[table].filter(key=key).update(book=TEAM, shipped=shipped)


def split_snapshot(whole: Tables) -> dict[str, Tables]:
    old = whole["books"][GAME]
    books: dict[str, Tables] = {
        GAME: {"books": {GAME: old | {"play": without_hiding(old.get("play"))}}},
        TEAM: {"books": {TEAM: {"key": TEAM, "parent": GAME, **team_book(old)}}},
    }
    kept = game_keys(whole)
    for table in TABLES:
        for book in books.values():
            book[table] = {}
        for key, entry in whole[table].items():
            owner = GAME if (table, key) in kept else TEAM
            books[owner][table][key] = entry | {"book": owner}
    return books


def split_versions(apps: StateApps, database: str) -> None:
    snapshots = apps.get_model("rules", "BookSnapshot").objects.using(database)
    versions = apps.get_model("rules", "PriceVersion").objects.using(database)
    replacements: dict[str, dict[str, str]] = {}
    for number, books in list(versions.values_list("number", "books")):
        old = books.get(GAME)
        if old is None:
            continue
        if old not in replacements:
            replacements[old] = {}
            for key, tables in split_snapshot(snapshots.get(digest=old).entries).items():
                digest = hashlib.sha256(json.dumps(tables, sort_keys=True).encode()).hexdigest()
                snapshots.get_or_create(digest=digest, defaults={"entries": tables})
                replacements[old][key] = digest
        versions.filter(number=number).update(books=books | replacements[old])


def split(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    if apps.get_model("rules", "Book").objects.using(database).filter(key=GAME).exists():
        split_rows(apps, database)
        split_versions(apps, database)


class Migration(migrations.Migration):
    dependencies = [("rules", "0006_books_of_a_game")]

    operations = [migrations.RunPython(split)]
