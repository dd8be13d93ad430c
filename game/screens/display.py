"""Opens the window, or says what this machine lacks. Importing this needs no screen."""

from typing import TYPE_CHECKING

from game.errors import Failure

if TYPE_CHECKING:
    from game.screens.window import Window


class NoDisplay(Failure):
    """There is no screen, or no OpenGL to draw on it with."""


def open_window(size: tuple[int, int] | None = None, mute: bool = False) -> "Window":
    try:
        import arcade
        from pyglet.gl import ConfigException, ContextException
        from pyglet.gl.lib import MissingFunctionException
    except ImportError as error:
        raise NoDisplay(f"OpenGL is missing ({error}): install your graphics driver, or Mesa") from None

    from game.screens.window import Window

    try:
        arcade.get_screens()
    except Exception as error:  # Each platform has an exception of its own.
        raise NoDisplay("there is no screen to open a window on (a server and bots need none)") from error
    try:
        return Window(size, mute)
    except (
        arcade.application.NoOpenGLException,
        ConfigException,
        ContextException,
        MissingFunctionException,
    ):
        raise NoDisplay(
            "the screen has no OpenGL 3.3: update your graphics driver, or install Mesa"
        ) from None
