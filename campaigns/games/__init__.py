"""Playing a campaign's battle as a shared game."""
