"""`rush`: three minutes on one tile, in which TNT knocks gold out of rivals."""
