"""Whole books at one moment: storing them, comparing two, and going back to one."""
