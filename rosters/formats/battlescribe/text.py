"""The text forms of an export: BattleScribe's, and New Recruit's usual and tournament layouts."""

import re
from dataclasses import replace

from rosters.formats.battlescribe.forms import MOST_SELECTIONS, Export, Selection, check_depth
from rules.engine.roster_file import UnreadableError

LONGEST_LINE = 5000

_MARKUP = re.compile(
    r"\[/?(?:b|i|u|size|colou?r|font|url|list|quote|spoiler|code|center|indent|h\d)(?:=[^\[\]]{0,200})?\]"
    r"|</?(?:b|i|u|br|p|strong|em) ?/?>|\*{2,3}|__|`+|\\(?=[-+*#.\[\]()])",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"^ {0,3}(?:> ?)+")
_ITALICS = re.compile(r"(?<![\w*])([*_])(?=\S)([^*_]{1,200})(?<=\S)\1(?![\w*])")
_UNIT = r"(?:pts?|points?|PL|CP|EP|selections?|operatives?)\.?"
_AMOUNT = rf"[-+]?\d[\d,./]{{0,15}} ?{_UNIT}"
_COST = re.compile(
    rf"(?: [-–])? ?(?:[\[(] ?{_AMOUNT}(?:, ?{_AMOUNT}){{0,5}} ?[\])]|\[\d{{0,3}}\]|(?<= ){_AMOUNT}(?=$|:| \+))",
    re.IGNORECASE,
)
_HEADING = re.compile(r"(?:#{1,6} ?)?(\+{1,3}) ?([^+ ].*?) ?\+{1,3}:?")
_MARKDOWN_HEADING = re.compile(r"#{1,6} ?(.+)")
_HEADER_FIELD = re.compile(r"\+ ?([A-Za-z][A-Za-z ]{0,30}): ?(.*?)[ +]*")
_TEAM_FIELDS = ("faction keyword", "faction keywords", "faction", "factions used", "kill team")
_NAME_FIELDS = ("list name", "army name", "roster name")
_GAME_FIELDS = ("game", "game system")
_RULED_LINE = re.compile(r"[-+=_*#~ ]+")
_CATEGORY = re.compile(
    r"(?:configuration|reference|leader|character|operative|equipment|uncategori[sz]ed)s?:?", re.IGNORECASE
)
_FORCE = re.compile(r"kill ?team|roster|(?:main|army) (?:force|roster)", re.IGNORECASE)
_FOOTER = re.compile(r"\[?(?:created|exported|generated|made) (?:with|by|using) ", re.IGNORECASE)
_PROFILE = re.compile(r"(?:Categories|Rules|Operative|Abilities|Unique Actions|Profiles):|Weapons: ?[⌖⚔]")
_BULLETS = re.compile(r"(?:(?:[.•◦·▪*+–-]|\[\*\]) ?)+|\d{1,3}[.)] ")
_COUNT = re.compile(r"^(\d{1,6})(?: ?[x×] | ?×| |x(?=[A-Z]))| [x×] ?(\d{1,6})$| ?\([x×](\d{1,6})\)$")
_SOME_WITH = re.compile(r"(?:^ ?|, )(\d{1,6}) with ")


def has_layout(text: str) -> bool:
    """Tell whether the text has a heading such as `++ Force ++`, or a tournament header."""
    for raw in text.split("\n"):
        if "+" in raw and len(raw) <= LONGEST_LINE:
            line = _COST.sub("", _plain(raw)).strip()
            heading = _HEADING.fullmatch(line)
            if (heading and len(heading[1]) > 1) or line.upper().startswith("+ FACTION KEYWORD"):
                return True
    return False


def from_text(lines: list[tuple[str, str]]) -> Export:
    """Read headings, `Unit [7pts]: gear, gear` lines, and children after a dot or a bullet. A line has its place."""
    if sum(1 + len(re.findall(r"[,;:(\[]", line)) for _, line in lines) > MOST_SELECTIONS:
        raise UnreadableError(f"The roster has more than {MOST_SELECTIONS:,} selections.")
    parser = _Parser()
    for where, raw in lines:
        if len(raw) > LONGEST_LINE:
            raise UnreadableError(f"{where} has more than {LONGEST_LINE:,} characters.")
        parser.read(where, raw)
    return parser.export


