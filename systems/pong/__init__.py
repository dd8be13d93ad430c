"""PongOut: two-player Pong meets Breakout."""

TESTED = True  # The tests check every write of these systems, so servers need not.
