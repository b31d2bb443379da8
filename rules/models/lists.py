from functools import cached_property
from typing import Any

from django.db import models as db

from rules.models.base import Entry, Named, Origin, Priced
from rules.models.units import ModelType


class RuleText(Named):
    class Section(db.TextChoices):
        SPECIAL = "special", "special rule"
        FACTION = "faction", "faction rule"
        STRATEGY_PLOY = "strategy-ploy", "strategy ploy"
        FIREFIGHT_PLOY = "firefight-ploy", "firefight ploy"
        GLOSSARY = "glossary", "glossary entry"
        SCENARIO = "scenario", "scenario"
        RULING = "ruling", "ruling"

    section = db.CharField(max_length=20, choices=Section, default=Section.SPECIAL)
    origin = db.CharField(max_length=5, choices=Origin, default=Origin.HOUSE)
    about = db.JSONField(default=list, blank=True, help_text="Keys or tags. It prints only for a roster that has one.")
    joins = db.ManyToManyField("rules.ArmyList", blank=True, related_name="+", verbose_name="lists that it joins")


class ArmyList(Named):
    extends = db.ForeignKey(
        "self", db.PROTECT, null=True, blank=True, related_name="+", help_text="It takes all that this list has."
    )
    hidden = db.BooleanField(default=False, help_text="Players cannot choose it.")
    group = db.CharField(max_length=100, blank=True, help_text="The heading that it stands under.")
    models = db.ManyToManyField(ModelType, blank=True, related_name="+", verbose_name="model types")
    rules = db.ManyToManyField(RuleText, blank=True, related_name="+", verbose_name="special rules")
    disciplines = db.JSONField(default=list, blank=True, help_text="The psychic disciplines open to it.")
    sample = db.JSONField(null=True, blank=True, help_text="A legal roster, as in a roster file.")

    class Meta(Named.Meta):
        verbose_name = "list"


class ListPrice(Entry, Priced):
    """What a model type costs in one list, where that differs."""

    army_list = db.ForeignKey(ArmyList, db.PROTECT, related_name="prices", verbose_name="list")
    model = db.ForeignKey(ModelType, db.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"{self.model} in {self.army_list}"


class Limit(Entry):
    army_list = db.ForeignKey(
        ArmyList, db.PROTECT, null=True, blank=True, related_name="limits", verbose_name="list",
        help_text="Leave empty for every list of the book.",
    )  # fmt: skip
    slug = db.SlugField("limit", db_index=False, help_text="A list's limit replaces the one it inherits by this name.")
    min = db.PositiveIntegerField("minimum", null=True, blank=True)
    max = db.PositiveIntegerField("maximum", null=True, blank=True)
    lifted = db.BooleanField(default=False, help_text="It does not apply here.")
    origin = db.CharField(max_length=5, choices=Origin, default=Origin.HOUSE)
    rule = db.JSONField(null=True, blank=True, help_text="Leave empty to keep the inherited rule.")

    def __str__(self) -> str:
        return f"{self.name} in {self.army_list or self.book}"

    @property
    def name(self) -> str:
        return str(self.rule_in_force.get("name", self.slug))

    @cached_property
    def rule_in_force(self) -> dict[str, Any]:
        """Its own rule, or the nearest that it inherits."""
        if self.rule:
            return dict(self.rule)
        rules = {}
        for book in (self.book.parent_id, self.book_id):
            for limit in Limit.objects.filter(book=book, slug=self.slug, rule__isnull=False):
                rules[limit.army_list_id] = limit.rule
        owner = self.army_list
        while owner and not rules.get(owner.key):
            owner = owner.extends
        return dict(rules.get(owner.key if owner else None) or {})
