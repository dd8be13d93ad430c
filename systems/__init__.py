"""Behaviour: the engine, its own systems, the shared views, and one folder a game."""