def _plain(raw: str) -> str:
    """Return the line without BBCode, Markdown's emphasis and extra spaces."""
    return " ".join(_ITALICS.sub(r"\2", _MARKUP.sub("", _QUOTED.sub("", raw))).split())


class _Parser:
    """Builds an export a line at a time."""

    def __init__(self) -> None:
        self.export = Export()
        self.in_body = False
        self.in_header = False
        self.has_ended = False  # by a total or a footer, after which nothing is a heading
        self.parents: list[tuple[int, Selection]] = []  # the lines that a deeper one belongs to, with their depths

    def read(self, where: str, raw: str) -> None:
        raw = _QUOTED.sub("", raw)
        priced = _plain(raw)
        line = _COST.sub("", priced).strip()
        if any(re.search("[1-9]", cost) for cost in _COST.findall(priced)):
            self._remark("The other builder's costs are left out.")
        field = _HEADER_FIELD.fullmatch(line)
        heading = _HEADING.fullmatch(line)
        markdown = _MARKDOWN_HEADING.fullmatch(line)
        if not line or _RULED_LINE.fullmatch(line):
            if line.startswith("+++"):
                self.in_header = not self.in_header
                self.in_body = True
        elif field and (self.in_header or field[1].isupper()):
            self._read_field(where, field[1], field[2])
        elif heading and len(heading[1]) > 1:
            self._read_heading(where, heading[2], whole=len(heading[1]) == 3)
        elif heading:
            self._read_category(where, heading[2])
        elif markdown:
            self._read_category(where, markdown[1])
        elif _FOOTER.match(line):
            self.export.headings.append(line)
            self.in_body = False
            self.has_ended = True
            self.parents = []
        elif _CATEGORY.fullmatch(line) and not line.lower().startswith("equipment"):
            self.parents = []
        else:
            self._read_selection(where, line, indent=len(raw) - len(raw.lstrip()))

    def _remark(self, remark: str) -> None:
        if remark not in self.export.remarks:
            self.export.remarks.append(remark)

    def _read_field(self, where: str, label: str, value: str) -> None:
        """Read a line of the tournament header, such as `+ FACTION KEYWORD: Kasrkin`."""
        self.in_body = True
        if not value.strip("-–— "):
            return
        if label.lower() in _NAME_FIELDS:
            self.export.name = value
        elif label.lower() in _GAME_FIELDS:
            self.export.game = value
        elif label.lower() in _TEAM_FIELDS:
            self.export.teams.append(("", value))
            self.export.headings.append(value)
        else:
            self._add_aside(where, f"{label}: {value}")

    def _read_heading(self, where: str, heading: str, whole: bool) -> None:
        """Note the name and game from the whole roster's heading, or the team from a force's."""
        self.parents = []
        self.in_header = False
        self.has_ended = not whole and bool(
            re.fullmatch(r"total(?: points| cost)?(?::.*|[\d ]*)", heading, re.IGNORECASE)
        )
        self.in_body = not self.has_ended
        if self.has_ended:
            return
        name, inside = _last_bracket(heading)
        if whole and inside and not inside.isdigit():
            self.export.name = name
            self.export.game = inside
            return
        self.export.headings.append(heading)
        if inside and not whole and not inside.isdigit():
            self.export.teams.append(("", inside))
        elif whole and not self.export.name:
            self.export.name = heading
        elif not _FORCE.fullmatch(name):
            self._read_category(where, heading)

    def _read_category(self, where: str, heading: str) -> None:
        self.parents = []
        if not _CATEGORY.fullmatch(heading):
            self._add_aside(where, heading)

    def _add_aside(self, where: str, line: str) -> None:
        selection = _selection(line, where)
        selection.aside = line
        self.export.selections.append(selection)
        if not self.has_ended:
            self.export.headings.append(line)

    def _read_selection(self, where: str, line: str, indent: int) -> None:
        """Add the line at the top, or under the nearest line above that is less deep."""
        bullets = _BULLETS.match(line)
        marks = bullets[0].replace(" ", "") if bullets else ""
        text = line[bullets.end() :] if bullets else line
        text = re.sub(r"^Char\d{1,3}: ?", "", text)
        depth = indent + (1 if marks[:1].isdigit() else len(marks)) + marks.count("◦")
        if not text:
            return
        if _PROFILE.match(text) and self.parents and (depth > self.parents[0][0] or text.startswith("Categories")):
            self._remark("The other builder's categories, rules and profiles are left out.")
            return
        if self.parents and depth > self.parents[0][0]:
            # The tournament layout may repeat the unit's name before its weapons.
            repeated, _, gear = text.partition(":")
            is_repeat = _counted(repeated, where).name == self.parents[0][1].name
            if self._equip_groups(gear if is_repeat else text, where):
                return
        while self.parents and self.parents[-1][0] >= depth:
            self.parents.pop()
        check_depth(len(self.parents))
        if self.parents:
            self._add_children(where, text, depth)
            return
        if not self.in_body or (self.in_header and line.startswith(("+", "&"))):
            self._add_aside(where, text)
            self.parents.append((depth, self.export.selections[-1]))
            return
        name, _, gear = text.partition(":")
        unit = _counted(name, where)
        self.export.selections.append(unit)
        self.parents.append((depth, unit))
        if not self._equip_groups(gear, where):
            unit.children = _gear(gear, where)

    def _add_children(self, where: str, text: str, depth: int) -> None:
        children = [_selection(text, where)] if ":" in text else _gear(text, where)
        self.parents[-1][1].children += children
        if children:
            self.parents.append((depth, children[-1]))

    def _equip_groups(self, text: str, where: str) -> bool:
        """Read `2 with Shotgun, 3 with Autogun` by parting the last unit. Return whether the text fitted that."""
        unit = self.parents[0][1]
        before, *pieces = _SOME_WITH.split(text)
        counts = [int(count) for count in pieces[::2]]
        left = 1 if unit.number is None else unit.number
        if before.strip() or not counts or 0 in counts or sum(counts) > left or unit.aside:
            return False
        for count, gear in zip(counts, pieces[1::2], strict=True):
            children = unit.children + _gear(gear, where)
            if count == left:
                unit.children = children
            else:
                left -= count
                unit.number = left
                self.export.selections.insert(-1, replace(unit, number=count, children=children))
        return True


