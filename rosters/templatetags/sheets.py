"""What the templates need to show a sheet."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.timesince import timesince

from rosters import links, team_gear
from rosters.edits import taking_off
from rules.engine.army import ArmyList
from rules.engine.entries import RuleTextEntry
from rules.engine.odds.weapons import method_for
from rules.engine.sheet import Card, CardLine, Game, Problem, Statistic, Weapon
from rules.engine.wording import counted
from rules.store import current_catalogue

register = template.Library()
register.filter(links.qr_code)
register.filter(team_gear.team_gear)
register.filter(team_gear.without_team_gear)

ORIGIN_MARKS = {"codex": "†", "house": "‡"}
SOURCE_WORDS = {"kit": "Standard kit", "granted": "Granted for free"}
ORIGIN_WORDS = {
    "book": "from the source book",
    "codex": "not in our copy of the book: taken from the published game",
    "house": "found in no book: a house figure",
}


@register.filter
@cache
def origin_mark(origin: str | None) -> str:
    if origin not in ORIGIN_MARKS:
        return ""
    return format_html('<sup class="origin" title="{} figure">{}</sup>', origin, ORIGIN_MARKS[origin])


@register.filter
def origin_words(origin: str | None) -> str:
    return ORIGIN_WORDS.get(origin or "", "")


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>', name)


@register.filter
def state_words(state: str) -> str:
    return state.replace("not-offered", "not on offer").replace("mended", "repaired")


@register.filter
def provenance(line: CardLine) -> str:
    """Return sentences that say what a line is, and where it and its price come from."""
    facts = [line.group]
    if line.kind == "power":
        facts.append(line.detail)
    facts.append(SOURCE_WORDS.get(line.source, ""))
    if line.points is not None:
        facts.append(f"Its price is {origin_words(line.origin)}")
    return " ".join(f"{fact}." for fact in facts if fact)


@register.filter
def statline(weapon: Weapon, game: Game) -> str:
    """Return a weapon's statistics and rules on one line, after its mode if its name has one in brackets."""
    parts = []
    for name, value in zip(game.weapon_stats, weapon.stats, strict=False):
        if value == "Melee":
            parts.append(value)
        elif value != "-":
            parts.append(f"{name} {value}")
    parts += [rule.name for rule in weapon.rules]
    text = " · ".join(parts)
    mode = weapon.name.partition("(")[2].rstrip(")")
    return f"{mode.capitalize()}: {text}" if mode else text


@register.filter
def subtitle(card: Card, game: Game) -> str:
    parts = [card.model_name] if card.own_name else []
    if game.has_points and card.role == "pack" and card.figures:
        parts.append("Pack")
        if card.count > 1:
            parts.append(f"{card.each} each")
        if card.spared:
            parts.append("kept past its cap after losses")
    if game.total == "levels" and card.spent < card.level:
        parts.append(f"{counted(card.level - card.spent, 'point')} left to spend")
    return " · ".join(parts)


@register.filter
def gist(card: Card) -> str:
    """Return a collapsed card's one line of gear. Weapons and choices come first, since they tell members apart."""
    lines = [line for line in card.lines if line.kind == "item" and not line.state]
    lines.sort(key=lambda line: (not line.weapons, not line.chosen))
    gear_names = [line.name for line in lines]
    gear_names += [write_in.name for write_in in card.write_ins]
    gear = ", ".join(dict.fromkeys(gear_names))
    raised = ", ".join(f"{stat} +{by}" for stat, by in card.raises.items() if by)
    parts = [card.model_name] if card.own_name else []
    if gear or raised:
        parts.append(gear or raised)
    return " · ".join(parts)


@register.filter
def chips(card: Card, game: Game) -> list[CardLine]:
    """Return the lines to show as chips. A weapon with no price needs none, as the weapon table shows it."""
    if game.has_points:
        return list(card.lines)
    return [line for line in card.lines if line.state or line.source == "granted" or not line.weapons]


@register.filter
def note_on(notes: dict[str, str], rule: RuleTextEntry) -> str:
    return notes.get(rule.key, "")


@register.filter
def popover_owner(parts: Iterable[Statistic | Weapon], member: str) -> str:
    """Return the member's id if any part has a popover. Released, and kept for programs that use it."""
    for part in parts:
        popover = part.why if isinstance(part, Statistic) else part.rules
        if popover:
            return member
    return ""


@register.filter
def ranged_first(weapons: Iterable[Weapon]) -> list[Weapon]:
    return sorted(weapons, key=lambda weapon: weapon.is_melee)


@register.filter
def has_odds(game: Game) -> bool:
    return method_for(game.weapon_stats) is not None


@register.filter
def weapon_columns(odds: str, game: Game) -> int:
    """Return how many columns a table of weapons has: the name, the figures, and any link to the odds."""
    return 1 + len(game.weapon_stats) + bool(odds and has_odds(game))


@register.filter
def removal(line: CardLine, member: str) -> str:
    """Return the button value that takes this line off the member."""
    return taking_off(line, member).encoded


@register.filter
def refill(typed: Any, op: str) -> dict[str, str]:
    """Return what was typed into a refused form, if that form was for this `op`."""
    return typed if typed and typed.get("op") == op else {}


@register.filter
def profile_field(typed: dict[str, str], stat: str) -> str:
    return typed.get(f"profile.{stat}", "")


@register.filter
def headline(problems: Iterable[Problem]) -> str:
    """Return the one problem that the bar spells out. Points come last, since the total beside it shows them."""
    return min(problems, key=lambda problem: problem.code == "points").message


@register.filter
def ago(moment: datetime) -> str:
    return "just now" if timezone.now() - moment < timedelta(minutes=1) else f"{timesince(moment, depth=1)} ago"


@register.filter
def names(entries: Iterable[Any]) -> str:
    return ", ".join(entry.name for entry in entries)


@register.filter
def in_the_reference(army: ArmyList) -> bool:
    """Tell whether the list has a page today, whichever version it is from."""
    return current_catalogue().on_offer(army.key) is not None
