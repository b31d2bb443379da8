"""`skirmish odds`: the exact odds of Kill Team Shoot actions."""

import argparse
import json

from pydantic import ValidationError

from rosters.formats import json_file
from rules.engine.errors import explain
from rules.engine.odds.attacks import Attack
from rules.engine.odds.shooting import Odds, odds_of
from rules.engine.roster_file import UnreadableError
from rules.text import NotTextError, decode
from skirmish.commands import Subparsers
from skirmish.commands.files import printable, read_file, tolerate_any_text, why_unreadable
from skirmish.installation import SetupError

LARGEST_FILE = 5 * 1024 * 1024
MOST_ENTRIES = 10_000
LONGEST_BAR = 40


def add_parser(subparsers: Subparsers) -> argparse.ArgumentParser:
    parser = subparsers.add_parser("odds", help="work out the exact odds of Kill Team attacks")
    parser.add_argument("file", metavar="FILE", help="a JSON array of attacks, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each attack")
    return parser


def run(args: argparse.Namespace) -> int:
    tolerate_any_text()
    for number, attack in enumerate(_read_attacks(args.file), 1):
        odds = odds_of(attack)
        if args.json:
            print(json.dumps({"damage": odds.damage, "mean": odds.mean, "kill": odds.kill}))
        else:
            print(printable(_as_table(number, attack, odds)))
    return 0


def _read_attacks(name: str) -> list[Attack]:
    """Return every attack in the file, or refuse them all."""
    try:
        data = read_file(name, LARGEST_FILE)
        if len(data) > LARGEST_FILE:
            raise UnreadableError("The file is larger than 5 MB.")
        if not data.strip():
            raise UnreadableError("The file is empty.")
        entries = json_file.parse(decode(data), most_values=LARGEST_FILE)
    except (UnreadableError, OSError) as error:
        raise SetupError(f"{name}: {why_unreadable(error)}") from None
    except NotTextError as error:
        raise SetupError(f"{name}: {error}") from None
    if not isinstance(entries, list) or len(entries) > MOST_ENTRIES:
        raise SetupError(f"{name}: it must hold an array of attacks, {MOST_ENTRIES:,} at most.")
    attacks = []
    for number, entry in enumerate(entries, 1):
        if not isinstance(entry, dict):
            raise SetupError(f'{name}, attack {number}: it must be an object with a "weapon" and a "target".')
        try:
            attacks.append(Attack.model_validate(entry))
        except ValidationError as error:
            raise SetupError(f"{name}, attack {number}: {explain(error)}") from None
    return attacks


def _as_table(number: int, attack: Attack, odds: Odds) -> str:
    weapon, target = attack.weapon, attack.target
    shot = [f"ATK {weapon.attacks}", f"HIT {weapon.hit}+", f"DMG {weapon.damage}/{weapon.critical}", *weapon.rules]
    shot_at = [f"Save {target.save}+", f"Wounds {target.wounds}"]
    if target.cover:
        shot_at.append("in cover")
    if target.obscured:
        shot_at.append("obscured")
    lines = [
        f"{number}. {', '.join(shot)} against {', '.join(shot_at)}",
        f"   Incapacitated: {odds.kill:.1%}. Mean damage: {odds.mean:.2f}.",
    ]
    if odds.not_counted:
        lines.append(f"   Not counted: {', '.join(odds.not_counted)}.")
    lines.append("   Damage   Chance")
    for total, chance in odds.damage.items():
        lines.append(f"   {total:>6}  {chance:>7.2%}  {'#' * round(chance * LONGEST_BAR)}".rstrip())
    return "\n".join(lines) + "\n"
