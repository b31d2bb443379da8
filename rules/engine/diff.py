"""What changed between two sheets of one roster. It serves the history, the review and the points pool."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.engine.packs import related
from rules.engine.roster import TEAM
from rules.engine.sheet import Card, CardLine, Sheet

ChangeKind = Literal[
    "model", "item", "skill", "power", "injury", "write-in", "raise", "upgrade", "split", "rejoin", "other"
]


@dataclass(frozen=True)
class Change:
    kind: ChangeKind
    text: str
    member: str = ""  # its id in the newer sheet, if it is still there
    key: str = ""  # of the model, item or power; or the skill, injury, write-in or statistic
    by: int = 0  # how many came or went
    points: int = 0  # negative for what went, at the older sheet's price
    was: str = ""  # the id of the older sheet's member that this one is, or was split from
    what: str = ""  # the thing's name; or for "other", the change as an order
    who: str = ""
    reserve: bool = False  # whether the models went to the reserve, or came from it

    def __str__(self) -> str:
        return f"{self.text}, {abs(self.points)}" if self.points else self.text


REORDERED = Change("other", "Order changed")


def changes(old: Sheet, new: Sheet) -> list[Change]:
    """Return the choices that differ between two sheets. A price that has moved is no change."""
    found = list(_roster_changes(old, new))
    found += _line_changes(old.equipment, new.equipment, Change("other", "", TEAM), 1)
    ancestors = ancestry(old, new)
    left = {card.id: card.count for card in old.cards}  # the older models that no newer card accounts for
    kept = {}
    # Those split off take their Pack's models first, so that the Pack itself shows any recruits or losses.
    for card in sorted(new.cards, key=lambda card: card.id in left):
        ancestor = ancestors.get(card.id)
        if ancestor:
            kept[card.id] = min(card.count, left[ancestor.id])
            left[ancestor.id] -= kept[card.id]
    priced = new.game.has_points
    for card in new.cards:
        if kept.get(card.id):
            found += _member_changes(ancestors[card.id], card, kept[card.id])
        recruits = card.count - kept.get(card.id, 0)
        if recruits and card.id in ancestors:
            for returner in _gone_kin(ancestors[card.id], old, new):
                models = min(recruits, left[returner.id])
                if models:
                    found += _rejoining_changes(returner, card, models)
                    left[returner.id] -= models
                    recruits -= models
        if recruits:
            found.append(_model_change(card, recruits, priced, ancestors.get(card.id)))
    for card in old.cards:
        if left[card.id]:
            found.append(_model_change(card, -left[card.id], priced, card))
    return _with_reserves(found, old, new) if old.reserves or new.reserves else found


def _with_reserves(found: list[Change], old: Sheet, new: Sheet) -> list[Change]:
    """Mark the moves to and from the reserve, and add what else changed there.

    A move stays a change of models, so that a pool takes it as a sale or a purchase, and a reviewer sees it as one.
    """
    had = {card.id: card for card in old.reserves}
    has = {card.id: card for card in new.reserves}
    marked = []
    moved = set()
    for change in found:
        source, target = (had, has) if change.by > 0 else (has, had)
        if change.kind == "model" and change.member in source and change.member not in target:
            way = "from" if change.by > 0 else "to"
            marked.append(replace(change, text=f"{change.text} ({way} the reserve)", reserve=True))
            moved.add(change.member)
        else:
            marked.append(change)
    for member_id, card in (had | has).items():
        if member_id in moved:
            continue
        if member_id not in had:
            marked.append(Change("other", f"{card.name} added to the reserve"))
        elif member_id not in has:
            marked.append(Change("other", f"{card.name} removed from the reserve"))
        elif had[member_id].count != card.count or any(_member_changes(had[member_id], card, card.count)):
            marked.append(Change("other", f"{card.name} changed, in reserve"))
    return marked


def pasted_changes(old: str, new: str) -> list[Change]:
    """Return the lines that went and the lines that came, for a roster that is only text."""
    had = _count_lines(old)
    has = _count_lines(new)
    found = []
    for line in had | has:
        by = has[line] - had[line]
        if by:
            found.append(Change("other", _signed(by, line), by=by))
    return found


def _count_lines(text: str) -> Counter[str]:
    return Counter(line.strip() for line in text.splitlines() if line.strip())


def ancestry(old: Sheet, new: Sheet) -> dict[str, Card]:
    """Return, for each member of the newer sheet that is not new, the older card that it is or was split from."""
    before = {card.id: card for card in old.cards}
    parents = {card.id: card.parent for card in new.cards}
    found = {}
    for card in new.cards:
        ancestor = original_member_id(card.id, parents, among=before)
        if ancestor in before and before[ancestor].model == card.model:
            found[card.id] = before[ancestor]
    return found


def original_member_id(member_id: str, parents: Mapping[str, str], among: Container[str]) -> str:
    """Follow a member's splits back, and return the first id that is in `among`, or else the last reached."""
    seen = set()
    while member_id not in among and member_id in parents and member_id not in seen:
        seen.add(member_id)
        member_id = parents[member_id]
    return member_id


def _signed(by: int, what: str) -> str:
    if abs(by) > 1:
        return f"{_sign(by)} {abs(by)} × {what}"
    return f"{_sign(by)} {what}"


def _sign(by: int) -> str:
    return "+" if by > 0 else "−"


