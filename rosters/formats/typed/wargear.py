"""The labelled lines under a member: its skills, powers, injuries and the rest."""

from rosters.formats.placing import FileData, Placer
from rosters.formats.quoting import Quotes
from rosters.formats.typed.words import BRACKETED, add_change, first_part, parts_of, without_points
from rules.engine.names import fold


class WargearReader:
    def __init__(self, placer: Placer, quotes: Quotes) -> None:
        self.placer = placer
        self.quotes = quotes

    def is_power_or_skill(self, name: str) -> bool:
        return bool(self.placer.find("powers", name) or self._category_of(name))

    def add_power_or_skill(self, member: FileData, name: str, where: str) -> bool:
        """Give the member the power or skill of this name, and return whether there is one."""
        power = self.placer.find("powers", name)
        if power:
            member.setdefault("powers", []).append(power.name)
        elif self._category_of(name):
            self._add_skills(member, name, where)
        return self.is_power_or_skill(name)

    def record(self, member: FileData, label: str, text: str, where: str) -> None:
        """Add a labelled line, such as "Skills: Dodge", to the member."""
        label = fold(label)
        if label.startswith("note"):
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
