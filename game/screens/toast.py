"""A message that shows over any screen for a few seconds."""

from systems.view import sound, theme
from systems.view.labels import Labels
from systems.view.marks import text_width, wrapped
from systems.view.stage import Stage
from systems.view.theme import Colour

TEXT_SIZE = 19
LINE_HEIGHT = 26
WIDEST = 1000
MOST_LINES = 4
SHORTEST_SECONDS = 3.0
SECONDS_A_LETTER = 0.05
FADE_SECONDS = 0.3


class Toast:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._labels = Labels(stage)
        self._seconds_left = 0.0

    @property
    def showing(self) -> bool:
        return self._seconds_left > 0

    def tell(self, text: str, colour: Colour = theme.GOOD) -> None:
        lines = wrapped(text, TEXT_SIZE, theme.PLAIN, WIDEST)[:MOST_LINES]
        width = max(text_width(line, TEXT_SIZE, theme.PLAIN) for line in lines) + 48
        height, middle = len(lines) * LINE_HEIGHT + 20, self._stage.width / 2
        top = self._stage.height - 12
        self._labels.clear()
        self._labels.plate(middle - width / 2, top - height, width, height, theme.INK, 12, 2, colour)
        for index, line in enumerate(lines):
            y = top - 23 - index * LINE_HEIGHT
            self._labels.add(line, middle, y, TEXT_SIZE, face=theme.PLAIN, align="center")
        self._seconds_left = SHORTEST_SECONDS + SECONDS_A_LETTER * len(text)

    def complain(self, text: str) -> None:
        sound.play("ui/refuse")
        self.tell(sentence(text), theme.DANGER)

    def update(self, seconds: float, drop: float = 0) -> None:
        """It stands `drop` pixels lower, to leave a bar of buttons free."""
        self._seconds_left -= seconds
        self._labels.lift(-drop)
        self._labels.fade(min(max(self._seconds_left / FADE_SECONDS, 0.0), 1.0))

    def draw(self) -> None:
        self._labels.draw()


def sentence(text: str) -> str:
    """A command line's message as a window shows it."""
    first = text.split(" ", 1)[0]
    return text[:1].upper() + text[1:] if first.isalpha() else text
