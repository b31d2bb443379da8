"""Leagues and tournaments: rounds, results and the table. Pairing and ranking are pure functions of the results."""
