"""Astro-MultiX's ships, sky and sounds."""
