"""Finding which list a typed roster is for: the one that it names, or the one that has its models."""

import re
from functools import lru_cache

from rosters.formats.placing import Placer
from rosters.formats.quoting import Quotes
from rosters.formats.typed.chatter import is_chatter
from rosters.formats.typed.editions import refuse_other_editions
from rosters.formats.typed.heads import HeadReader
from rosters.formats.typed.lines import TextLine
from rosters.formats.typed.titles import LABEL, LIMIT, is_filler, title_parts
from rosters.formats.typed.tokens import Token, tokens_of
from rosters.formats.typed.vocabulary import Names, vocabulary_of
from rules.engine.army import ArmyList
from rules.engine.catalogue import Catalogue
from rules.engine.entries import ListEntry
from rules.engine.names import fold, nearest, stem
from rules.engine.roster import LONGEST_NAME
from rules.engine.roster_file import UnreadableError
from rules.engine.wording import listed

HEADER_LINES = 8
LINES_THAT_TELL_THE_LIST = 30
FEWEST_TELLING_MODELS = 3

_QUOTED_LIST = re.compile(r"list ?: ?(\0\d+\0)", re.IGNORECASE)


@lru_cache(maxsize=2)
def _lists(catalogue: Catalogue) -> Names[ListEntry]:
    offered = [entry for entry in catalogue.entries.lists.values() if not entry.hidden]
    return Names(sorted(offered, key=lambda entry: entry.retired))


def lists_in(catalogue: Catalogue, text: str) -> list[Token]:
    """Return the words of a line that are the names of lists."""
    return [token for token in tokens_of(text, _lists(catalogue).exactly) if token.kind == "name"]


def _stands_alone(line: TextLine, name: Token) -> bool:
    return "\1" in title_parts(f"{line.text[: name.start]}\1{line.text[name.end :]}")


