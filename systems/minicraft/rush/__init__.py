"""`rush`: three minutes on one tile, in which TNT knocks gold out of rivals."""

TESTED = True  # The tests check every write of these systems, so servers need not.
