from typing import ClassVar, Self

from django.db import models


class Origin(models.TextChoices):
    BOOK = "book", "book: printed in the source book"
    CODEX = "codex", "codex: from the published game that it is built on"
    HOUSE = "house", "house: found nowhere, and chosen here"


class CatalogueState(models.Model):
    """The one row that tells each process whether its compiled catalogue is still good."""

    # Random, not counted: a rolled-back or restored database must never repeat a stamp.
    stamp = models.CharField(max_length=32)
    fixtures = models.CharField(max_length=64, blank=True, help_text="A digest of the shipped books last loaded.")

    def __str__(self) -> str:
        return self.stamp


class CatalogueRow(models.Model):
    key = models.CharField(primary_key=True, max_length=200, editable=False)
    # The fields as last loaded, so that an upgrade can tell an admin's edit from its own. Empty if an admin added it.
    shipped = models.JSONField(default=dict, editable=False)

    objects: ClassVar[models.Manager[Self]]

    class Meta:
        abstract = True


class Book(CatalogueRow):
    class Total(models.TextChoices):
        POINTS = "points"
        SELECTIONS = "selections"
        LEVELS = "levels"

    name = models.CharField(max_length=100)
    parent = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="+", help_text="The game that it joins."
    )
    supplement = models.BooleanField(default=False, help_text="House or fan material, which campaigns opt in to.")
    key_prefix = models.CharField(max_length=40, blank=True, help_text="If its entries' keys start with its parent's.")
    game = models.CharField(max_length=100, blank=True)
    credit = models.TextField(blank=True)
    as_of = models.CharField("date of its rules", max_length=7, blank=True, help_text="A year and month: 2026-08.")
    url = models.URLField("publisher's copy", max_length=300, blank=True)
    doubt = models.TextField(blank=True, help_text="Why all its figures are uncertain, if they are.")
    order = models.PositiveIntegerField(default=100)
    total = models.CharField(max_length=20, choices=Total, default=Total.POINTS)
    words = models.JSONField(default=dict, blank=True)
    stats = models.JSONField(default=list, blank=True)
    ceiling = models.PositiveIntegerField(null=True, blank=True, help_text="No statistic shows above this.")
    weapon_stats = models.JSONField(default=list, blank=True)
    skill_categories = models.JSONField(default=list, blank=True)
    classes = models.JSONField(default=list, blank=True)
    kit_may_be_listed = models.BooleanField(default=False)
    play = models.JSONField(null=True, blank=True, help_text="What play mode keeps track of.")
    features = models.JSONField(null=True, blank=True, help_text="What the game has, such as points or advances.")
    tie_breaks = models.JSONField(
        "tie-breaks", default=list, blank=True, help_text="Those that a new campaign starts with."
    )

    class Meta:
        ordering = ("order", "name")

    def __str__(self) -> str:
        return self.name


class Entry(CatalogueRow):
    book = models.ForeignKey(Book, models.PROTECT, related_name="+")
    position = models.PositiveIntegerField(default=100_000, editable=False)
    retired = models.BooleanField(default=False, help_text="No longer on offer. Saved rosters keep it, as a problem.")

    class Meta:
        abstract = True


class Named(Entry):
    name = models.CharField(max_length=100)
    aliases = models.JSONField(default=list, blank=True, help_text="Other names that a roster file may use.")
    text = models.TextField("description", blank=True)

    class Meta:
        abstract = True
        ordering = ("name",)

    def __str__(self) -> str:
        return self.name


class Priced(models.Model):
    points = models.PositiveIntegerField(null=True, blank=True)
    origin = models.CharField("origin of the price", max_length=5, choices=Origin, blank=True)
    source = models.CharField(max_length=200, blank=True, help_text="The publication that the figures come from.")

    class Meta:
        abstract = True


# Released names, kept for programs that use them.
Row = CatalogueRow
