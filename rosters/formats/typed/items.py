"""What the words in a member's wargear mean: an item, a power or a skill, its own name, or something to ask about."""

from rosters.formats.typed.entries import Entry, Gear
from rosters.formats.typed.tokens import END, Token
from rosters.formats.typed.vocabulary import Vocabulary, shortened, words_of
from rosters.formats.typed.wargear import WargearReader
from rules.engine.entries import ItemEntry
from rules.engine.names import fold, nearest
from rules.engine.roster import LONGEST_NAME

ITS_NAME = "It is the member's name"
_ABOUT_A_CHOICE = ("leader", "primary", "secondary", "free", "default", "standard", "none")
_ASIDES = ("warlord", "hero", "edited", "proxy", "proxied", "painted", "unpainted", "wip", "converted", "new")


class ItemFinder:
    """Finds the items of one line of an entry."""

    def __init__(self, records: WargearReader, vocabulary: Vocabulary, entry: Entry, where: str, line: str) -> None:
        self.records = records
        self.placer = records.placer
        self.vocabulary = vocabulary
        self.entry = entry
        self.where = where
        self.line = line
        self.is_own_line = False  # whether the line is all wargear, with no model

    def _within_reach(self) -> list[ItemEntry]:
        datasheet = self.entry.datasheet
        held = {each.line.key: each.item for each in (*datasheet.offers.values(), *datasheet.kit)}
        return [item for item in held.values() if item]

    def shortened(self, text: str) -> list[ItemEntry]:
        return shortened(text, self._within_reach())

    def item(self, text: str, before: Token, previous: Gear | None, quoted: bool) -> ItemEntry | None:
        """Return the item that the words mean. Record anything else that they mean, or ask about them."""
        entry = self.entry
        exact = self.vocabulary.items.exactly(text)
        reachable = [
            item for item in exact if item.key in entry.datasheet.offers or item.key in entry.datasheet.model.kit
        ]
        if exact:
            return exact[0] if quoted and fold(exact[0].name) == fold(text) else (reachable or exact)[0]
        if entry.datasheet.role != "team" and self.records.add_power_or_skill(entry.fields, text, self.where):
            return None
        if fold(text) in _ABOUT_A_CHOICE or self._is_mode(text, previous) or self.is_class(text):
            return None
        if fold(text) in _ASIDES and not quoted:
            self.placer.leave_out(self.where, text)
            return None
        short = [] if quoted else self.shortened(text)
        if len(short) == 1:
            self.placer.remark(f'"{text}" is read as {short[0].name}.')
            return short[0]
        may_be_name = before.is_mark("(-,") and not (entry.gear or self.is_own_line or "name" in entry.fields)
        if may_be_name and not short and self._is_like_a_name(text):
            entry.fields["name"] = text
            self.placer.remark(f'{self.where}: "{text}" is read as the member\'s name.')
            return None
        if entry.datasheet.role == "team" and self.line[: before.end].count("(") > self.line[: before.end].count(")"):
            self.placer.leave_out(self.where, text)
            return None
        return self._ask(text, short, may_be_name, quoted)

    def is_class(self, text: str) -> bool:
        """Tell whether the words start the title of one of the member's recorded choices, as "Mark" does."""
        words = words_of(text)
        titles = {held.line.group for held in self.entry.datasheet.offers.values() if "choice" in held.labels}
        return any(words_of(title)[: len(words)] == words for title in titles)

    def _is_mode(self, text: str, previous: Gear | None) -> bool:
        profiles = self.vocabulary.army.catalogue.weapons_of.get(previous.item.key, ()) if previous else ()
        return any(fold(profile.mode) == fold(text) for profile in profiles)

    def _is_like_a_name(self, text: str) -> bool:
        if not text.istitle() or self.vocabulary.item_words.intersection(words_of(text)):
            return False
        if any(len(word) > 3 and word in fold(text) for word in self.vocabulary.item_words):  # as in "Jetpack"
            return False
        return not self.placer.find("items", text) and not nearest(text, (item.name for item in self._within_reach()))

    def _ask(self, text: str, likely: list[ItemEntry], may_be_name: bool, quoted: bool) -> ItemEntry | None:
        placer = self.placer
        elsewhere = placer.find("items", text)
        if quoted and isinstance(elsewhere, ItemEntry):
            return elsewhere
        choices = [item.name for item in likely] or placer.nearest(
            "items", text, [i.name for i in self._within_reach()]
        )
        if may_be_name and len(text) <= LONGEST_NAME:
            choices.append(ITS_NAME)
        answer = placer.ask(self.where, text, "one item" if likely else "an item", choices)
        if answer == ITS_NAME:
            self.entry.fields["name"] = text
            return None
        return self.item(answer, END, None, quoted=False) if answer else None
