"""Recorded rounds: the file format, the recorders and the player."""
