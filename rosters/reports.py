"""A verdict, for a script or for a person at a terminal."""

from typing import Any

from rosters.formats.placing import Reading
from rules.engine.sheet import Card, Game, Sheet, Weapon
from rules.engine.wording import counted


def as_data(sheet: Sheet) -> dict[str, Any]:
    """Return the verdict for JSON. This is a public format: fields may be added, but these keep their meaning."""
    positions = {}
    members = []
    write_ins = []
    for position, card in enumerate(sheet.cards):
        positions[card.id] = position
        points = card.count / 2 if card.half else card.points
        weapons = [_weapon_data(weapon, sheet.game) for weapon in card.weapons]
        members.append({"name": card.name, "points": points, "profile": card.profile, "weapons": weapons})
        write_ins += [{"member": position, "name": each.name, "points": each.points} for each in card.write_ins]
    problems = []
    for problem in sheet.problems:
        position_at_fault = positions.get(problem.member or "")
        problems.append({"code": problem.code, "member": position_at_fault, "message": problem.message})
    return {
        "legal": sheet.legal,
        "points": sheet.points,
        "models": sheet.models,
        "problems": problems,
        "members": members,
        "write_ins": write_ins,
        "reminders": [
            {"member": positions.get(each.member or ""), "message": each.message} for each in sheet.reminders
        ],
    }


def remarks(reading: Reading, sheet: Sheet) -> list[str]:
    """Return what was left out in reading a file, and its stated total if that differs from ours."""
    if reading.stated_total in (None, sheet.points):
        return list(reading.remarks)
    return [*reading.remarks, f"Our total is {sheet.points}; the file says {reading.stated_total}."]


def _weapon_data(weapon: Weapon, game: Game) -> dict[str, Any]:
    figures = [int(figure) if figure.isdecimal() else figure for figure in weapon.stats]
    return {
        "name": weapon.item or weapon.name,
        "mode": weapon.mode,
        "class": weapon.item_class,
        "stats": dict(zip(game.weapon_stats, figures, strict=False)),
        "rules": [rule.name for rule in weapon.rules],
    }


def as_text(sheet: Sheet) -> str:
    """Return the verdict as lines for a terminal."""
    verdict = "legal" if sheet.legal else f"illegal, {counted(len(sheet.problems), 'problem')}"
    lines = [verdict, f"  {sheet.name} ({sheet.list_name}): {sheet.total}, {counted(sheet.models, sheet.game.model)}"]
    lines += [f"  {card.cost:>5}  {_describe(card)}" for card in sheet.cards]
    lines += [f"  Problem ({problem.code}): {problem.message}" for problem in sheet.problems]
    lines += [f"  Reminder: {reminder.message}" for reminder in sheet.reminders]
    for card in sheet.cards:
        lines += [f"  Write-in, not checked: {write_in.name} on {card.name}" for write_in in card.write_ins]
    return "\n".join(lines)


def _describe(card: Card) -> str:
    text = f"{card.count} x {card.name}" if card.count > 1 else card.name
    if card.own_name:
        text += f" ({card.model_name})"
    bought = ", ".join(line.name for line in card.bought)
    if bought:
        text += f": {bought}"
    return text
