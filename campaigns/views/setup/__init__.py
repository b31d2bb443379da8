"""Creating a campaign, its settings and house rules, and who plays in it."""
