import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_excuse_retired_lists")]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="archived_at",
            field=models.DateTimeField(blank=True, help_text="While it is set, the campaign is read-only.", null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="abandoned",
            field=models.BooleanField(default=False, help_text="Its player deleted their account."),
        ),
        migrations.CreateModel(
            name="FormerRoster",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "roster",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="former", to="rosters.savedroster"
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="former_rosters", to="campaigns.seat"
                    ),
                ),
            ],
        ),
    ]
