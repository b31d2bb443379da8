"""A supplement and some roll tables that tests share. Their figures are made up."""

from rules.engine.entries import Entries, RollTableEntry
from rules.loading.uploads import changes_in_book
from rules.pricing.versions import publish_entries
from rules.store import current_catalogue

CLUB = "local-club-extras"
CLUB_EXTRAS = f"""
book: {{key: {CLUB}, name: Club Extras, parent: sb, supplement: true}}
origin: house
items:
  - name: Rust Cannon
    class: one-handed
    text: It flakes.
    weapons: [{{stats: {{Range: 12", S: 5, AP: 4, Type: Assault 1}}}}]
offers:
  - {{armoury: sb.chaos, item: Rust Cannon, points: 9}}
models:
  - name: Scrap Hulk
    points: 40
    profile: {{WS: 3, BS: 2, S: 5, T: 5, W: 2, I: 2, A: 2, Ld: 7}}
    joins: [Iron Warriors]
skills:
  - {{name: Scavenger, category: Strength, text: Finds things.}}
rules:
  - {{name: Rust Never Sleeps, section: special, text: Nor does it rest., joins: [Iron Warriors]}}
limits:
  - {{key: hulks, list: Iron Warriors, name: Scrap Hulks, max: 1, kind: count, code: cap, who: [Scrap Hulk]}}
lists:
  - {{name: Rust Brothers, extends: Chaos Marine Lists, models: [Scrap Hulk]}}
"""


def install(text=CLUB_EXTRAS):
    _, changes = changes_in_book(current_catalogue().entries, "book.yaml", text)
    return publish_entries(changes, "A book arrived.")


def publish_table(purpose, dice, *results, name="", book="sb", **fields):
    """Each result is its low roll, its high roll, its effect and then any other fields."""
    lines = [{"low": low, "high": high, "effect": effect, **dict(*more)} for low, high, effect, *more in results]
    name = name or f"{purpose.capitalize()} Table"
    key = f"{book}.local-{name.lower().replace(' ', '-')}"
    table = RollTableEntry(
        key=key, book=book, name=name, purpose=purpose, dice=dice, results=lines, origin="house", **fields
    )
    return publish_entries(Entries(roll_tables={key: table}), "A table arrived.")
