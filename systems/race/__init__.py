"""NetRace: tracks, cars, weapons and the bots that drive them."""

TESTED = True  # The tests check every write of these systems, so servers need not.
