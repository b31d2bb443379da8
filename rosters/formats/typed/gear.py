"""Reading what follows a model's name: its wargear, the counts and prices among it, and its level or command."""

import re

from rosters.formats.typed.entries import THE_REST, Entry, Gear, Group
from rosters.formats.typed.items import ItemFinder
from rosters.formats.typed.tokens import END, Token, at, end_of_words, skip, tokens_of
from rosters.formats.typed.vocabulary import Vocabulary
from rosters.formats.typed.wargear import WargearReader
from rosters.formats.typed.words import modifies
from rules.engine.roster import MOST_ENTRIES
from rules.engine.roster_file import UnreadableError
from rules.engine.wording import counted


class GearReader(ItemFinder):
    """Reads the tokens of one line into an entry."""

    def __init__(self, records: WargearReader, vocabulary: Vocabulary, entry: Entry, where: str, line: str) -> None:
        super().__init__(records, vocabulary, entry, where, line)
        self.tokens: list[Token] = []
        self.group: Group | None = None  # that is being described
        self.ended_group: Group | None = None
        self.last: Gear | None = None  # the item just read
        self.last_index = -1
        self.count: int | None = None  # of the item to come
        self.article = False
        self.for_each = False
        self.items_have_prices = False

    def read(self, tokens: list[Token], is_own_line: bool = False) -> None:
        self.tokens = tokens
        self.is_own_line = is_own_line
        index = 0
        while index < len(tokens):
            index = self._read_at(index)
            if len(self.entry.gear) + len(self.entry.groups) > MOST_ENTRIES:
                raise UnreadableError(f"{self.where}: a member may have from 1 to {MOST_ENTRIES} of its items.")

    def _read_at(self, index: int) -> int:
        """Read from this token, and return the index of the next one that is unread."""
        token = self.tokens[index]
        if token.is_words or token.kind == "quote":
            return self._read_words(index)
        if token.is_count or token.kind == "rest":
            return self._read_count(index)
        if token.kind == "price":
            self._read_price(index)
        elif token.kind == "range":
            self._read_range(token)
        elif token.is_mark(">") and self._follows_item(index):
            self._drop_last()
        elif token.kind in ("level", "status"):
            modifies(self.entry.fields, f"level {token.value}" if token.kind == "level" else token.text)
        elif token.kind == "article":
            self.article = True
        elif token.kind == "each":
            self._read_each(index)
        elif token.kind == "squad":
            self.entry.plural = True
        elif token.is_mark(",)") and self.group and self.group.gear:
            self.ended_group = self.group if token.text == "," else None
            self.group = None
        elif token.kind == "on":
            return self._read_target(index + 1)
        return index + 1

    def _read_range(self, token: Token) -> None:
        """Ask about "5-6", which may be either count, or the numbers of two models."""
        low, high = sorted(map(int, re.findall(r"\d+", token.text)))
        counts = {counted(count, "model"): count for count in (*range(max(low, 1), high + 1), high - low + 1)}
        answer = self.placer.ask(self.where, token.text, "a range", counts)
        self.entry.count = counts[answer] if answer else self.entry.count or max(low, 1)

    def _drop_last(self) -> None:
        """Read "flamer -> meltagun" as a swap."""
        assert self.last
        for held in (self.entry.gear, *(group.gear for group in self.entry.groups)):
            held[:] = [gear for gear in held if gear is not self.last]
        self.placer.leave_out(self.where, self.last.item.name)
        self.last = None

    def _read_each(self, index: int) -> None:
        before = at(self.tokens, index - 1)
        if before.kind in ("price", "number"):
            self.entry.price_is_for_each = self.entry.price == before.value or self.entry.figures[-1:] == [before.value]
        elif self.group is None or self.group.gear:
            self.for_each = True
            self.group = self.ended_group = None
            for gear in self.entry.gear if self._follows_item(index) else ():
                gear.for_each = True

    def _read_count(self, index: int) -> int:
        tokens = self.tokens
        token = tokens[index]
        after = skip(tokens, index + 1, "filler", "squad", "each")
        starts_group = at(tokens, after).kind == "with" or (token.kind == "rest" and at(tokens, after).is_words)
        if starts_group and (token.kind != "times" or index > 0 or self.entry.count or self.is_own_line):
            is_added = at(tokens, index - 1).kind == "and" and not self.entry.groups
            self.group = Group(THE_REST if token.kind == "rest" else token.value, is_added=is_added)
            self.entry.groups.append(self.group)
            self.ended_group = None
            return after
        follows_item = self._follows_item(index) and token.text[0] in "xX×*"
        if token.kind == "rest":
            self.placer.leave_out(self.where, token.text)
        elif at(tokens, index + 1).kind == "squad" or (index == 0 and token.kind == "times" and not self.is_own_line):
            self._set_count(token)
        elif (at(tokens, after).is_words or at(tokens, after).kind == "quote") and not follows_item:
            if not 0 < token.value <= MOST_ENTRIES:
                raise UnreadableError(f"{self.where}: a member may have from 1 to {MOST_ENTRIES} of its items.")
            self.count = token.value
            if at(tokens, index - 1).kind != "with":
                self.group = self.ended_group = None
        elif token.kind == "number":
            self._read_price(index)
        elif self.last:
            self._count_last(token.value)
        else:
            self._set_count(token)
        return index + 1

    def _set_count(self, token: Token) -> None:
        if self.entry.count in (None, token.value) or (self.entry.count == 1 and self.entry.plural):
            self.entry.count = token.value
        else:
            self.placer.ask(self.where, token.text, "a count")

    def _count_last(self, count: int) -> None:
        assert self.last
        self.last.count = count
        self.last.count_follows = not self.is_own_line

    def _follows_item(self, index: int) -> bool:
        between = self.tokens[self.last_index + 1 : index]
        return self.last is not None and all(token.is_mark("(-") or token.kind == "and" for token in between)

    def _read_price(self, index: int) -> None:
        """Give a price or a bare number to the item before it, or else to the member."""
        token = self.tokens[index]
        entry = self.entry
        is_square = self.line[: token.start].rstrip().endswith("[")
        is_price = token.kind == "price" or (is_square and not entry.plural and entry.datasheet.book.has_points)
        is_added = token.text.startswith("+") or at(self.tokens, index - 1).text == "+"
        if self.last and self._follows_item(index) and self._is_the_items(index, is_price):
            offer = entry.datasheet.offers.get(self.last.item.key)
            listed_price = offer.line.points if offer else None
            is_count = not (is_price or is_added or is_square) and token.value != listed_price
            if is_count and 0 < token.value <= (entry.count or _usual_price(entry) - 1):
                self._count_last(token.value)
            elif is_added and entry.price is not None:
                entry.price += token.value
            self.items_have_prices = not is_count
        elif not is_price:
            self._read_figure(index)
        elif entry.price is None or token.value > entry.price:
            entry.price = token.value
            entry.price_is_for_each = token.text.lower().endswith("ppm")

    def _read_figure(self, index: int) -> None:
        """Keep a bare number of the member's, unless it is a level or only numbers the model, as in "Marine #2"."""
        token = self.tokens[index]
        entry = self.entry
        if at(self.tokens, index - 1).is_mark("#"):
            self.placer.leave_out(self.where, f"#{token.text}")
        elif entry.datasheet.book.total == "levels" and "level" not in entry.fields and not self._gives_a_level():
            if self.placer.ask(self.where, token.text, "a level", [f"Level {token.value}"]):
                entry.fields["level"] = token.value
        else:
            entry.figures.append(token.value)
            if index == 0 and token.start > 0 and not (self.is_own_line or entry.plural):
                entry.suffix = token.value

    def _gives_a_level(self) -> bool:
        return any(token.kind == "level" for token in tokens_of(self.line, lambda _: False))

    def _is_the_items(self, index: int, is_price: bool) -> bool:
        token = self.tokens[index]
        is_last = at(self.tokens, skip(self.tokens, index + 1, "mark", "each")) is END
        if self.is_own_line or not is_last or self.entry.price is not None:
            return True
        if self.items_have_prices:
            return not self.tokens[index - 1].is_mark("-")
        return not is_price and token.value < _usual_price(self.entry)

    def _read_words(self, index: int) -> int:
        tokens = self.tokens
        if tokens[index].kind == "quote":
            self._add(self.records.quotes.text(tokens[index].text), index, quoted=True)
            return index + 1
        end = end_of_words(tokens, index)
        run = tokens[index:end]
        whole = self.line[run[0].start : run[-1].end]
        is_several = len(run) > 1 and all(token.kind == "name" for token in run)
        if len(run) > 1 and run[-1].kind == "name" and self.is_class(self.line[run[0].start : run[-2].end]):
            self._add(run[-1].text, end - 1, first=index)  # "Mark of Khorne", where the Marks are Khorne and others
        elif is_several and not self.shortened(whole):
            for offset, token in enumerate(run):
                self._add(token.text, index + offset)
        else:
            self._add(whole, end - 1, first=index)
        return end

    def _add(self, text: str, index: int, first: int | None = None, quoted: bool = False) -> None:
        entry = self.entry
        before = at(self.tokens, (index if first is None else first) - 1)
        previous = self.last if self._follows_item(index if first is None else first) else None
        count, article = self.count, self.article
        self.count, self.article, self.last = None, False, None
        item = self.item(text, before, previous, quoted)
        if item is None:
            return
        datasheet = entry.datasheet
        is_kit = not quoted and self.placer.has_anyway(datasheet, item)
        singular = not (text.lower().endswith(("s", "z")) or item.name.endswith("s"))
        gear = Gear(item, "", count, is_kit, False, article, singular, self.for_each, self.ended_group)
        if previous and before.kind != "and" and not before.is_mark("-"):
            self._fit_together(previous, gear, bracketed=before.is_mark("("))
        (self.group.gear if self.group else entry.gear).append(gear)
        self.last, self.last_index = gear, index

    def _fit_together(self, first: Gear, second: Gear, bracketed: bool) -> None:
        """Read "master-crafted bolt pistol" and "bolt pistol (master-crafted)" as a weapon and its upgrade."""
        if first.item.names and not first.on:
            first.on = second.item.name
            second.is_kit = second.is_kit or any(gear.item is second.item for gear in self.entry.gear)
        elif second.item.names and bracketed:
            second.on = first.item.name

    def _read_target(self, index: int) -> int:
        token = at(self.tokens, index)
        if self.last is None or not (token.is_words or token.kind == "quote"):
            return index
        if token.kind == "quote":  # a write-in
            self.last.on = self.records.quotes.text(token.text)
            self.last_index = index
            return index + 1
        end = end_of_words(self.tokens, index)
        target = self.item(self.line[token.start : self.tokens[end - 1].end], END, None, quoted=False)
        if target:
            self.last.on = target.name
        self.last_index = end - 1
        return end


def _usual_price(entry: Entry) -> int:
    """Return the least that one of the entry's models can cost. A smaller figure is no price."""
    return entry.datasheet.price.points or MOST_ENTRIES
