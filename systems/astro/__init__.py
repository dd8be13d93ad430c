"""Astro-MultiX: Asteroids between peers."""

TESTED = True  # The tests check every write of these systems, so servers need not.
