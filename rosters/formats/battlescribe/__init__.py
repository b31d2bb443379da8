"""Rosters from BattleScribe and New Recruit: each form is parsed to one tree, which is then placed."""

from rosters.formats.battlescribe.forms import from_json, from_xml
from rosters.formats.battlescribe.members import foreign_roster
from rosters.formats.battlescribe.teams import reads_text
from rosters.formats.battlescribe.text import from_text

__all__ = ["foreign_roster", "from_json", "from_text", "from_xml", "reads_text"]
