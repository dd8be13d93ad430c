"""The engine's own systems, which stand in every game's lists."""

TESTED = True  # The tests check every write of these systems, so servers need not.
