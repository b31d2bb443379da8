from django.db import models

from rules.models.base import Named, Origin


class RollTable(Named):
    class Purpose(models.TextChoices):
        ADVANCE = "advance", "each advance"
        INJURY = "injury", "each model that was out of action"
        EARNINGS = "earnings", "a side's earnings"

    class Dice(models.TextChoices):
        D6 = "D6", "D6"
        TWO_D6 = "2D6", "2D6"
        D66 = "D66", "D66"

    purpose = models.CharField("rolled for", max_length=10, choices=Purpose, default=Purpose.ADVANCE)
    dice = models.CharField(max_length=3, choices=Dice, default=Dice.TWO_D6)
    role = models.JSONField("who rolls on it", default=list, blank=True, help_text="Tick none for everyone.")
    after = models.JSONField("only after", default=list, blank=True, help_text="Tick none for any battle.")
    results = models.JSONField(default=list)
    origin = models.CharField(max_length=5, choices=Origin, default=Origin.HOUSE)
