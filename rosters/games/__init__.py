"""A game between two players, each of whom marks their own side."""
