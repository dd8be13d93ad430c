"""NetRace: tracks, cars, weapons and the bots that drive them."""
