"""What pyglet leaves different on Windows, macOS and X, made the same."""

import sys

if sys.platform == "win32":
    from game.screens.desktops.windows import WindowsWindow as DesktopWindow
elif sys.platform == "darwin":
    from game.screens.desktops.macos import MacWindow as DesktopWindow
else:
    from game.screens.desktops.x11 import XWindow as DesktopWindow

__all__ = ["DesktopWindow"]
