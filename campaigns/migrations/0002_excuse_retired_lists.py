"""A retired list is now a problem. Excuse it where a campaign already had one, so that no verdict changes."""

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

PROBLEM = "retired-list:"


def excuse_retired_lists(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    retired = dict(
        apps.get_model("rules", "ArmyList").objects.using(database).filter(retired=True).values_list("key", "name")
    )
    for seat in apps.get_model("campaigns", "Seat").objects.using(database).select_related("roster", "submission"):
        documents = [seat.veterans, seat.roster and seat.roster.document, seat.submission and seat.submission.document]
        names = [retired[each["army_list"]] for each in documents if each and each["army_list"] in retired]
        if not names:
            continue
        seat.waivers.create(
            problem=PROBLEM,
            excess=1,
            message=f"The {names[0]} list is retired.",
            granted_by="An upgrade",
            reason="It was in the campaign before a retired list counted as a problem.",
        )
        if seat.roster and seat.roster.imposed:
            seat.roster.imposed.setdefault("waived", {})[PROBLEM] = 1
            seat.roster.save(update_fields=["imposed"])


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0001_initial"), ("rosters", "0002_usage"), ("rules", "0002_rule_subjects")]

    operations = [migrations.RunPython(excuse_retired_lists, migrations.RunPython.noop)]
