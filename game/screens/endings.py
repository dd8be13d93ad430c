"""Where a visit leads when it is over: back to the menus, or out to the command line."""

from game.client.session import Ending
from game.errors import Failure
from game.screens.notice import Notice
from game.screens.visit import Done
from game.screens.window import Destination, Window
from net.messages import Reason
from systems.view import sound

READING_SECONDS = 3


def _tell(window: Window, ending: Ending, back: Destination, seconds: float) -> Notice:
    if not ending.normal:
        sound.play("ui/refuse")
    return Notice(
        window, back, "Game closed" if ending.normal else "Disconnected", ending.text, None, seconds
    )


def returning_to(window: Window, back: Destination) -> Done:
    def done(ending: Ending) -> None:
        window.set_scenery(None)
        window.go((lambda: _tell(window, ending, back, float("inf"))) if ending.text else back)

    return done


def quitting(window: Window) -> Done:
    """The window says why, and so does the terminal."""

    def done(ending: Ending) -> None:
        if ending.normal and ending.text:
            print(ending.text)
        window.failure = None if ending.normal else Failure(ending.text)
        if ending.text and ending.reason is not Reason.FINISHED:
            window.go(lambda: _tell(window, ending, window.quit, READING_SECONDS))
        else:
            window.quit()

    return done
