"""Files that are plainly not for us, each refused by name and with what to do instead."""

import re

from rules.engine.names import fold
from rules.engine.roster_file import RosterFile, UnreadableError

_PAGE = re.compile(r"^[ \t]*<(?:!doctype html|html)[\s>]", re.IGNORECASE | re.MULTILINE)
_FIRST_TAG = re.compile(r"<([a-z][a-z0-9]*)[\s>/]", re.IGNORECASE)
_HTML_TAGS = re.compile(r"html|head|body|meta|link|title|style|script|main|section|div|span|table|pre|h\d|[uo]l|br|p|b")
_KTDASH_FIELDS = {"killteamid", "rosterid"}


def refuse_web_page(text: str) -> None:
    """Refuse HTML, whether a whole page or a part of one."""
    start = text.lstrip()[:2000]
    tag = _FIRST_TAG.search(start) if start.startswith("<") else None
    is_html = _HTML_TAGS.fullmatch(tag[1].lower()) if tag else _PAGE.search(start)
    if is_html:
        raise UnreadableError(
            "This is a web page (HTML), not a roster. Open it in a browser, then copy the list and paste it as text. "
            "From BattleScribe or New Recruit, export the .ros or .rosz file instead."
        )


def refuse_other_builders(parsed: object) -> None:
    """Refuse JSON that has fields of its own and neither of the two that our roster file needs."""
    if isinstance(parsed, list) and parsed:
        parsed = parsed[0]
    if not isinstance(parsed, dict) or isinstance(parsed.get("format"), int):  # It may be a newer file of ours.
        return
    fields = {fold(name) for name in parsed}
    if fields & {"list", "members"} or fields <= RosterFile.model_fields.keys():
        return
    if fields & _KTDASH_FIELDS:
        raise UnreadableError("This is KTDash's JSON, which Skirmish cannot read. Paste the roster as text instead.")
    raise UnreadableError(
        'This JSON seems to be from another builder: a Skirmish roster file has a "list" and "members". '
        "Export the roster from there as text, and paste that."
    )
