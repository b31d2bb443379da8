"""Changes in plain words: as an instruction on a fix's button, and in the past tense for a history."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rules.engine.diff import Change
from rules.engine.sheet import Sheet
from rules.engine.wording import counted, listed

HELD = ("item", "skill", "power", "injury", "write-in")


def as_order(changes: Sequence[Change], before: Sheet, after: Sheet) -> str:
    """Return the changes as one instruction, such as "Remove one Raptor, −29 points"."""
    model_changes = []
    held_by_member: dict[str, list[Change]] = {}
    other_changes = []
    for change in changes:
        if change.kind == "model":
            model_changes.append(change)
        elif change.kind in HELD:
            held_by_member.setdefault(change.member, []).append(change)
        else:
            other_changes.append(change)

    orders = _model_orders(model_changes, before)
    for member, held in held_by_member.items():
        card = after.card(member)
        who = _with_count(card.count, card.name) if card else ""
        orders.append(_held_order(held, who))
    for change in other_changes:
        orders.append(_other_order(change))

    has_inner_list = any(" and " in order for order in orders)
    label = ", then ".join(orders) if has_inner_list else listed(orders)
    return label[:1].upper() + label[1:] + _cost_suffix(after.points - before.points, after)


def as_past(change: Change, sheet: Sheet) -> str:
    """Return the change in the past tense, such as "Added Power Fist to Vorx, +15 points"."""
    if change.reserve:
        text = f"Moved {_count_models(abs(change.by), change.what)} {'from' if change.by > 0 else 'to'} the reserve"
    elif change.kind == "model":
        verb = "Added" if change.by > 0 else "Removed"
        text = f"{verb} {_count_models(abs(change.by), change.what)}"
    elif change.kind in HELD:
        text = _held_as_past(change)
    elif change.kind == "raise":
        verb = "Raised" if change.by > 0 else "Lowered"
        text = f"{verb} {change.who}'s {change.what} by {abs(change.by)}"
    else:
        text = change.text
    if sheet.game.has_points:
        text += _cost_suffix(change.points, sheet)
    return text


def _held_as_past(change: Change) -> str:
    what = _with_count(abs(change.by), change.what)
    if change.kind == "write-in":
        what += " (write-in)"
    if change.by > 0:
        return f"Added {what} to {change.who}" if change.who else f"Added {what}"
    return f"Removed {what} from {change.who}" if change.who else f"Removed {what}"


def _cost_suffix(difference: int, sheet: Sheet) -> str:
    """Return an ending such as ", +15 points", or nothing if the total is the same."""
    if not difference:
        return ""
    sign = "+" if difference > 0 else "−"
    unit = sheet.game.total.removesuffix("s")
    return f", {sign}{counted(abs(difference), unit)}"


def _with_count(count: int, name: str) -> str:
    return f"{count} × {name}" if count > 1 else name


def _count_models(count: int, name: str) -> str:
    return f"{count} × {name}" if count > 1 else f"one {name}"


def _list_models(counts: Counter[str]) -> str:
    return listed(_count_models(count, name) for name, count in counts.items())


def _list_held(counts: Counter[str]) -> str:
    return listed(_with_count(count, name) for name, count in counts.items())


def _added_and_removed(changes: Iterable[Change]) -> tuple[Counter[str], Counter[str]]:
    """Count what the changes add and what they remove, by name."""
    added = Counter[str]()
    removed = Counter[str]()
    for change in changes:
        if change.by > 0:
            added[change.what] += change.by
        else:
            removed[change.what] += abs(change.by)
    return added, removed


def _model_orders(changes: Sequence[Change], before: Sheet) -> list[str]:
    """Return instructions for models. One that is both removed and added has moved between Packs."""
    added, removed = _added_and_removed(changes)
    arrivals: dict[str, Change] = {}
    for change in changes:
        if change.by > 0:
            arrivals.setdefault(change.what, change)
    orders = []
    for name, count in (added & removed).items():
        orders.append(f"move {_count_models(count, name)} to {_destination(arrivals[name], before)}")
    gained = _list_models(added - removed)
    lost = _list_models(removed - added)
    if gained and lost:
        orders.append(f"swap {lost} for {gained}")
    elif gained:
        orders.append(f"add {gained}")
    elif lost:
        orders.append(f"remove {lost}")
    return orders


def _destination(arrival: Change, before: Sheet) -> str:
    if not arrival.was:
        return "a new Pack"
    packs = sum(card.model == arrival.key and card.role == "pack" for card in before.cards)
    return "the other Pack" if packs == 2 else "another Pack"


def _held_order(changes: Sequence[Change], who: str) -> str:
    """Return the instruction for what one member holds. `who` is blank for the team's own equipment."""
    added, removed = _added_and_removed(changes)
    given = _list_held(added)
    dropped = _list_held(removed)
    if given and dropped:
        return f"swap {dropped} for {given} on {who}" if who else f"swap {dropped} for {given}"
    if dropped:
        return f"drop {dropped} from {who}" if who else f"drop {dropped}"
    if all(change.kind == "injury" for change in changes):
        return f"record {given} for {who}"
    return f"give {given} to {who}" if who else f"take {given}"


def _other_order(change: Change) -> str:
    if change.kind == "raise":
        verb = "raise" if change.by > 0 else "lower"
        return f"{verb} {change.who}'s {change.what} by {abs(change.by)}"
    if change.kind == "upgrade":
        return f"take the upgrade off {change.who}"
    return change.what or change.text
