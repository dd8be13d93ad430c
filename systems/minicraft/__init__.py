"""Minicraft: a lasting world of stacked blocks."""

TESTED = True  # The tests check every write of these systems, so servers need not.
