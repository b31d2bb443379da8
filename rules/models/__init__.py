"""The books as rows that an admin can edit. Each model mirrors an entry of `rules.engine.entries`, field for field."""

from rules.models.armouries import Armoury, Offer
from rules.models.base import Book, CatalogueRow, CatalogueState, Origin, Row
from rules.models.lists import ArmyList, Limit, ListPrice, RuleText
from rules.models.prices import BookSnapshot, DraftEntry, DraftFigure, DraftRestore, PriceVersion
from rules.models.rolls import RollTable
from rules.models.skills import Power, Skill, SkillRow, SkillTable
from rules.models.units import Item, ModelType, WeaponProfile

TABLES: dict[str, type[CatalogueRow]] = {
    "books": Book,
    "models": ModelType,
    "items": Item,
    "weapons": WeaponProfile,
    "rules": RuleText,
    "lists": ArmyList,
    "list_prices": ListPrice,
    "limits": Limit,
    "armouries": Armoury,
    "offers": Offer,
    "skill_tables": SkillTable,
    "skill_rows": SkillRow,
    "skills": Skill,
    "powers": Power,
    "roll_tables": RollTable,
}

__all__ = [
    "TABLES", "Armoury", "ArmyList", "Book", "BookSnapshot", "CatalogueRow", "CatalogueState", "DraftEntry",
    "DraftFigure", "DraftRestore", "Item", "Limit", "ListPrice", "ModelType", "Offer", "Origin", "Power",
    "PriceVersion", "RollTable", "Row", "RuleText", "Skill", "SkillRow", "SkillTable", "WeaponProfile",
]  # fmt: skip
