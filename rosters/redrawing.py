"""What a reply to the editor can leave out, because the page already shows it."""

from collections import Counter
from typing import Any

from rosters.panels import Panel
from rosters.team_gear import team_gear
from rules.engine.judge import JudgedRoster
from rules.engine.sheet import Sheet


def cards(shown: JudgedRoster | None, new: Sheet) -> dict[str, Any]:
    """Return the context that redraws the changed cards, or all of them if they no longer pair up."""
    old = shown.sheet() if shown else None
    if old is None or old.equipment != new.equipment or _card_ids(old) != _card_ids(new):
        return {"all_cards": True, "oob": True}
    if team_gear(old) != team_gear(new):
        return {"all_cards": True, "oob": True}
    changed = []
    for card, was in zip(new.cards, old.cards, strict=True):
        if card != was:
            changed.append(card)
    return {"changed": changed, "oob": True}


def _card_ids(sheet: Sheet) -> list[str]:
    return [card.id for card in sheet.cards]


def has_same_head(shown: JudgedRoster, judged: JudgedRoster) -> bool:
    """Tell whether an edit to a member has left all that the sheet's head shows as it was."""
    if shown.muster.limit != judged.muster.limit or shown.waived != judged.waived:
        return False
    return shown.supplements_used() == judged.supplements_used()


def same_rows(shown: JudgedRoster, panel: Panel) -> set[str]:
    """Return the keys of the armoury's rows whose name, badge and description are as the page has them."""
    old, new = shown.fielded(panel.open), panel.fielded
    if panel.tab != "wargear" or old is None or new is None or old.datasheet is not new.datasheet:
        return set()
    had = Counter(choice.item for choice in old.member.items)
    return {option.line.key for option in panel.context["options"] if option.owned == had[option.line.key]}
