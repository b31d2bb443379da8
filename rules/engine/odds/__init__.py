"""Exact odds of an attack. Every outcome is counted, and none is sampled."""
