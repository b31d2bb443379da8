import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse

from rules.engine.roster import LONGEST_NAME, Roster
from rules.engine.terms import NO_TERMS, Terms
from rules.store import current_catalogue


def new_id() -> str:
    return secrets.token_hex(8)


class Snapshot(models.Model):
    """A roster at one revision."""

    number = models.PositiveIntegerField(default=0)
    document = models.JSONField()
    undo_to = models.PositiveIntegerField(null=True)
    redo_to = models.PositiveIntegerField(null=True)

    class Meta:
        abstract = True

    @property
    def roster(self) -> Roster:
        return Roster.model_validate(self.document)


class SavedRoster(Snapshot):
    """A roster and its owner. It repeats its latest revision, which only `rosters.writer` changes."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_index=False)
    guest = models.CharField(max_length=32, blank=True, help_text="The browser that owns it, until an account does.")
    name = models.CharField(max_length=LONGEST_NAME)
    army_list = models.CharField(max_length=200)
    price_version = models.PositiveIntegerField(default=1, help_text="The prices that its player last saw it at.")
    imposed = models.JSONField(null=True, help_text="Its terms, while something such as a campaign sets any.")
    share = models.CharField(
        max_length=32, null=True, blank=True, unique=True, help_text="Its read-only link's secret."
    )
    updated_at = models.DateTimeField()
    deleted_at = models.DateTimeField(null=True)
    colour = models.CharField(max_length=20, blank=True, help_text="Blank for its list's.")
    emblem = models.CharField(max_length=20, blank=True, help_text="Blank for its list's.")
    family = models.CharField(max_length=16, blank=True, help_text="Shared by a roster and its variants.")
    photo_ids = models.JSONField(default=dict, help_text="Each photo's id by its subject, so a sheet needs no query.")

    class Meta:
        ordering = ("-updated_at",)
        indexes = (models.Index(fields=["owner", "-updated_at"]), models.Index(fields=["guest", "-updated_at"]))

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("rosters:sheet", args=[self.id])

    @property
    def terms(self) -> Terms:
        return NO_TERMS if self.imposed is None else Terms.model_validate(self.imposed)


class Revision(Snapshot):
    """A roster as one edit left it. Revisions are only ever added."""

    saved = models.ForeignKey(SavedRoster, models.CASCADE, related_name="revisions", db_index=False)
    token = models.CharField(max_length=32, blank=True, help_text="Names the click, so that a retry counts once.")
    cause = models.CharField(max_length=200, blank=True, help_text="Where it was not an ordinary edit.")
    created_at = models.DateTimeField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["saved", "number"], name="one_revision_a_number"),)
        indexes = (models.Index(fields=["saved", "token"]),)

    def __str__(self) -> str:
        return f"{self.saved_id} revision {self.number}"


class Photo(models.Model):
    """A picture of a roster or a member, as JPEG. `SavedRoster.photo_ids` says whose it is."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    saved = models.ForeignKey(SavedRoster, models.CASCADE, related_name="photos")
    large = models.BinaryField()
    small = models.BinaryField()

    def __str__(self) -> str:
        return self.id


class Usage(models.Model):
    """What one address has spent of one throttle."""

    key = models.CharField(primary_key=True, max_length=100)
    spent = models.PositiveIntegerField(default=0)
    until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


def new_secret() -> str:
    return secrets.token_hex(16)


class SharedGame(models.Model):
    """A game between two sides. Only `rosters.games` changes it."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    book = models.CharField(max_length=200, help_text="The key of the game that both rosters are for.")
    invitation = models.CharField(
        max_length=32, null=True, blank=True, unique=True, help_text="Lets anyone take the second side."
    )
    against = models.CharField(max_length=32, blank=True, help_text="The link of a roster to offer the second side.")
    label = models.CharField(max_length=200, blank=True, help_text="What it is part of, such as a campaign.")
    address = models.CharField(max_length=200, blank=True, help_text="Where that keeps its result.")
    asks = models.JSONField(default=list, help_text="The details that its result needs from each side.")
    winner = models.CharField(max_length=6, blank=True, help_text='"first", "second" or "draw", if not by the score.')
    created_at = models.DateTimeField(auto_now_add=True)
    begun_at = models.DateTimeField(null=True, help_text="Until then, neither side sees the other's roster.")
    ended_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.label or f"Game {self.id}"

    @property
    def is_scored(self) -> bool:
        """Whether its game keeps victory points. In one that does not, the players name the winner."""
        play = current_catalogue().book(self.book).play
        return bool(play and (play.ops or any(counter.role == "vp" for counter in play.counters)))


class GameSide(models.Model):
    """One player's part in a shared game: the roster as they brought it, and their marks."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    game = models.ForeignKey(SharedGame, models.CASCADE, related_name="sides", db_index=False)
    place = models.PositiveSmallIntegerField(help_text="0 for the first side, and 1 for the second.")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    guest = models.CharField(max_length=32, blank=True, db_index=True, help_text="Its browser, if it has no owner.")
    handover = models.CharField(
        max_length=32, unique=True, default=new_secret, help_text="Moves a guest's side to another phone."
    )
    player = models.CharField(max_length=150)
    saved = models.ForeignKey(SavedRoster, models.SET_NULL, null=True, related_name="game_sides")
    document = models.JSONField()
    imposed = models.JSONField(null=True, help_text="The terms that its roster had.")
    selection = models.JSONField(null=True, help_text="What it fields, if not the whole roster.")

    marks = models.JSONField(null=True, help_text="The play page's document, secrets included.")
    number = models.PositiveIntegerField(default=0, help_text="How many times its marks have been saved.")
    writer = models.CharField(max_length=32, blank=True, help_text="The browser that saved them last.")
    stamp = models.CharField(max_length=32, default=new_secret, help_text="Replaced whenever there is news.")

    ready = models.BooleanField(default=False)
    details = models.JSONField(default=dict, help_text="Its answers to the game's `asks`.")
    accepted = models.CharField(max_length=16, blank=True, help_text="The mark of the result that it agreed to.")
    outcome = models.JSONField(null=True, help_text="Its line in the record of games, once the game has ended.")

    class Meta:
        ordering = ("place",)
        constraints = (models.UniqueConstraint(fields=["game", "place"], name="one_side_a_place"),)

    def __str__(self) -> str:
        return self.player

    def get_absolute_url(self) -> str:
        return reverse("games:play", args=[self.id])

    @property
    def roster(self) -> Roster:
        return Roster.model_validate(self.document)

    @property
    def terms(self) -> Terms:
        return NO_TERMS if self.imposed is None else Terms.model_validate(self.imposed)
