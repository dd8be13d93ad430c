"""Astro-MultiX: Asteroids between peers."""