class ListFinder:
    def __init__(self, placer: Placer, quotes: Quotes) -> None:
        self.placer = placer
        self.catalogue = placer.catalogue
        self.quotes = quotes

    def _line_that_names_a_list(self, lines: list[TextLine]) -> tuple[int, Token] | None:
        """Return the line's index and its words for the list. A name that stands alone beats one in a phrase."""
        in_a_phrase = None
        for index, line in enumerate(lines[:HEADER_LINES]):
            quoted = _QUOTED_LIST.match(line.text)
            if quoted and _lists(self.catalogue).exactly(self.quotes.text(quoted[1])):
                return index, Token("name", self.quotes.text(quoted[1]), *quoted.span(1))
            for name in self._names_on(lines, index):
                if _stands_alone(line, name):
                    return self._likeliest(lines, index, name)
                in_a_phrase = in_a_phrase or (index, name)
        return self._likeliest(lines, *in_a_phrase) if in_a_phrase else None

    def _names_on(self, lines: list[TextLine], index: int) -> list[Token]:
        """Return the lists that one line names. One that is also a model, as Chaos Space Marines is, comes last."""
        names = lists_in(self.catalogue, lines[index].text)
        names = [name for name in names if not self._is_of_a_member(lines, index, name)]
        return sorted(names, key=lambda name: (self._is_also_a_model(name), -name.start))

    def _is_also_a_model(self, name: Token) -> bool:
        return bool(self.placer.find("models", name.text))

    def _likeliest(self, lines: list[TextLine], index: int, first: Token) -> tuple[int, Token]:
        """Choose among the lists named together, as in "Night Lords Nemesis Claw", by their models or by asking."""
        army = self._army_named(first.text)
        rivals = {army.name: (index, first)}
        for name in self._names_on(lines, index):
            rivals.setdefault(self._army_named(name.text).name, (index, name))
        if index + 1 < len(lines) and not self._is_member(army, lines[index + 1]):
            for name in self._names_on(lines, index + 1):
                if _stands_alone(lines[index + 1], name):
                    rivals.setdefault(self._army_named(name.text).name, (index + 1, name))
        if len(rivals) == 1:
            return index, first
        members = lines[index + 1 : index + LINES_THAT_TELL_THE_LIST]
        fit = {}
        for list_name, (_, name) in rivals.items():
            rival = self._army_named(name.text)
            heads = HeadReader(vocabulary_of(rival), self.quotes)
            others = [line for line in members if not self.placer.find("lists", line.text)]
            known = sum(any(model.key in rival.models for model in heads.head(line.text).models) for line in others)
            fit[list_name] = (known, not self._is_also_a_model(name))
        best = [list_name for list_name in rivals if fit[list_name] == max(fit.values())]
        if len(best) == 1:
            return rivals[best[0]]
        answer = self.placer.ask(lines[index].where, self.quotes.text(lines[index].text), "one list", best)
        return rivals[answer or best[0]]

    def _army_named(self, name: str) -> ArmyList:
        return self.catalogue.army(_lists(self.catalogue).exactly(name)[0].key)

    def _is_of_a_member(self, lines: list[TextLine], index: int, name: Token) -> bool:
        """Tell whether words that name a list are a member's, since a list may be named for its models."""
        army = self._army_named(name.text)
        heads = HeadReader(vocabulary_of(army), self.quotes)
        text = LABEL.sub("", lines[index].text)
        head = heads.head(text)
        follows_one = any(self._is_member(army, line) for line in lines[:index])
        has_count = head.has_count and not LIMIT.match(text)
        if not head.models:
            return has_count and text.find(name.text) < len(text.split()[0]) + 3
        is_lists_own = fold(head.typed) in map(fold, (army.name, *army.entry.aliases))
        has_gear = any(vocabulary_of(army).items.exactly(token.text) for token in head.after[:3])
        if fold(name.text) != fold(head.typed) and is_filler(text.replace(name.text, "")):
            return False
        if fold(name.text) in fold(head.name):  # as in "Iron Warriors (Chaos Space Marines)"
            return follows_one
        if stem(name.text) not in stem(head.typed):
            return has_count or lines[index].text.find(head.typed) < name.start
        # "Da Gitz (Kommandos)" is a roster, but "Snik (Kommando)" is a member.
        is_named = bool(head.name) and (fold(head.typed) != fold(army.name) or self._is_also_a_model(name))
        return not is_lists_own or has_count or has_gear or follows_one or is_named

    def _is_member(self, army: ArmyList, line: TextLine) -> bool:
        head = HeadReader(vocabulary_of(army), self.quotes).head(line.text)
        is_counted = any(token.kind == "times" for token in (*head.before, *head.after))
        has_gear = any(token.kind == "name" for token in head.after)
        if is_counted or has_gear:
            return not is_chatter(line.text)
        return bool(head.models) and not self.quotes.is_quoted(line.text)

    def _above_members(self, army: ArmyList | None, lines: list[TextLine]) -> list[TextLine]:
        above = []
        for line in lines[:HEADER_LINES]:
            if army and self._is_member(army, line) and not lists_in(self.catalogue, line.text):
                break
            above.append(line)
        return above

    def _army(self, lines: list[TextLine], named: tuple[int, Token] | None, list_key: str) -> ArmyList | None:
        if named:
            return self._army_named(named[1].text)
        return self.catalogue.army(list_key) if list_key else self._army_of_models(lines)

    def _army_of_models(self, lines: list[TextLine]) -> ArmyList | None:
        """Return the list of a text that names none: the only one with its models, or else the player's answer."""
        known = {army: self._models_known(army, lines[:LINES_THAT_TELL_THE_LIST]) for army in self.catalogue.armies}
        most = max(known.values(), default=0)
        title = self._guess_title(lines)
        if not most:
            refuse_other_editions(None, [line.text for line in lines[:HEADER_LINES]])
            games = listed(book.game for book in self.catalogue.games)
            raise UnreadableError(f'This site has no list called "{title}", and none of its models. It has {games}.')
        fitting = [army for army, count in known.items() if count == most]
        has_heading = not self._is_member(fitting[0], lines[0])
        if len(fitting) == 1 and most >= FEWEST_TELLING_MODELS and not has_heading:
            self.placer.remark(f"No list is named, and only {fitting[0].name} has these models.")
            return fitting[0]
        similar = nearest(title, [army.name for army in self.catalogue.armies]) if has_heading else []
        choices = dict.fromkeys([*similar, *(army.name for army in fitting)])
        asked_about = title if has_heading else self.quotes.text(lines[0].text)
        answer = self.placer.ask(lines[0].where, asked_about, "the name of a list", choices)
        return self._army_named(answer) if answer else None

    def _models_known(self, army: ArmyList, lines: list[TextLine]) -> int:
        """Return how many of the lines have the full name of one of the list's models."""
        names = {fold(name) for model in army.models.values() for name in (model.name, *model.aliases)}
        return sum(any(name in fold(line.text) for name in names) for line in lines)

    def _guess_title(self, lines: list[TextLine]) -> str:
        """Return the words that most likely stand for the list's name."""
        title = lines[0].text
        for line in lines[:HEADER_LINES]:
            if " | " in line.text:  # The publisher's app gives the faction on a later line, as "Faction | Formation".
                title = line.text.split(" | ")[0]
                break
        title = self.quotes.text(LIMIT.sub("", title)).replace("()", "")
        return title.strip(" -–—:")[:LONGEST_NAME]
