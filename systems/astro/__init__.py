"""Astro-MultiX: Asteroids, by one set of systems on a server and between peers."""

TESTED = True  # The tests check every write of these systems, so servers need not.
