from django.db import models

from rules.models.base import Entry, Named, Origin, Priced


class ModelType(Named, Priced):
    class Role(models.TextChoices):
        TROOPER = "trooper"
        LEADER = "leader"
        CHARACTER = "character"

    role = models.CharField(max_length=10, choices=Role, default=Role.TROOPER)
    profile = models.JSONField(default=dict, blank=True)
    profile_origin = models.CharField("origin of the profile", max_length=5, choices=Origin, blank=True)
    doubts = models.JSONField(default=dict, blank=True, help_text="Why a figure is uncertain, by statistic.")
    kit = models.ManyToManyField("rules.Item", blank=True, related_name="+", verbose_name="standard kit")
    loadouts = models.JSONField(default=list, blank=True, help_text="Lists of item keys; it must have exactly one.")
    tags = models.JSONField(default=list, blank=True, help_text="What limits select it by.")
    upgradable = models.BooleanField(default=False, help_text="One can be recorded as an Upgraded model.")
    becomes = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="+", help_text="Whose better figures it takes then."
    )
    size = models.PositiveIntegerField(default=1, help_text="What one adds to a roster's size.")
    weight = models.PositiveIntegerField("selections", default=1)
    half = models.BooleanField("half a selection", default=False)
    keywords = models.JSONField(default=list, blank=True)
    base = models.CharField("base size", max_length=20, blank=True)
    joins = models.ManyToManyField(
        "rules.ArmyList", blank=True, related_name="+", verbose_name="lists that it joins",
        help_text="It also joins any that extend them.",
    )  # fmt: skip
    buys_from = models.ManyToManyField(
        "rules.Armoury", blank=True, related_name="+", verbose_name="armouries that it buys from"
    )


class Item(Named):
    item_class = models.CharField("class", max_length=50, help_text="Decides the hands that it takes, and its caps.")
    tags = models.JSONField(default=list, blank=True, help_text="What limits select it by.")
    effects = models.JSONField(null=True, blank=True)
    grants = models.ManyToManyField("self", symmetrical=False, blank=True, related_name="+")
    names = models.CharField(max_length=50, blank=True, help_text="It must be put on a carried item with this tag.")
    mends = models.CharField(max_length=100, blank=True, help_text="The injury that it needs, and mends.")
    companion = models.ForeignKey(ModelType, models.PROTECT, null=True, blank=True, related_name="+")
    repeatable = models.BooleanField(default=False, help_text="A model may buy it more than once.")
    weight = models.PositiveIntegerField("counts as", default=1, help_text="2 for a pair of weapons.")
    origin = models.CharField("origin of the description", max_length=5, choices=Origin, default=Origin.HOUSE)


class WeaponProfile(Entry):
    item = models.ForeignKey(Item, models.PROTECT, related_name="weapons")
    mode = models.CharField(max_length=50, blank=True, help_text="Tells several profiles apart: frag, krak.")
    item_class = models.CharField("class", max_length=50, blank=True, help_text="If it differs from the item's.")
    bearer = models.ForeignKey(
        ModelType, models.PROTECT, null=True, blank=True, related_name="+", help_text="If it is one model type's own."
    )
    stats = models.JSONField(default=dict)
    rules = models.JSONField(default=list, blank=True)
    origin = models.CharField(max_length=5, choices=Origin, default=Origin.HOUSE)
    source = models.CharField(max_length=200, blank=True)
    doubt = models.TextField(blank=True, help_text="Why its figures are uncertain, if they are.")

    def __str__(self) -> str:
        return f"{self.item} ({self.mode})" if self.mode else str(self.item)
