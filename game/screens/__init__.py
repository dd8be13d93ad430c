"""What the window shows: one module a screen."""

import os

# Importing arcade makes pyglet open a sound device of its own, whose loss can crash the program.
os.environ.setdefault("ARCADE_SOUND_BACKENDS", "silent")
