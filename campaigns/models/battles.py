from functools import cached_property
from typing import Any

from django.db import models
from django.urls import reverse

from campaigns.models.campaign import Campaign, Seat
from rules.engine.rolling import RollResult
from rules.engine.roster import LONGEST_NAME, LONGEST_NOTE


class Battle(models.Model):
    class State(models.TextChoices):
        REPORTED = "reported", "Awaiting confirmation"
        DISPUTED = "disputed", "Disputed"
        CONFIRMED = "confirmed", "Confirmed"
        VOID = "void", "Void"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="battles")
    number = models.PositiveIntegerField(default=0, help_text="Within its campaign, in the order of reporting.")
    scenario = models.CharField(max_length=LONGEST_NAME, blank=True)
    note = models.TextField(max_length=LONGEST_NOTE, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.REPORTED)
    edition = models.PositiveIntegerField(default=1, help_text="Tells whether whoever confirms it saw this report.")
    token = models.CharField(max_length=32, unique=True, help_text="Names the form, so that it is reported once.")
    reported_by = models.CharField(max_length=150)
    reported_at = models.DateTimeField(auto_now_add=True)
    dispute = models.TextField(max_length=LONGEST_NOTE, blank=True)
    confirmed_by = models.CharField(max_length=150, blank=True)
    confirmed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ("-id",)
        constraints = (models.UniqueConstraint(fields=["campaign", "number"], name="one_battle_a_number"),)

    def __str__(self) -> str:
        return self.scenario or f"Battle {self.number}"

    def save(self, *args: Any, **options: Any) -> None:
        if not self.number:
            self.number = self.campaign.battles.aggregate(last=models.Max("number", default=0))["last"] + 1
        super().save(*args, **options)

    def get_absolute_url(self) -> str:
        return reverse("campaigns:battle", args=[self.campaign_id, self.id])


class Side(models.Model):
    """One warband's part in a battle. The casualties are its own."""

    class Result(models.TextChoices):
        WIN = "win"
        DRAW = "draw"
        LOSS = "loss"

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="sides")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="sides")
    warband = models.CharField(max_length=LONGEST_NAME)
    reports = models.BooleanField(default=False, help_text="It wrote the report, so the other side confirms.")
    agreed = models.BooleanField(default=False, help_text="It has confirmed a report that awaits the other side too.")
    result = models.CharField(max_length=4, choices=Result)
    score = models.PositiveIntegerField(null=True, blank=True)
    primary_vp = models.PositiveSmallIntegerField("primary op bonus", null=True, blank=True)
    killed = models.PositiveIntegerField(default=0)
    out_of_action = models.PositiveIntegerField(default=0)
    routed = models.BooleanField(default=False)
    objective_met = models.BooleanField(default=False)
    defends = models.BooleanField(default=False)
    earned = models.PositiveIntegerField(default=0)
    rating = models.PositiveIntegerField(default=0)

    die = models.PositiveSmallIntegerField(null=True)
    die_origin = models.CharField(max_length=200, blank=True, help_text="Who typed it, or that the server rolled it.")
    aftermath_at = models.DateTimeField(null=True)
    undo = models.JSONField(null=True, help_text="The veterans and the draft, before and after its aftermath.")
    reopened_by = models.CharField(max_length=150, blank=True)
    undone = models.JSONField(default=list, help_text="The outcomes that reopening took back, in words.")

    class Meta:
        ordering = ("id",)
        constraints = (models.UniqueConstraint(fields=["battle", "seat"], name="one_side_a_seat"),)

    def __str__(self) -> str:
        return self.warband

    @property
    def aftermath_address(self) -> str:
        return reverse("campaigns:aftermath", args=[self.battle.campaign_id, self.battle_id, self.seat_id])


class TableRoll(models.Model):
    """One roll on a table after a battle. It keeps its result, whatever becomes of the table."""

    side = models.ForeignKey(Side, models.CASCADE, related_name="rolls")
    purpose = models.CharField(max_length=10)
    member = models.CharField(max_length=32, blank=True, help_text="Its id in the roster; blank for earnings.")
    table = models.CharField(max_length=LONGEST_NAME)
    dice = models.CharField(max_length=3)
    total = models.PositiveSmallIntegerField()
    origin = models.CharField(max_length=200, help_text="Who typed it, or that the server rolled it.")
    stored_result = models.JSONField()
    set_aside = models.CharField(max_length=200, blank=True, help_text="Why it does not count, if it does not.")

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return f"{self.total} on {self.table}: {self.result.title}"

    @cached_property
    def result(self) -> RollResult:
        return RollResult.model_validate(self.stored_result)


class Outcome(models.Model):
    """One thing that a battle did to a member: a line of the warband's story."""

    class Kind(models.TextChoices):
        ADVANCE = "advance"
        INJURY = "injury"
        BENCHED = "benched"
        DEATH = "death"
        PROMOTION = "promotion"
        LOSS = "loss"
        ROLL = "roll"

    side = models.ForeignKey(Side, models.CASCADE, related_name="outcomes")
    kind = models.CharField(max_length=10, choices=Kind)
    member = models.CharField(max_length=32, help_text="Its id in the roster.")
    text = models.TextField()

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return self.text


class LedgerLine(models.Model):
    """A seat's points pool is the sum of these. They are only ever added; a mistake is undone by another."""

    class Kind(models.TextChoices):
        OPENING = "opening", "Left from the starting limit"
        EARNINGS = "earnings", "Earnings"
        PURCHASE = "purchase", "Purchase"
        SALE = "sale", "Sale"
        ADJUSTMENT = "adjustment", "Adjustment"
        REVERSAL = "reversal", "Reversal"

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="ledger")
    kind = models.CharField(max_length=10, choices=Kind)
    points = models.IntegerField()
    text = models.TextField()
    author = models.CharField(max_length=150)
    at = models.DateTimeField(auto_now_add=True)
    battle = models.ForeignKey(Battle, models.SET_NULL, null=True, related_name="ledger")
    submission = models.ForeignKey("campaigns.Submission", models.SET_NULL, null=True, related_name="ledger")

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return f"{self.points:+} {self.text}"
