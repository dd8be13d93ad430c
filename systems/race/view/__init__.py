"""How NetRace looks and sounds."""
