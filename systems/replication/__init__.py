"""The engine's own systems, which stand in every game's lists."""