def _last_bracket(text: str) -> tuple[str, str]:
    """Split `Name (Game (2024))` into the name and what its last brackets hold."""
    depth = 0
    if text.endswith(")"):
        for index in reversed(range(len(text))):
            depth += {")": 1, "(": -1}.get(text[index], 0)
            if depth == 0:
                return text[:index].strip(), text[index + 1 : -1].strip()
    return text, ""


def _counted(text: str, where: str) -> Selection:
    """Return a selection for a name that may have a count, such as `2x Shotgun`."""
    name = text.strip()
    count = _COUNT.search(name)
    if not count:
        return Selection(name, where)
    number = int(count[1] or count[2] or count[3])
    return Selection(_COUNT.sub("", name, count=1).strip(), where, number=number)


def _selection(line: str, where: str) -> Selection:
    name, _, gear = line.partition(":")
    selection = _counted(name, where)
    selection.children = _gear(gear, where)
    return selection


def _gear(text: str, where: str) -> list[Selection]:
    """Read names between commas. Those in brackets are the children of the name before."""
    levels: list[list[Selection]] = [[]]
    for piece in re.split(r"([,:()\[\]])", re.sub(r"\(([x×]\d{1,6})\)", r" \1", text)):
        if piece in ("(", "["):
            check_depth(len(levels))
            levels.append(levels[-1][-1].children if levels[-1] else levels[-1])
        elif piece in (")", "]"):
            if len(levels) > 1:
                levels.pop()
        elif piece.strip(" ,:"):
            levels[-1].append(_counted(piece, where))
    return levels[0]
