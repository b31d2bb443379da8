"""The pages of a league: its rounds, its season and its public page."""
