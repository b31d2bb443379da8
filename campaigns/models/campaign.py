import secrets
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rosters.models import SavedRoster, new_id
from rules.engine.entries import BookEntry
from rules.engine.roster import LONGEST_NAME, LONGEST_NOTE, Roster
from rules.models import Book
from rules.pricing.versions import catalogue_at
from rules.store import current_catalogue


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def usual_tie_breaks() -> list[str]:
    return ["score", "wins"]


class Campaign(models.Model):
    class Format(models.TextChoices):
        FREE = "free", "Free play"
        SWISS = "swiss", "Swiss"
        ROUND_ROBIN = "round-robin", "Round robin"

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    name = models.CharField(max_length=LONGEST_NAME)
    description = models.TextField(max_length=LONGEST_NOTE, blank=True)
    organisers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="organised_campaigns")
    invitation = models.CharField(
        max_length=32, null=True, blank=True, unique=True, default=new_secret, help_text="None if revoked."
    )
    created_at = models.DateTimeField(auto_now_add=True)
    archived_at = models.DateTimeField(null=True, blank=True, help_text="While it is set, the campaign is read-only.")

    book = models.ForeignKey(Book, models.PROTECT, related_name="+", verbose_name="game")
    lists = models.JSONField(default=list, blank=True, help_text="Empty allows all of the game's.")
    limit = models.PositiveIntegerField("points limit", null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)
    fresh = models.BooleanField(default=True)
    lists_hidden = models.BooleanField(default=True, help_text="From rivals, until an organiser reveals them.")

    # House rules, in the shape of `rules.engine.terms.Terms`.
    price_version = models.PositiveIntegerField()
    prices = models.JSONField(default=dict, blank=True)
    banned = models.JSONField(default=list, blank=True)
    caps = models.JSONField(default=dict, blank=True)
    added_caps = models.JSONField(default=list, blank=True)
    supplements = models.JSONField(default=list, blank=True, help_text="The keys of those that it allows.")

    win_points = models.PositiveSmallIntegerField("league points for a win", default=3)
    draw_points = models.PositiveSmallIntegerField("league points for a draw", default=1)
    loss_points = models.PositiveSmallIntegerField("league points for a loss", default=0)
    refund = models.PositiveSmallIntegerField("share refunded on selling, in per cent", default=0)
    approves_itself = models.BooleanField("approve legal, unflagged changes between battles at once", default=False)

    format = models.CharField(max_length=20, choices=Format, default=Format.FREE)
    tie_breaks = models.JSONField(default=usual_tie_breaks, help_text="What parts players on equal league points.")
    fixes_team_only = models.BooleanField(default=False, help_text="Players choose their operatives for each battle.")
    public = models.CharField(
        max_length=32, null=True, blank=True, unique=True, help_text="The secret of its public page, if it has one."
    )
    finished_at = models.DateTimeField(null=True, blank=True)
    final_table = models.JSONField(null=True, blank=True, help_text="The standings as they were when it finished.")
    edition = models.PositiveIntegerField(default=0, help_text="Goes up with every change to the campaign.")

    class Meta:
        ordering = ("-created_at",)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaigns:campaign", args=[self.id])

    @cached_property
    def game(self) -> BookEntry:
        """Its game's book, as its version has it."""
        return catalogue_at(current_catalogue(), self.price_version).book(self.book_id)

    @property
    def has_advances(self) -> bool:
        """Whether rosters grow in its game. If they do not, `fresh` means nothing."""
        return self.game.has("advances")

    @property
    def archived(self) -> bool:
        return self.archived_at is not None

    @property
    def finished(self) -> bool:
        return self.finished_at is not None

    @property
    def has_rounds(self) -> bool:
        return self.format != self.Format.FREE

    @property
    def past_deadline(self) -> bool:
        return self.deadline is not None and timezone.now() > self.deadline


class Seat(models.Model):
    """A player's place in a campaign. It outlives their account and their roster."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    name = models.CharField(max_length=150)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    claim = models.CharField(
        max_length=32, null=True, blank=True, unique=True, help_text="Lets a player take an empty seat."
    )
    limit = models.PositiveIntegerField("own points limit", null=True, blank=True)
    retired = models.BooleanField(default=False)
    abandoned = models.BooleanField(default=False, help_text="Its player deleted their account.")
    reopened = models.BooleanField(default=False, help_text="May submit after the deadline.")
    roster = models.OneToOneField(SavedRoster, models.SET_NULL, null=True, related_name="seat")
    # The one that stands. Earlier and withdrawn ones stay in `submissions`.
    submission = models.ForeignKey("campaigns.Submission", models.SET_NULL, null=True, related_name="+")
    # Once it has fought: its last approved roster, with what battles have done since. Changes are priced from this.
    veterans = models.JSONField(null=True)
    benched = models.JSONField(default=list, help_text="The ids of the members who miss its next battle.")

    class Meta:
        ordering = ("id",)
        constraints = (models.UniqueConstraint(fields=["campaign", "player"], name="one_seat_a_player"),)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaigns:seat", args=[self.campaign_id, self.id])

    @property
    def has_fought(self) -> bool:
        """Whether it has a warband that has fought. Never true in a game with no advances."""
        return self.veterans is not None

    @property
    def veteran_roster(self) -> Roster:
        """The veterans as a roster. Only a seat that has fought has one."""
        return Roster.model_validate(self.veterans)

    @property
    def balance(self) -> int:
        total: int = self.ledger.aggregate(total=models.Sum("points", default=0))["total"]
        return total


class FormerRoster(models.Model):
    """A roster that an organiser kept for another player's seat, and that has since been replaced or taken out."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="former_rosters")
    roster = models.OneToOneField(SavedRoster, models.CASCADE, related_name="former")

    def __str__(self) -> str:
        return f"{self.roster}, once kept for {self.seat}"


class Event(models.Model):
    """A line of a campaign's log."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events")
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="events")
    actor = models.CharField(max_length=150)
    text = models.TextField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-id",)

    def __str__(self) -> str:
        return f"{self.actor} {self.text}"
