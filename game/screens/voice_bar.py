"""The row at the bottom left of any screen: whether the microphone is live, and who is speaking."""

from game.screens.voice import VoiceChat
from net.messages import NO_SEAT
from systems.view import theme
from systems.view.labels import Labels
from systems.view.speaking_mark import SpeakingMark
from systems.view.stage import Stage

MARGIN, GAP, TEXT_SIZE = 6, 6, 16
BOTTOM, HEIGHT = 2, 24
"""It stays clear of the buttons at the foot of the tallest page."""
HINT_SECONDS = 8.0


class VoiceBar:
    def __init__(self, stage: Stage, voice: VoiceChat) -> None:
        self._labels, self._voice = Labels(stage), voice
        self._shown: tuple[object, ...] = ("", "", [])
        self._hint, self._hint_seconds = "", 0.0
        self._left = 0.0
        self.keeps_hint = False
        """Whether the screen has room for the hint. Elsewhere it goes after a few seconds."""
        self.names_players = True
        """In play they have their marks on the scores, and the row would cover part of the field."""

    def update(self, seconds: float) -> None:
        voice = self._voice
        if (hint := voice.hint) != self._hint:
            self._hint, self._hint_seconds = hint, HINT_SECONDS
        self._hint_seconds -= seconds
        own = "Talking" if voice.sending else "Microphone on" if voice.live else ""
        hint = hint if not own and (self.keeps_hint or self._hint_seconds > 0) else ""
        names = sorted(
            talker.name for talker in voice.talking if self.names_players or talker.seat == NO_SEAT
        )
        if (own, hint, names) != self._shown:
            self._shown, self._left = (own, hint, names), MARGIN
            self._labels.clear()
            if own or hint:
                colour = theme.GOOD if voice.sending else theme.DANGER if own else theme.MUTED
                self._draw_microphone(self._chip(own or hint, colour), colour)
            for name in names:
                middle = self._chip(name, theme.PAPER)
                SpeakingMark(self._labels, 18).put(middle)

    def draw(self) -> None:
        self._labels.draw()

    def _chip(self, text: str, colour: theme.Colour) -> tuple[float, float]:
        """Returns the middle of the room for its picture."""
        left, y = self._left, BOTTOM + HEIGHT / 2
        plate = self._labels.plate(
            left, BOTTOM, 0, HEIGHT, (*theme.INK, 235), HEIGHT, 1.5, (*colour[:3], 170)
        )
        plate.width = self._labels.add(text, left + 30, y, TEXT_SIZE, colour).width + 42
        self._left += plate.width + GAP
        return left + 16, y

    def _draw_microphone(self, middle: tuple[float, float], colour: theme.Colour) -> None:
        (x, y), plate = middle, self._labels.plate
        plate(x - 6.5, y - 5.5, 13, 13, (*theme.INK, 0), 7, 1.6, colour)
        plate(x - 7, y + 1.5, 14, 7, theme.INK, 0)
        plate(x - 3.2, y - 2.5, 6.4, 12, colour, 4)
        plate(x - 0.9, y - 9, 1.8, 4, colour, 0)
        plate(x - 4, y - 9.8, 8, 1.6, colour, 1)
