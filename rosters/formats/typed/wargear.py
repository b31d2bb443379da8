"""What a typed list gives a member: wargear, skills, powers and the rest."""

import re
from collections.abc import Iterator
from typing import Any

from rosters.formats.placing import FileData, Placer
from rosters.formats.quoting import Quotes
from rosters.formats.typed.words import (
    AND,
    BRACKETED,
    add_change,
    bare_name,
    first_part,
    parts_of,
    without_count,
    without_points,
)
from rules.engine.names import fold
from rules.engine.roster import MOST_ENTRIES
from rules.engine.roster_file import UnreadableError


class WargearReader:
    def __init__(self, placer: Placer, quotes: Quotes) -> None:
        self.placer = placer
        self.quotes = quotes
        self.team: FileData = {"items": []}

    def gear(self, member: FileData, text: str, where: str) -> list[Any]:
        """Return the items that the text lists. Any powers and named skills among them go straight onto the member."""
        items: list[Any] = []
        for phrase in self._phrases(text):
            unpriced, _ = without_points(phrase)
            counted = re.sub(r"(?i)^an? ", "", unpriced)
            name, count = without_count(counted)
            room = MOST_ENTRIES - len(items) - len(member["items"])
            if not 0 < count <= room:
                raise UnreadableError(f"{where}: a member may have from 1 to {MOST_ENTRIES} of its items.")
            if not name or self._add_power_or_skill(member, name, where):
                continue
            item = self._item(member, name, where)
            if not item:
                continue
            if name == counted:  # With no count, every model has one.
                items.append(item)
            else:
                items += [item] * self._count_per_model(member, item["item"], count, where)
        return items

    def _phrases(self, text: str) -> Iterator[str]:
        """Split at commas, and at words such as "and" unless they are part of an item's name."""
        for part in parts_of(text):
            if self.placer.find("items", bare_name(part)):
                yield part
            else:
                yield from AND.split(part)

    def _count_per_model(self, member: FileData, name: str, count: int, where: str) -> int:
        models = member.get("count") or 1
        if models > 1 and count % models == 0:
            self.placer.reading.remarks.append(
                f"{where}: {count} × {name} is read as {count // models} for each model."
            )
        return self.placer.share(where, name, count, models)

    def _add_power_or_skill(self, member: FileData, name: str, where: str) -> bool:
        """Give the member the power or skill of this name, and return whether there is one. Items come first."""
        if member is self.team or self.placer.find("items", name):
            return False
        power = self.placer.find("powers", name)
        if power:
            member.setdefault("powers", []).append(power.name)
            return True
        if self._category_of(name):
            self._add_skills(member, name, where)
            return True
        return False

    def _item(self, member: FileData, text: str, where: str) -> dict[str, str] | None:
        """Return the item as the roster file has it, or None for standard kit and for what cannot be placed."""
        name, target = self._split_target(text)
        if not target and not self.quotes.is_quoted(name) and self.placer.comes_anyway(member, name):
            return None
        item = self.placer.item(member, self.quotes.text(name), where)
        if not item:
            return None
        if not target or self.quotes.is_quoted(target):  # a quoted one is a write-in
            return {"item": item.name, "on": self.quotes.text(target)}
        target_item = self.placer.item(member, self.quotes.text(target), where)
        return {"item": item.name, "on": target_item.name if target_item else ""}

    def _split_target(self, text: str) -> tuple[str, str]:
        """Return an item's name, and the name of what it is fitted to, if the text gives one."""
        if self.placer.find("items", text):
            return text, ""
        fitted = re.fullmatch(r"(?i)(.+?) on (.+)", text)
        if fitted:
            return fitted[1], fitted[2]
        bracketed = BRACKETED.fullmatch(text)
        if not bracketed:
            return text, ""
        outside, inside = bracketed.groups()
        if self._takes_a_target(inside) and not self._takes_a_target(outside):
            return inside, outside  # "bolt pistol (master-crafted)"
        return outside, inside

    def _takes_a_target(self, name: str) -> bool:
        return bool(getattr(self.placer.find("items", name), "names", ""))

    def record(self, member: FileData, label: str, text: str, where: str) -> None:
        """Add a labelled line, such as "Skills: Dodge", to the member."""
        label = fold(label)
        if label.startswith(("wargear", "weapon", "equipment")):
            member["items"] += self.gear(member, text, where)
        elif label.startswith("note"):
            notes = [member.get("notes"), self.quotes.text(text)]
            member["notes"] = "\n".join(note for note in notes if note)
        elif label.startswith("injur"):
            for part in parts_of(text):
                self._add_injury(member, part)
        elif label.startswith("split"):
            member["pack"] = int(text)
        elif label == "spared":
            member["spared"] = True
        elif label.startswith("power"):
            self._add_powers(member, text, where)
        elif label.startswith("skill"):
            self._add_skills(member, text, where)
        elif label.startswith("raise"):
            self._add_raises(member, text, where)
        else:
            member.setdefault("write_ins", []).append(self._write_in(text))

    def _add_injury(self, member: FileData, text: str) -> None:
        """Add an injury, with any statistics that it lowers: "Chest wound (-1 T)"."""
        bracketed = BRACKETED.fullmatch(text)
        profile: dict[str, int] = {}
        if bracketed and all(add_change(profile, part) for part in parts_of(bracketed[2])) and self._lowers(profile):
            text = bracketed[1]
            member.setdefault("lowered", []).append({"injury": self.quotes.text(text), "profile": profile})
        member.setdefault("injuries", []).append(self.quotes.text(text))

    def _lowers(self, profile: dict[str, int]) -> bool:
        """Tell whether these changes are all losses, and all to statistics of the game."""
        stats = [stat.name for stat in self.placer.army.book.stats] if self.placer.army else []
        return bool(profile) and all(stat in stats and change < 0 for stat, change in profile.items())

    def _add_powers(self, member: FileData, text: str, where: str) -> None:
        for part in parts_of(text):
            power = self.placer.place("powers", self.quotes.text(part), where)
            if power:
                member.setdefault("powers", []).append(power.name)

    def _add_raises(self, member: FileData, text: str, where: str) -> None:
        for part in parts_of(text):
            if not add_change(member.setdefault("raises", {}), part):
                self.placer.ask(where, self.quotes.text(part), 'a raise, such as "+1 WS",')

    def _add_skills(self, member: FileData, text: str, where: str) -> None:
        for part in parts_of(text):
            skill = self._skill(part, where)
            if skill:
                member.setdefault("skills", []).append(skill)

    def _skill(self, text: str, where: str) -> FileData | None:
        """Return the skill with its category: the one in brackets, else the book's, else the player's answer."""
        bracketed = BRACKETED.fullmatch(text)
        if bracketed:
            return {"name": self.quotes.text(bracketed[1]), "category": self.quotes.text(bracketed[2])}
        name = self.quotes.text(text)
        category = self._category_of(name)
        if not category:
            categories = self.placer.army.book.skill_categories if self.placer.army else ()
            category = self.placer.ask(where, name, "a skill with a category", categories)
        return {"name": name, "category": category} if category else None

    def _category_of(self, skill: str) -> str:
        return getattr(self.placer.find("skills", skill), "category", "")

    def _write_in(self, text: str) -> FileData:
        """Read a name, and then any price, changes to statistics and description."""
        name, points = without_points(first_part(text))
        profile: dict[str, int] = {}
        description = []
        for part in parts_of(text)[1:]:
            words, price = without_points(part)
            if price is not None and not words:
                points = price
            elif not add_change(profile, part):
                description.append(self.quotes.text(part))
        return {
            "name": self.quotes.text(name),
            "points": points or 0,
            "profile": profile,
            "text": ", ".join(description),
        }
