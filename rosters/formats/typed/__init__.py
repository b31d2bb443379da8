"""A list as a person types it. Our own text export is one of these.

Every word and number is used, shown as left out, or asked about. `lines` tidies the text, and `heading` finds its list.
`members` sorts the rest into entries, `readings` gives each way to read one, and `choosing` settles on one.
"""

from collections.abc import Mapping

from rosters.formats.placing import LIMIT, FileData, Placer, Reading, look_up
from rosters.formats.quoting import Quotes
from rosters.formats.typed.asides import without_asides
from rosters.formats.typed.chatter import is_footer, is_no_title
from rosters.formats.typed.choosing import equipment_of, members_of
from rosters.formats.typed.editions import other_edition
from rosters.formats.typed.heading import HeadingReader
from rosters.formats.typed.heads import HeadReader
from rosters.formats.typed.lines import LONGEST_LINE as LONGEST_LINE
from rosters.formats.typed.lines import LONGEST_UNQUOTED as LONGEST_UNQUOTED
from rosters.formats.typed.lines import MOST_LINES as MOST_LINES
from rosters.formats.typed.lines import MOST_UNQUOTED as MOST_UNQUOTED
from rosters.formats.typed.lines import lines_of as lines_of
from rosters.formats.typed.lines import prepared_lines, tidied
from rosters.formats.typed.lists import lists_in
from rosters.formats.typed.members import MemberReader
from rosters.formats.typed.reserves import reserves_of, split_off_reserves
from rosters.formats.typed.titles import is_filler, title_parts
from rosters.formats.typed.vocabulary import vocabulary_of
from rosters.formats.typed.words import AND as AND
from rosters.formats.typed.words import BRACKETED as BRACKETED
from rosters.formats.typed.words import LEVEL as LEVEL
from rosters.formats.typed.words import add_change as add_change
from rosters.formats.typed.words import is_section, number, total_and_limit
from rosters.formats.typed.words import modifies as modifies
from rosters.formats.typed.words import parts_of as parts_of
from rosters.formats.typed.words import without_count as without_count
from rosters.formats.typed.words import without_points as without_points
from rules.engine.army import ArmyList
from rules.engine.catalogue import Catalogue
from rules.engine.entries import NamedEntry as NamedEntry
from rules.engine.judge import judge
from rules.engine.names import fold as fold
from rules.engine.names import nearest as nearest
from rules.engine.wording import listed as listed


def read(catalogue: Catalogue, text: str, answers: Mapping[str, str], prefix: str, list_key: str = "") -> Reading:
    """Read a typed list: its heading first, and then its members and totals. The player may have chosen `list_key`."""
    placer = Placer(catalogue, "a text list", answers, prefix)
    quotes = Quotes()
    file: FileData = {}
    lines, reserve_lines = split_off_reserves(prepared_lines(placer, quotes, text))
    body = HeadingReader(placer, quotes, file).read(lines, list_key)
    if placer.army is None:
        return placer.reading
    body = without_asides(placer, quotes, body)
    reader = MemberReader(placer, quotes)
    has_figures = False
    for line, following in zip(body, [*body[1:], None], strict=False):
        figures = total_and_limit(line.text, is_below_members=bool(reader.entries))
        if figures:
            has_figures = True
            _record_figures(placer, line.where, file, *figures)
        else:
            reader.read(line, following)
    members = members_of(placer, reader.entries)
    file["reserves"] = reserves_of(placer, quotes, reserve_lines)
    reading = placer.finish(file | {"members": members, "equipment": equipment_of(placer, reader.equipment)})
    if not has_figures:
        _drop_limit_that_is_the_total(placer)
    return reading


def _drop_limit_that_is_the_total(placer: Placer) -> None:
    """Take the heading's "277 pts" as what the roster costs, if it does, since nobody agrees on such a limit."""
    roster = placer.reading.roster
    if roster and roster.limit and roster.limit % 5 and judge(placer.catalogue, roster).points == roster.limit:
        placer.remark(f"The heading's {roster.limit} points are read as the roster's total, not as its limit.")
        placer.reading.stated_total = roster.limit
        placer.reading.roster = roster.but(limit=None)


def _record_figures(placer: Placer, where: str, file: FileData, total: str | None, limit: str | None) -> None:
    assert placer.army
    if total:
        placer.reading.stated_total = number(total)
    if not limit:
        return
    if not placer.army.book.has_points:
        placer.leave_out(where, limit)
    elif "limit" not in file:
        file["limit"] = number(limit)
    elif file["limit"] != number(limit):
        placer.ask(where, limit, LIMIT)


def is_only_a_name(army: ArmyList, name: str) -> bool:
    """Tell whether words that a player chose for a roster or a member could be read as nothing else."""
    heads = HeadReader(vocabulary_of(army), Quotes())
    head = heads.head(name)
    has_other_words = any(token.kind not in ("word", "filler") for token in heads.tokens(name))
    is_about_the_list = lists_in(army.catalogue, name) or other_edition(name) or is_filler(name) or is_section(name)
    return not (head.models or has_other_words or is_about_the_list or is_no_title(name) or is_footer(name))


def opens_with_a_list(catalogue: Catalogue, text: str) -> bool:
    """Return whether the first line is a list's name, with at most a limit beside it."""
    parts = title_parts(tidied(*lines_of(text)[0]).text)
    return len(parts) == 1 and bool(look_up(catalogue, "lists", parts[0]))
