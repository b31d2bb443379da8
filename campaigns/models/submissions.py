from functools import cached_property

from django.db import models
from django.urls import reverse

from campaigns.models.campaign import Seat
from rules.engine.frozen import thaw
from rules.engine.roster import LONGEST_NAME, LONGEST_NOTE, Roster
from rules.engine.sheet import Sheet


class Submission(models.Model):
    """A roster and its sheet, frozen. Only the decision on it ever changes."""

    class State(models.TextChoices):
        WAITING = "waiting", "Waiting"
        CHANGES = "changes", "Changes requested"
        APPROVED = "approved", "Approved"
        WITHDRAWN = "withdrawn", "Withdrawn"

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="submissions")
    number = models.PositiveIntegerField()
    submitted_by = models.CharField(max_length=150)
    submitted_at = models.DateTimeField(auto_now_add=True)
    note = models.TextField(max_length=LONGEST_NOTE, blank=True)

    # A team that we have no data for has pasted text in place of a document and a sheet.
    document = models.JSONField(null=True)
    frozen_sheet = models.JSONField(null=True)
    pasted = models.TextField(blank=True)
    team = models.CharField(max_length=200, blank=True, help_text="The key of its list, if only that is fixed.")

    # Repeated from the sheet, so that the board need not open one for each player.
    name = models.CharField(max_length=LONGEST_NAME)
    list_name = models.CharField(max_length=LONGEST_NAME)
    points = models.IntegerField(null=True)
    problems = models.JSONField(default=dict, help_text="The excess of each, by its id, waived or not.")
    write_ins = models.PositiveIntegerField(default=0)

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    decisions = models.PositiveIntegerField(default=0, help_text="Tells whether a reviewer saw the latest.")
    decided_by = models.CharField(max_length=150, blank=True)
    decided_at = models.DateTimeField(null=True)
    reason = models.TextField(max_length=LONGEST_NOTE, blank=True)

    class Meta:
        ordering = ("-number",)
        constraints = (models.UniqueConstraint(fields=["seat", "number"], name="one_submission_a_number"),)

    def __str__(self) -> str:
        return f"{self.name}, version {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("campaigns:submission", args=[self.seat.campaign_id, self.id])

    @property
    def unchecked(self) -> bool:
        return self.points is None and not self.team

    @cached_property
    def sheet(self) -> Sheet | None:
        return None if self.frozen_sheet is None else thaw(self.frozen_sheet)

    @cached_property
    def roster(self) -> Roster | None:
        return None if self.document is None else Roster.model_validate(self.document)


class Waiver(models.Model):
    """An exception: one named problem, let through at the size that it had."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="waivers")
    problem = models.TextField()
    excess = models.PositiveIntegerField()
    message = models.TextField()
    granted_by = models.CharField(max_length=150)
    granted_at = models.DateTimeField(auto_now_add=True)
    reason = models.TextField(max_length=LONGEST_NOTE)

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return self.message


class Comment(models.Model):
    """One thread for each seat, between its player and the organisers."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="comments")
    author = models.CharField(max_length=150)
    text = models.TextField(max_length=LONGEST_NOTE)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return self.text
