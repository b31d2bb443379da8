"""Submitting rosters, and reviewing them."""
