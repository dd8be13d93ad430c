"""NetRace's tracks, sounds and icons."""
