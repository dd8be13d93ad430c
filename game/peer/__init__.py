"""Plays a game with no server: every peer runs the systems for what it owns."""
