"""What the window shows: one module a screen."""

import os

# Importing arcade makes pyglet open a sound device of its own, whose loss can crash the program.
os.environ.setdefault("ARCADE_SOUND_BACKENDS", "silent")
# Otherwise pyglet asks the driver for errors after each of a frame's hundreds of calls. Tests leave that on.
os.environ.setdefault("PYGLET_DEBUG_GL", "0")
