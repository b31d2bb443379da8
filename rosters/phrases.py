"""Changes in plain words: as the order on a fix's button, and as the past in a history."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rules.engine.diff import Change
from rules.engine.sheet import Sheet
from rules.engine.wording import counted, listed

HELD = ("item", "skill", "power", "injury", "write-in")


def as_order(changes: Sequence[Change], before: Sheet, after: Sheet) -> str:
    """Such as "Remove one Raptor, −29 points"."""
    orders = list(_model_orders([change for change in changes if change.kind == "model"], before))
    for member in dict.fromkeys(change.member for change in changes if change.kind in HELD):
        held = [change for change in changes if change.kind in HELD and change.member == member]
        card = after.card(member)
        orders.append(_held_order(held, _times(card.count, card.name) if card else ""))
    orders += [_other_order(change) for change in changes if change.kind not in ("model", *HELD)]
    label = ", then ".join(orders) if any(" and " in order for order in orders) else listed(orders)
    return label[:1].upper() + label[1:] + _moved(after.points - before.points, after)


def as_past(change: Change, sheet: Sheet) -> str:
    """Such as "Added Power Fist to Vorx, +15 points"."""
    many, came = abs(change.by), change.by > 0
    if change.kind == "model":
        text = f"{'Added' if came else 'Removed'} {_some({change.what: many})}"
    elif change.kind in HELD:
        what = _times(many, change.what) + " (write-in)" * (change.kind == "write-in")
        text = f"{'Added' if came else 'Removed'} {what}" + f" {'to' if came else 'from'} {change.who}" * bool(
            change.who
        )
    elif change.kind == "raise":
        text = f"{'Raised' if came else 'Lowered'} {change.who}'s {change.what} by {many}"
    else:
        text = change.text
    return text + _moved(change.points, sheet) * (sheet.game.has_points)


def _moved(by: int, sheet: Sheet) -> str:
    return f", {'+' if by > 0 else '−'}{counted(abs(by), sheet.game.total.removesuffix('s'))}" * bool(by)


def _times(many: int, what: str) -> str:
    return f"{many} × " * (many > 1) + what


def _some(models: dict[str, int]) -> str:
    return listed(_times(many, what) if many > 1 else f"one {what}" for what, many in models.items())


def _came_and_went(changes: Iterable[Change]) -> tuple[Counter[str], Counter[str]]:
    came, went = Counter[str](), Counter[str]()
    for change in changes:
        (came if change.by > 0 else went)[change.what] += abs(change.by)
    return came, went


def _model_orders(changes: Sequence[Change], before: Sheet) -> Iterator[str]:
    came, went = _came_and_went(changes)
    for what, many in (came & went).items():
        arrival = next(change for change in changes if change.what == what and change.by > 0)
        packs = sum(card.model == arrival.key and card.role == "pack" for card in before.cards)
        where = "a new" if not arrival.was else "the other" if packs == 2 else "another"
        yield f"move {_some({what: many})} to {where} Pack"
    added, removed = _some(came - went), _some(went - came)
    if added and removed:
        yield f"swap {removed} for {added}"
    elif added or removed:
        yield f"add {added}" if added else f"remove {removed}"


def _held_order(changes: Sequence[Change], who: str) -> str:
    given, dropped = (listed(_times(many, what) for what, many in side.items()) for side in _came_and_went(changes))
    if given and dropped:
        return f"swap {dropped} for {given}" + f" on {who}" * bool(who)
    if dropped:
        return f"drop {dropped}" + f" from {who}" * bool(who)
    if all(change.kind == "injury" for change in changes):
        return f"record {given} for {who}"
    return f"give {given} to {who}" if who else f"take {given}"


def _other_order(change: Change) -> str:
    if change.kind == "raise":
        return f"{'raise' if change.by > 0 else 'lower'} {change.who}'s {change.what} by {abs(change.by)}"
    if change.kind == "upgrade":
        return f"take the upgrade off {change.who}"
    return change.what or change.text
