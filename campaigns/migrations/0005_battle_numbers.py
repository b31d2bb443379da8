"""Number each campaign's battles, and give a side what confirming by both and reopening need."""

from collections import Counter

from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def number_battles(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    battles = apps.get_model("campaigns", "Battle").objects.using(schema_editor.connection.alias)
    last = Counter[str]()
    for battle_id, campaign_id in list(battles.order_by("id").values_list("id", "campaign_id")):
        last[campaign_id] += 1
        battles.filter(id=battle_id).update(number=last[campaign_id])


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_relieve_former_keepers")]

    operations = [
        migrations.AddField(
            model_name="battle",
            name="number",
            field=models.PositiveIntegerField(default=0, help_text="Within its campaign, in the order of reporting."),
        ),
        migrations.AddField(
            model_name="side",
            name="agreed",
            field=models.BooleanField(
                default=False, help_text="It has confirmed a report that awaits the other side too."
            ),
        ),
        migrations.AddField(
            model_name="side",
            name="undo",
            field=models.JSONField(help_text="The veterans and the draft, before and after its aftermath.", null=True),
        ),
        migrations.AddField(model_name="side", name="reopened_by", field=models.CharField(blank=True, max_length=150)),
        migrations.AddField(
            model_name="side",
            name="undone",
            field=models.JSONField(default=list, help_text="The outcomes that reopening took back, in words."),
        ),
        migrations.RunPython(number_battles, migrations.RunPython.noop),
    ]
