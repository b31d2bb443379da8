from django.db import models

from campaigns.models.battles import Battle
from campaigns.models.campaign import Campaign, Seat
from rules.engine.roster import LONGEST_NAME, LONGEST_NOTE


class Round(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    published = models.BooleanField(default=False, help_text="Until then it is a draft, which only organisers see.")
    mission = models.CharField("mission or scenario", max_length=LONGEST_NAME, blank=True)
    date = models.DateField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=["campaign", "number"], name="one_round_a_number"),)

    def __str__(self) -> str:
        return f"Round {self.number}"


class Pairing(models.Model):
    """One game of a round. With no second player it is a bye."""

    class Forfeit(models.TextChoices):
        FIRST = "first"
        SECOND = "second"
        BOTH = "both"

    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings")
    table = models.PositiveIntegerField(help_text="A bye has the one after the last game's.")
    first = models.ForeignKey(Seat, models.RESTRICT, related_name="+")
    second = models.ForeignKey(Seat, models.RESTRICT, null=True, blank=True, related_name="+")
    battle = models.OneToOneField(
        Battle,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="pairing",
        help_text="Its report. Never a void one.",
    )
    forfeit = models.CharField(max_length=6, choices=Forfeit, blank=True, help_text="Who gave the game up.")

    class Meta:
        ordering = ("table", "id")

    def __str__(self) -> str:
        return f"{self.first} and {self.second}" if self.second else f"{self.first}'s bye"


class Announcement(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="announcements")
    author = models.CharField(max_length=150)
    text = models.TextField(max_length=LONGEST_NOTE)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-id",)

    def __str__(self) -> str:
        return self.text
