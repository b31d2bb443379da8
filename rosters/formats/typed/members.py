"""The lines of a typed list that describe its members, sorted into an entry for each model type named."""

import re
from dataclasses import replace

from rosters.formats.placing import Placer
from rosters.formats.quoting import Quotes
from rosters.formats.typed.chatter import is_chatter
from rosters.formats.typed.entries import Entry, Gear
from rosters.formats.typed.gear import GearReader
from rosters.formats.typed.heads import Head, HeadReader
from rosters.formats.typed.lines import TextLine
from rosters.formats.typed.models import ModelFinder
from rosters.formats.typed.tokens import INCLUDING, Token, at
from rosters.formats.typed.vocabulary import shortened, vocabulary_of
from rosters.formats.typed.wargear import WargearReader
from rosters.formats.typed.words import is_section
from rules.engine.names import fold, is_near_miss, stem
from rules.engine.roster import MOST_MEMBERS, TEAM
from rules.engine.roster_file import UnreadableError

_EQUIPMENT = re.compile(r"(team |faction |universal )?equipment(?: and choices)?(?: ?: ?(.*))?", re.IGNORECASE)
_RECORD = re.compile(
    r"(skills?|powers?|raises?|injur(?:y|ies)|write[- ]?ins?|notes?|split pack(?=: \d\d?$)|spared(?=: yes$)) ?: ?(.*)",
    re.IGNORECASE,
)
_COMMAND_FIRST = re.compile(r"^(general|subcommander): (.+)", re.IGNORECASE)
_COUNT_LINE = re.compile(r"(?:(qty|quantity|count)|models|size)?:? ?(\d\d?)", re.IGNORECASE)
_EVERYONE = re.compile(r"(?:(every(?:one|body| model)|all models)|all)\b:? ?(.+)", re.IGNORECASE)
_GEAR_LABELS = ("wargear", "weapons", "equipment", "gear", "loadout", "ranged", "melee", "options", "upgrades", "mark")


