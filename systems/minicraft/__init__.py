"""Minicraft: a lasting world of stacked blocks."""
