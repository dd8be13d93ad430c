"""How Astro-MultiX looks, sounds and is flown."""
