from django.db import models

from campaigns.models.battles import Battle
from campaigns.models.campaign import Seat
from campaigns.models.league import Pairing
from rosters.models import SharedGame


class CampaignGame(models.Model):
    """A shared game between two seats, whose result becomes their battle's report."""

    game = models.OneToOneField(SharedGame, models.CASCADE, related_name="+")
    first = models.ForeignKey(Seat, models.CASCADE, related_name="games_as_first")
    second = models.ForeignKey(Seat, models.CASCADE, related_name="games_as_second")
    pairing = models.ForeignKey(Pairing, models.SET_NULL, null=True, related_name="+")
    battle = models.ForeignKey(Battle, models.SET_NULL, null=True, related_name="+")
    edition = models.PositiveIntegerField(default=0, help_text="Of the report, when the game last wrote it.")
    reported = models.CharField(max_length=16, blank=True, help_text="The mark of the result that it wrote.")

    def __str__(self) -> str:
        return f"{self.first} and {self.second}"