class MemberReader(WargearReader):
    """Builds up `entries` from the lines below the heading, one at a time."""

    def __init__(self, placer: Placer, quotes: Quotes) -> None:
        super().__init__(placer, quotes)
        assert placer.army
        self.army = placer.army
        self.vocabulary = vocabulary_of(self.army)
        self.heads = HeadReader(self.vocabulary, quotes)
        self.models = ModelFinder(placer, quotes, self.vocabulary)
        self.entries: list[Entry] = []
        self.equipment = Entry("Equipment", "", 0, self.army.datasheet(TEAM))
        self.entry: Entry | None = None  # what further lines add to: the last member, or the team
        self.unplaced_at = ""  # where the last model is, if it could not be placed

    def read(self, line: TextLine, following: TextLine | None = None) -> None:
        """Read one line: a labelled record, a heading, more wargear, or members."""
        line = replace(line, text=_COMMAND_FIRST.sub(r"\2, \1", line.text))
        if self._read_labelled(line) or self._read_for_everyone(line) or self._read_count_line(line):
            return
        head = self.heads.head(line.text)
        if self._is_heading(line, head, following):
            return
        if not head.models and self._is_talk(line):
            self.placer.leave_out(line.where, self.quotes.text(line.text))
        elif self._is_gear(line, head):
            self._read_gear_line(line, line.text)
        else:
            self._read_members(line, head)

    def _is_talk(self, line: TextLine) -> bool:
        """Tell whether the line is a greeting or the like. If it names wargear or a model, only a question is."""
        kinds = [token.kind for token in self.heads.tokens(line.text)]
        is_question = line.text.endswith("?") and kinds.count("word") > kinds.count("name")
        return is_chatter(line.text) and (is_question or {"name", "times", "with"}.isdisjoint(kinds))

    def _read_labelled(self, line: TextLine) -> bool:
        """Read a line such as "Skills: Dodge", and return whether it was one."""
        equipment = _EQUIPMENT.fullmatch(line.text)
        record = _RECORD.fullmatch(line.text)
        label, colon, rest = line.text.partition(":")
        if equipment and (equipment[1] or self.equipment.datasheet.offers):
            self._turn_to_team(line, equipment[2] or "")
        elif record and self.entry and self.entry is not self.equipment:
            self.record(self.entry.fields, record[1], record[2], line.where)
        elif record:
            self._belongs_to_nobody(line)
        elif colon and stem(label) in [stem(each.name) for each in self.army.armouries if each.access == "team"]:
            self._turn_to_team(line, rest)
        elif colon and self._is_gear_label(label):
            self._read_gear_line(line, rest)
        else:
            return False
        return True

    def _read_for_everyone(self, line: TextLine) -> bool:
        """Read a line such as "Everyone has frag grenades", and return whether it was one."""
        found = _EVERYONE.fullmatch(line.text)
        if not found or len(self.entries) < 2 or self.entry is not self.entries[-1] or line.depth > self.entry.depth:
            return False
        if not self._is_gear(line, self.heads.head(found[2])):
            return False
        choices = ["Every member above", "Only the last"]
        answer = choices[0] if found[1] else self.placer.ask(line.where, self.quotes.text(line.text), "whose", choices)
        holders = {choices[0]: self.entries, choices[1]: [self.entry]}
        for entry in holders.get(answer, []):
            self.entry = entry
            self._read_gear_line(line, f"each {found[2]}")
        return True

    def _read_count_line(self, line: TextLine) -> bool:
        """Read "Qty: 5" under a member, and return whether it was such a line. "Models: 5" may count the roster."""
        found = _COUNT_LINE.fullmatch(line.text)
        entry = self.entry
        if not found or entry is None:
            return False
        if entry.count is not None or not entry.may_be_several:
            self.placer.leave_out(line.where, line.text)
        elif found[1] or self.placer.ask(line.where, line.text, "whose count", ["It counts the member above"]):
            entry.count = int(found[2])
        return True

    def _is_gear_label(self, label: str) -> bool:
        titles = [*_GEAR_LABELS, *(item_class.title for item_class in self.army.book.classes)]
        return stem(label) in map(stem, titles) and not self.vocabulary.models.exactly(label)

    def _turn_to_team(self, line: TextLine, text: str) -> None:
        self.entry = self.equipment
        self.unplaced_at = ""
        self._read_gear_line(line, text)

    def _belongs_to_nobody(self, line: TextLine) -> None:
        if self.unplaced_at:
            self.placer.goes_with(self.unplaced_at, self.quotes.text(line.text))
        else:
            self.placer.ask(line.where, self.quotes.text(line.text), "part of a member")

    def _is_heading(self, line: TextLine, head: Head, following: TextLine | None) -> bool:
        """Tell whether the line only stands over others, as "Troops:" or "Squad Alpha (70 pts)" does."""
        below = self.heads.head(following.text).models if following else []
        group_words = [token.text for token in (*head.before, *head.after) if token.kind == "squad"]
        if any(map(self.vocabulary.models_ending_in, group_words)):  # The C.A.T. Unit is no unit of models.
            return False
        if is_section(line.text):
            is_model = head.models and (fold(head.typed) == "leader" or self.vocabulary.models_ending_in(head.typed))
            return not is_model or any(model in head.models for model in below) or line.text.endswith(":")
        if head.models or head.has_count or not following or not below or self._is_gear(line, head) or "," in line.text:
            return False
        kinds = {token.kind for token in (*head.before, *head.after)}
        is_marked = line.text.endswith(":") or "squad" in kinds or line.depth < 0
        names = [model.name for model in self.army.models.values()]
        is_set_over = following.depth > line.depth and not is_near_miss(head.typed, names)
        if kinds.isdisjoint(("times", "name", "with", "quote")) and (is_marked or is_set_over):
            self.placer.remark(f'{line.where}: "{self.quotes.text(line.text)[:200]}" is read as a heading.')
            return True
        return False

    def _is_gear(self, line: TextLine, head: Head) -> bool:
        """Tell whether the line is more wargear for the member above, or for the team."""
        if head.name:
            return False
        if not head.typed:
            kinds = {token.kind for token in (*head.before, *head.after)}
            return "with" in kinds or "squad" not in kinds
        items = self.vocabulary.items.exactly(head.typed)
        datasheet = self.entry.datasheet if self.entry else self.equipment.datasheet
        if not head.models:
            known = [held.item for held in (*datasheet.offers.values(), *datasheet.kit) if held.item]
            is_short = bool(self.entry and shortened(head.typed, known)) or self.is_power_or_skill(head.typed)
            return bool(items) or is_short or is_near_miss(head.typed, self.vocabulary.item_names)
        # An Icon Bearer is a model type and its ability, and a Chaos Hound comes only as wargear.
        within_reach = any(item.key in datasheet.within_reach for item in items)
        if head.models[0].key not in self.army.models:
            return within_reach
        is_own_name = stem(head.typed) == stem(head.models[0].name)
        is_bare = not head.has_count and not at(head.after, 0).is_mark(":(") and at(head.after, 0).kind != "with"
        is_below = self.entry is not None and line.depth > self.entry.depth
        if not items and is_below and not self.vocabulary.models.exactly(head.typed):
            return bool(shortened(head.typed, [held.item for held in datasheet.offers.values() if held.item]))
        is_its_own = datasheet.model in head.models or any(item.key in datasheet.offers for item in items)
        return within_reach and not is_own_name and (is_below or (is_bare and is_its_own))

    def _read_gear_line(self, line: TextLine, text: str) -> None:
        tokens = self.heads.tokens(text)
        holder = self.entry
        for item in self.vocabulary.items.exactly(next((token.text for token in tokens if token.is_words), "")):
            if holder and item.key in holder.datasheet.within_reach:
                break
            if item.key in self.equipment.datasheet.offers:
                holder = self.equipment
        if holder is None:
            self._belongs_to_nobody(line)
        else:
            GearReader(self, self.vocabulary, holder, line.where, text).read(tokens, is_own_line=True)

    def _read_members(self, line: TextLine, head: Head) -> None:
        """Read the line's first member, and then any others that it goes on to."""
        depth = line.depth
        while True:
            split = self._next_member_at(head)
            own = head.after if split is None else head.after[:split]
            self._add(TextLine(line.where, line.text, depth), head, own)
            if split is None:
                return
            mark = head.after[split]
            rest = self.heads.head(head.line[mark.end :].strip())
            joining = [head.line[mark.start : mark.end], *(token.text for token in rest.before)]
            if mark.is_mark(":(") or any(fold(word) in (*INCLUDING, "is", "are") for word in joining):
                depth += 1  # so the count before may already hold these models
            head = rest

    def _next_member_at(self, head: Head) -> int | None:
        """Return the index of the comma, or the like, after which another member starts."""
        reach: set[str] = set()
        for model in head.models:
            reach |= self.army.datasheet(model.key, upgraded=True).within_reach
        offered = [self.army.catalogue.entries.items[key] for key in reach if key in self.army.catalogue.entries.items]
        for index, token in enumerate(head.after):
            is_bracket = token.is_mark("(") and at(head.after, index + 1).is_count
            if not (token.is_mark(",:") or token.kind == "and" or is_bracket):
                continue
            other = self.heads.head(_clause_after(head, index))
            is_listed = other.models and other.models[0].key in self.army.models
            is_item = self.vocabulary.items.exactly(other.typed) or shortened(other.typed, offered)
            is_own_name = other.models and stem(other.typed) == stem(other.models[0].name)
            if is_listed and (is_own_name or not is_item) and fold(other.typed) != "leader":
                return index
        return None

    def _add(self, line: TextLine, head: Head, tokens: list[Token]) -> None:
        model = self.models.meant_by(line.where, head, tokens)
        if model is None:
            self.entry = None
            self.unplaced_at = line.where
            rest = head.line[tokens[0].start : tokens[-1].end] if tokens else ""
            self.placer.goes_with(line.where, self.quotes.text(rest.lstrip(": ")))
            return
        if len(self.entries) >= 2 * MOST_MEMBERS:
            raise UnreadableError(f"{line.where}: a roster may have {MOST_MEMBERS} members at most.")
        upgraded = any(fold(token.text) == "upgraded" for token in (*head.before, *tokens))
        text = self.quotes.text(head.line[: tokens[-1].end] if tokens else head.line)
        entry = Entry(
            line.where, text, line.depth, self.army.datasheet(model.key, upgraded), plural=head.is_plural(model)
        )
        entry.fields = {"model": model.name, "name": head.name} if head.name else {"model": model.name}
        self.entries.append(entry)
        self.entry = entry
        self.unplaced_at = ""
        self._read_before(entry, head)
        GearReader(self, self.vocabulary, entry, line.where, head.line).read(tokens)
        implied = self.vocabulary.implied_by(head.typed)
        if implied and all(gear.item is not implied for gear in entry.gear):
            entry.gear.append(Gear(implied, for_each=True, is_implied=True))

    def _read_before(self, entry: Entry, head: Head) -> None:
        """Read what stands before the model type. A number there is its count, unless a mark sets it apart."""
        others = []
        for index, token in enumerate(head.before):
            if index == 0 and token.kind == "number":
                entry.numeral = token.value
            is_set_apart = token.kind == "number" and at(head.before, index + 1).is_mark("-,:)")
            if not token.is_count or is_set_apart:
                others.append(token)
            elif entry.count in (None, 1):
                entry.count = token.value
                entry.counts_squads = stem(at(head.before, index + 1).text) in ("squad", "unit", "pack", "mob")
            else:
                self.placer.ask(entry.where, token.text, "a count")
        GearReader(self, self.vocabulary, entry, entry.where, head.line).read(others)


def _clause_after(head: Head, index: int) -> str:
    """Return the text from after one of the head's tokens to the next comma."""
    end = next((token.start for token in head.after[index + 1 :] if token.is_mark(",")), len(head.line))
    return head.line[head.after[index].end : end].strip()
