"""Reading what follows a model's name: its wargear, the counts and prices among it, and its level or command."""

from rosters.formats.placing import Placer
from rosters.formats.typed.entries import THE_REST, Entry, Gear, Group
from rosters.formats.typed.tokens import END, Token, at, end_of_words, skip
from rosters.formats.typed.vocabulary import Vocabulary, shortened, words_of
from rosters.formats.typed.wargear import WargearReader
from rosters.formats.typed.words import modifies
from rules.engine.entries import ItemEntry
from rules.engine.names import fold, nearest
from rules.engine.roster import LONGEST_NAME, MOST_ENTRIES
from rules.engine.roster_file import UnreadableError

ITS_NAME = "It is the member's name"
_ABOUT_A_CHOICE = ("leader", "primary", "secondary", "free", "default", "standard", "none")


class GearReader:
    """Reads the tokens of one line into an entry."""

    def __init__(self, records: WargearReader, vocabulary: Vocabulary, entry: Entry, where: str, line: str) -> None:
        self.records = records
        self.placer: Placer = records.placer
        self.vocabulary = vocabulary
        self.entry = entry
        self.where = where
        self.line = line
        self.tokens: list[Token] = []
        self.is_own_line = False  # whether the line is all wargear, with no model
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
        elif token.kind in ("level", "status"):
            modifies(self.entry.fields, token.text)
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
            entry.figures.append(token.value)
        elif entry.price is None or token.value > entry.price:
            entry.price = token.value
            entry.price_is_for_each = False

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
        if len(run) > 1 and run[-1].kind == "name" and self._is_class(self.line[run[0].start : run[-2].end]):
            self._add(run[-1].text, end - 1, first=index)  # "Mark of Khorne", where the Marks are Khorne and others
        elif is_several and not self._shortened(whole):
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
        item = self._item(text, before, previous, quoted)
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
        target = self._item(self.line[token.start : self.tokens[end - 1].end], END, None, quoted=False)
        if target:
            self.last.on = target.name
        self.last_index = end - 1
        return end

    def _within_reach(self) -> list[ItemEntry]:
        datasheet = self.entry.datasheet
        held = {each.line.key: each.item for each in (*datasheet.offers.values(), *datasheet.kit)}
        return [item for item in held.values() if item]

    def _shortened(self, text: str) -> list[ItemEntry]:
        return shortened(text, self._within_reach())

    def _item(self, text: str, before: Token, previous: Gear | None, quoted: bool) -> ItemEntry | None:
        """Return the item that the words mean. Record anything else that they mean, or ask about them."""
        entry = self.entry
        exact = self.vocabulary.items.exactly(text)
        reachable = [item for item in exact if item.key in entry.datasheet.offers or item.key in entry.datasheet.model.kit]
        if exact:
            return exact[0] if quoted and fold(exact[0].name) == fold(text) else (reachable or exact)[0]
        if entry.datasheet.role != "team" and self.records.add_power_or_skill(entry.fields, text, self.where):
            return None
        if fold(text) in _ABOUT_A_CHOICE or self._is_mode(text, previous) or self._is_class(text):
            return None
        short = [] if quoted else self._shortened(text)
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

    def _is_class(self, text: str) -> bool:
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
        return not self.placer.find("items", text) and not nearest(text, (item.name for item in self._within_reach()))

    def _ask(self, text: str, likely: list[ItemEntry], may_be_name: bool, quoted: bool) -> ItemEntry | None:
        placer = self.placer
        elsewhere = placer.find("items", text)
        if quoted and isinstance(elsewhere, ItemEntry):
            return elsewhere
        choices = [item.name for item in likely] or placer.nearest("items", text, [i.name for i in self._within_reach()])
        if may_be_name and len(text) <= LONGEST_NAME:
            choices.append(ITS_NAME)
        answer = placer.ask(self.where, text, "one item" if likely else "an item", choices)
        if answer == ITS_NAME:
            self.entry.fields["name"] = text
            return None
        return self._item(answer, END, None, quoted=False) if answer else None


def _usual_price(entry: Entry) -> int:
    """Return the least that one of the entry's models can cost. A smaller figure is no price."""
    return entry.datasheet.price.points or MOST_ENTRIES
