"""Prices and profiles as CSV and XLSX files, out and back in."""

from rules.pricing.spreadsheets.grids import LARGEST_FILE, SpreadsheetError
from rules.pricing.spreadsheets.reader import read, read_with_history
from rules.pricing.spreadsheets.writer import CONTENT_TYPES, PROFILE_LINES, export, export_profiles

__all__ = [
    "CONTENT_TYPES", "LARGEST_FILE", "PROFILE_LINES", "SpreadsheetError", "export", "export_profiles", "read",
    "read_with_history",
]  # fmt: skip