def _roster_changes(old: Sheet, new: Sheet) -> Iterator[Change]:
    if old.army_list != new.army_list:
        yield Change("other", f"List changed from {old.list_name} to {new.list_name}")
    if old.name != new.name:
        yield Change("other", f"Renamed from {old.name} to {new.name}")
    if new.pool is None and old.limit != new.limit and None not in (old.limit, new.limit):
        yield Change("other", f"Points limit {old.limit} → {new.limit}", what=f"set the limit to {new.limit}")
    if _shared_ids(old, new) != _shared_ids(new, old):
        yield REORDERED


def _shared_ids(sheet: Sheet, other: Sheet) -> list[str]:
    """Return the ids of the members that both sheets have, in the first's order."""
    other_ids = {card.id for card in other.cards}
    return [card.id for card in sheet.cards if card.id in other_ids]


def _model_change(card: Card, by: int, priced: bool, ancestor: Card | None) -> Change:
    what = f"{card.name} ({card.model_name})" if card.own_name else card.name
    gear = [line.name for line in card.lines if line.chosen]
    gear += [write_in.name for write_in in card.write_ins]
    if gear:
        what += f" with {', '.join(gear)}"
    points = by * card.each if priced else 0
    was = ancestor.id if ancestor else ""
    return Change("model", _signed(by, what), card.id, card.model, by, points, was, what)


def _gone_kin(pack: Card, old: Sheet, new: Sheet) -> list[Card]:
    """Return the older cards that could have rejoined this Pack: those split from it that the newer sheet lacks."""
    return [card for card in old.cards if card.role == "pack" and related(card, pack) and not new.card(card.id)]


def _rejoining_changes(old: Card, new: Card, models: int) -> Iterator[Change]:
    """Yield the rejoining, which is free, and then whatever made the models like their Pack."""
    order = f"put {old.name} back in its Pack"
    yield Change("rejoin", f"{models} rejoined {new.name}", new.id, by=models, was=old.id, what=order, who=new.name)
    for change in _member_changes(old, new, models):
        if change.kind not in ("split", "other"):
            yield change


def _member_changes(old: Card, new: Card, models: int) -> Iterator[Change]:
    def change(kind: ChangeKind, text: str, key: str = "", by: int = 0, points: int = 0) -> Change:
        return Change(kind, text, new.id, key, by, points, old.id, key, new.name)

    if old.id != new.id:
        yield change("split", f"{models} split off {old.name}", by=models)
    if old.own_name != new.own_name and (old.id == new.id or new.own_name):
        yield change("other", f"{old.name} renamed {new.name}")
    if new.role == "upgraded" and old.role != "upgraded":
        yield change("upgrade", f"{new.name} Upgraded", by=1)
    elif old.role == "upgraded" and new.role != "upgraded":
        yield change("upgrade", f"{new.name} no longer Upgraded", by=-1)
    yield from _line_changes(old.lines, new.lines, change("other", ""), models)
    for name, points, by in _write_in_differences(old, new):
        yield change("write-in", _signed(by, f"{name} (write-in) on {new.name}"), name, by, by * points * models)
    for stat in new.raises | old.raises:
        by = new.raises.get(stat, 0) - old.raises.get(stat, 0)
        if by:
            yield change("raise", f"{_sign(by)}{abs(by)} {stat} on {new.name}", stat, by)
    if old.level != new.level:
        text = f"{new.name} from level {old.level} to {new.level}"
        yield replace(change("other", text), what=f"make {new.name} level {new.level}")
    if old.command != new.command:
        post = new.command.name if new.command else "an ordinary member"
        yield replace(change("other", f"{new.name} made {post}"), what=f"make {new.name} {post}")
    if old.notes != new.notes:
        yield change("other", f"Notes on {new.name} changed")


def _line_changes(old: Sequence[CardLine], new: Sequence[CardLine], base: Change, models: int) -> Iterator[Change]:
    """Yield a copy of `base` for each item, skill, power or injury that came or went."""
    had = _chosen_lines(old)
    has = _chosen_lines(new)
    for choice, lines in (had | has).items():
        by = len(has.get(choice, ())) - len(had.get(choice, ()))
        if not by:
            continue
        line = lines[0]
        priced_line = has[choice][0] if by > 0 else had[choice][0]
        points = by * (priced_line.points or 0) * models
        detail = line.detail if line.kind == "item" else line.kind
        what = f"{line.name} ({detail})" if detail else line.name
        text = _signed(by, f"{what} on {base.who}" if base.who else what)
        yield replace(base, kind=line.kind, text=text, key=line.key, by=by, points=points, what=what)


def _chosen_lines(lines: Sequence[CardLine]) -> dict[tuple[str, str, str], list[CardLine]]:
    """Group the lines that the player chose by kind, key, and what an item is on or an injury lowers."""
    found: dict[tuple[str, str, str], list[CardLine]] = {}
    for line in lines:
        if line.chosen:
            on = {"item": line.on, "injury": line.detail}.get(line.kind, "")
            found.setdefault((line.kind, line.key, on), []).append(line)
    return found


def _write_in_differences(old: Card, new: Card) -> Iterator[tuple[str, int, int]]:
    """Yield the name and price of each write-in that came or went, and how many did."""
    had = _count_write_ins(old)
    has = _count_write_ins(new)
    for write_in in has | had:
        by = has[write_in] - had[write_in]
        if by:
            name, points, _text, _profile = write_in
            yield name, points, by


def _count_write_ins(card: Card) -> Counter[tuple[str, int, str, str]]:
    return Counter((one.name, one.points, one.text, str(one.profile)) for one in card.write_ins)


# Released names, kept for programs that use them.
forebear = original_member_id
