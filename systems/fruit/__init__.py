"""Fruit Ninjas: everyone slices the same fruit."""

TESTED = True  # The tests check every write of these systems, so servers need not.
