"""Telling from its heading that a list is for another game, or another edition of one of ours."""

import re

from rules.engine.army import ArmyList
from rules.engine.roster_file import UnreadableError

_EDITION = r"(?:edition|ed\b)"
_OTHER_GAMES = r"age of sigmar|horus heresy|necromunda|warcry|combat patrol|old world|\b30k\b"
# By the key of our game.
_OTHER_EDITIONS = {
    "kt": r"(?:kill ?team\W{0,3}|kt ?|\()(?:20)?(?:18|21)(?!\d| ?p)\)?"
    rf"|\bkt[12]\b|(?<!\d)20(?:18|21)(?!\d)|(?:1st|2nd|first|second) {_EDITION}",
    "sb": rf"(?<!\d)(?:1st|2nd|[5-9]th|1[01]th|eighth|ninth|tenth) {_EDITION}"
    r"|40(?:k|,000)\W{0,3}(?:[5-9]|1[01])(?:th|e)\b|kill ?team",
}


def other_edition(text: str, game: str = "") -> str:
    """Return the words that name another game or edition, if any do. With no game, look for those of any."""
    editions = [pattern for key, pattern in _OTHER_EDITIONS.items() if game in ("", key)]
    found = re.search("|".join([_OTHER_GAMES, *editions]), text, re.IGNORECASE)
    return found[0] if found else ""


def refuse_other_editions(army: ArmyList | None, heading: list[str]) -> None:
    for line in heading:
        words = other_edition(line, army.book.game_key if army else "none")
        if words:
            ours = f" Our {army.name} list is for {army.book.game}, and its rules differ." if army else ""
            raise UnreadableError(f'This list says "{words}", so it is for another game or edition.{ours}')
