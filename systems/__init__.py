"""Behaviour: the engine's systems, then one folder a game."""
