"""What systems, games and worlds are, and what follows from a game's lists. It names no game."""
