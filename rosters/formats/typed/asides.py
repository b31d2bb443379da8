"""Lines under a heading such as "Subs:" or "To buy:", which may be no part of the roster."""

import re
from dataclasses import replace

from rosters.formats.placing import ASIDE, LEAVE_OUT, Placer
from rosters.formats.quoting import Quotes
from rosters.formats.typed.lines import TextLine
from rosters.formats.typed.words import is_section, total_and_limit

_WORDS = (
    r"subs|substitutes?|reserves?|bench(?:ed)?|sideboard|spares?|(?:still |need )?to (?:buy|get|add|paint|build)"
    r"|wish ?list|shopping list|maybes?|optional|alternat(?:iv)?es?|swaps?|later|next|future|considering|or"
    r"|not (?:taking|taken|used|using)|unused|dropped|removed|dead|(?:option|version|plan) [b-d2-4]"
    r"|edit|update|actually"
)
_HEADING = re.compile(rf"(?:{_WORDS})(?:(?: ?[:,]| [-–—]) ?(.*))?", re.IGNORECASE)
_MARKED = re.compile(rf"(.+) \((?:{_WORDS})\)", re.IGNORECASE)


def without_asides(placer: Placer, quotes: Quotes, lines: list[TextLine]) -> list[TextLine]:
    """Ask about each such heading. If it is left out, so is all down to the next section or total."""
    kept = []
    is_left_out = False
    for line in lines:
        aside = _HEADING.fullmatch(line.text) or _MARKED.fullmatch(line.text)
        if aside:
            answer = placer.answer_to(line.where, quotes.text(line.text), ASIDE, ["They are in the roster"])
            is_left_out = answer == LEAVE_OUT and not aside[1]
            if aside[1] and answer != LEAVE_OUT:
                kept.append(replace(line, text=aside[1]))
        elif is_left_out and not (is_section(line.text) or total_and_limit(line.text, is_below_members=True)):
            placer.leave_out(line.where, quotes.text(line.text))
        else:
            is_left_out = False
            kept.append(line)
    return kept
