"""Measurements of the product. `python -m benchmarks` runs them all."""

import game.screens  # noqa: F401  It sets pyglet's options as players have them, before arcade is imported.

TESTED = True  # Its systems stand for shipped ones, which servers do not audit.
