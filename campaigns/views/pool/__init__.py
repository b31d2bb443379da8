"""A warband that has fought, and its points pool."""
