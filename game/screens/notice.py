"""A message with the way on from it, and where a visit leads when it is over."""

import math

from game.client.session import Ending
from game.errors import Failure
from game.screens.page import Page
from game.screens.toast import sentence
from game.screens.visit import Done
from game.screens.window import Destination, Window
from net.messages import Reason
from systems.view import sound

WIDTH, HEIGHT = 720, 290
READING_SECONDS = 3


class Notice(Page):
    """Leads `back` by itself after `seconds`, so that a window nobody attends does not stay open."""

    def __init__(
        self,
        window: Window,
        back: Destination,
        title: str,
        text: str,
        offer: tuple[str, Destination] | None = None,
        seconds: float = math.inf,
    ) -> None:
        super().__init__(window, back, title, WIDTH, HEIGHT)
        self.panel.paragraph(sentence(text))
        if offer:
            self.panel.button(offer[0], lambda: window.go(offer[1]), primary=True)
        self._close = self.panel.back_button(self.escape)
        self._seconds_left = seconds

    def on_update(self, delta_time: float) -> None:
        self._seconds_left -= delta_time
        if self._seconds_left <= 0:
            self.window.go(self.back)
        elif self._seconds_left < math.inf:
            self._close.text = f"Close ({math.ceil(self._seconds_left)})"


def _tell(window: Window, ending: Ending, back: Destination, seconds: float) -> Notice:
    if not ending.normal:
        sound.play("ui/refuse")
    return Notice(
        window, back, "Game closed" if ending.normal else "Disconnected", ending.text, None, seconds
    )


def returning_to(window: Window, back: Destination) -> Done:
    def done(ending: Ending) -> None:
        window.set_scenery(None)
        window.go((lambda: _tell(window, ending, back, math.inf)) if ending.text else back)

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
