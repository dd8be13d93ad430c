"""A message with the way on from it, and where a visit leads when it is over."""

import math

from game.client.session import Ending
from game.errors import Failure
from game.screens.page import MARGIN, NOTE_SIZE, Page
from game.screens.toast import sentence
from game.screens.visit import Done
from game.screens.window import Destination, Window
from net.messages import Reason
from systems.view import sound, theme
from systems.view.marks import wrapped

WIDTH, HEIGHT = 720, 290
USUAL_LINES, MOST_LINES, LINE_HEIGHT = 3, 12, 30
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
        needed = len(wrapped(sentence(text), NOTE_SIZE, theme.PLAIN, WIDTH - 2 * MARGIN))
        lines = min(max(needed, USUAL_LINES), MOST_LINES)
        super().__init__(window, back, title, WIDTH, HEIGHT + (lines - USUAL_LINES) * LINE_HEIGHT)
        self.panel.lines(lines, theme.PAPER)(sentence(text))
        if offer:
            self.panel.button(offer[0], lambda: window.go(offer[1]), primary=True)
        self._close = self.panel.back_button(self.escape)
        self.seconds_left = seconds

    def on_update(self, delta_time: float) -> None:
        self.seconds_left -= delta_time
        if self.seconds_left <= 0:
            self.window.go(self.back)
        elif self.seconds_left < math.inf:
            self._close.text = f"Close ({math.ceil(self.seconds_left)})"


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
