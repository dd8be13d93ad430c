"""A match of three walls, with power-ups and bricks that explode."""

TESTED = True  # The tests check every write of these systems, so servers need not.
