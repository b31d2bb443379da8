"""Apart from the numbering, because PostgreSQL may refuse to alter a table whose rows the same transaction changed."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_battle_numbers")]

    operations = [
        migrations.AddConstraint(
            model_name="battle",
            constraint=models.UniqueConstraint(fields=("campaign", "number"), name="one_battle_a_number"),
        ),
    ]
