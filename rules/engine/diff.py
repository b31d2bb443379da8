"""What changed between two sheets of one roster. It serves the history, the review and the points pool."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.engine.roster import TEAM
from rules.engine.sheet import Card, CardLine, Sheet

ChangeKind = Literal["model", "item", "skill", "power", "injury", "write-in", "raise", "upgrade", "split", "other"]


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

    def __str__(self) -> str:
        return f"{self.text}, {abs(self.points)}" if self.points else self.text


def changes(old: Sheet, new: Sheet) -> list[Change]:
    """Choices only: a price that has moved is no change."""
    found = list(_roster_changes(old, new))
    found += _line_changes(old.equipment, new.equipment, Change("other", "", TEAM), 1)
    heirs = ancestry(old, new)
    left = {card.id: card.count for card in old.cards}
    kept = {}
    # Those split off take their Pack's models first, so that the Pack itself shows any recruits or losses.
    for card in sorted(new.cards, key=lambda card: card.id in left):
        if ancestor := heirs.get(card.id):
            kept[card.id] = min(card.count, left[ancestor.id])
            left[ancestor.id] -= kept[card.id]
    priced = new.game.has_points
    for card in new.cards:
        if kept.get(card.id):
            found += _member_changes(heirs[card.id], card, kept[card.id])
        if recruits := card.count - kept.get(card.id, 0):
            found.append(_models(card, recruits, priced, heirs.get(card.id)))
    return found + [_models(card, -left[card.id], priced, card) for card in old.cards if left[card.id]]


def pasted_changes(old: str, new: str) -> list[Change]:
    """For a roster that is only text: the lines that went, and the lines that came."""
    had, has = (Counter(filter(None, map(str.strip, text.splitlines()))) for text in (old, new))
    moved = {line: has[line] - had[line] for line in had | has}
    return [Change("other", _signed(by, line), by=by) for line, by in moved.items() if by]


def ancestry(old: Sheet, new: Sheet) -> dict[str, Card]:
    """For each member of the newer sheet that is not new, the older card that it is, or was split from."""
    before = {card.id: card for card in old.cards}
    parents = {card.id: card.parent for card in new.cards}
    found = {}
    for card in new.cards:
        ancestor = original_member_id(card.id, parents, among=before)
        if ancestor in before and before[ancestor].model == card.model:
            found[card.id] = before[ancestor]
    return found


def original_member_id(member_id: str, parents: Mapping[str, str], among: Container[str]) -> str:
    """Follows splits back until it reaches one of `among`, or can go no further."""
    seen = set()
    while member_id not in among and member_id in parents and member_id not in seen:
        seen.add(member_id)
        member_id = parents[member_id]
    return member_id


def _signed(by: int, what: str) -> str:
    return f"{'+' if by > 0 else '−'} {f'{abs(by)} × ' * (abs(by) > 1)}{what}"


def _roster_changes(old: Sheet, new: Sheet) -> Iterator[Change]:
    if old.army_list != new.army_list:
        yield Change("other", f"List changed from {old.list_name} to {new.list_name}")
    if old.name != new.name:
        yield Change("other", f"Renamed from {old.name} to {new.name}")
    if new.pool is None and old.limit != new.limit and None not in (old.limit, new.limit):
        yield Change("other", f"Points limit {old.limit} → {new.limit}", what=f"set the limit to {new.limit}")
    old_ids, new_ids = ([card.id for card in sheet.cards] for sheet in (old, new))
    if [id_ for id_ in old_ids if id_ in new_ids] != [id_ for id_ in new_ids if id_ in old_ids]:
        yield Change("other", "Order changed")


def _models(card: Card, by: int, priced: bool, ancestor: Card | None) -> Change:
    what = f"{card.name} ({card.model_name})" if card.own_name else card.name
    gear = ", ".join([*(line.name for line in card.lines if line.chosen), *(w.name for w in card.write_ins)])
    what += f" with {gear}" * bool(gear)
    was = ancestor.id if ancestor else ""
    return Change("model", _signed(by, what), card.id, card.model, by, by * card.each * priced, was, what)


def _member_changes(old: Card, new: Card, models: int) -> Iterator[Change]:
    def change(kind: ChangeKind, text: str, key: str = "", by: int = 0, points: int = 0) -> Change:
        return Change(kind, text, new.id, key, by, points, old.id, key, new.name)

    if old.id != new.id:
        yield change("split", f"{models} split off {old.name}", by=models)
    if old.own_name != new.own_name and (old.id == new.id or new.own_name):
        yield change("other", f"{old.name} renamed {new.name}")
    if by := (new.role == "upgraded") - (old.role == "upgraded"):
        yield change("upgrade", f"{new.name} {'Upgraded' if by > 0 else 'no longer Upgraded'}", by=by)
    yield from _line_changes(old.lines, new.lines, change("other", ""), models)
    had, has = (Counter((w.name, w.points, w.text, str(w.profile)) for w in card.write_ins) for card in (old, new))
    for write_in in has | had:
        if by := has[write_in] - had[write_in]:
            name, points = write_in[:2]
            yield change("write-in", _signed(by, f"{name} (write-in) on {new.name}"), name, by, by * points * models)
    for stat in new.raises | old.raises:
        if by := new.raises.get(stat, 0) - old.raises.get(stat, 0):
            yield change("raise", f"{'+' if by > 0 else '−'}{abs(by)} {stat} on {new.name}", stat, by)
    if old.level != new.level:
        text = f"{new.name} from level {old.level} to {new.level}"
        yield replace(change("other", text), what=f"make {new.name} level {new.level}")
    if old.command != new.command:
        post = new.command.name if new.command else "an ordinary member"
        yield replace(change("other", f"{new.name} made {post}"), what=f"make {new.name} {post}")
    if old.notes != new.notes:
        yield change("other", f"Notes on {new.name} changed")


def _line_changes(old: Sequence[CardLine], new: Sequence[CardLine], of: Change, models: int) -> Iterator[Change]:
    def chosen(lines: Sequence[CardLine]) -> dict[tuple[str, str, str], list[CardLine]]:
        found: dict[tuple[str, str, str], list[CardLine]] = {}
        for line in filter(lambda line: line.chosen, lines):
            found.setdefault((line.kind, line.key, line.on if line.kind == "item" else ""), []).append(line)
        return found

    had, has = chosen(old), chosen(new)
    for choice, (line, *_) in (had | has).items():
        if by := len(has.get(choice, ())) - len(had.get(choice, ())):
            price = (has if by > 0 else had)[choice][0].points or 0
            detail = line.detail if line.kind == "item" else line.kind
            what = line.name + f" ({detail})" * bool(detail)
            text = _signed(by, what + f" on {of.who}" * bool(of.who))
            yield replace(of, kind=line.kind, text=text, key=line.key, by=by, points=by * price * models, what=what)


# Released names, kept for programs that use them.
forebear = original_member_id
