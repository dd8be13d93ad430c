"""One line of text being edited."""

import re
import unicodedata

from arcade import key

WORD = re.compile(r"\w+")
LINE_BREAKING = ("Cc", "Cs", "Zl", "Zp")
ERASERS = {key.MOTION_BACKSPACE: key.MOTION_LEFT, key.MOTION_DELETE: key.MOTION_RIGHT}


class Draft:
    """The selection runs from `anchor` to `caret`."""

    def __init__(self, text: str, longest: int) -> None:
        self.longest = longest
        self.text = ""
        self.anchor = self.caret = 0
        self.type(text)

    @property
    def span(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    @property
    def selected(self) -> str:
        return self.text[slice(*self.span)]

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def place(self, caret: int, select: bool = False) -> None:
        self.caret = min(max(caret, 0), len(self.text))
        if not select:
            self.anchor = self.caret

    def type(self, text: str) -> None:
        """Replaces the selection with as much of `text` as fits on the line."""
        start, end = self.span
        room = self.longest - len(self.text) + end - start
        kept = "".join(" " if unicodedata.category(each) in LINE_BREAKING else each for each in text[:room])
        self.text = self.text[:start] + kept + self.text[end:]
        self.place(start + len(kept))

    def move(self, motion: int, select: bool = False) -> bool:
        """Follows one of pyglet's text motions, and returns whether it knows that one."""
        if motion in ERASERS:
            if not self.selected:
                self.move(ERASERS[motion], select=True)
            self.type("")
            return True
        words = [word.start() for word in WORD.finditer(self.text)]
        collapse = self.selected and not select
        targets = {
            key.MOTION_LEFT: self.span[0] if collapse else self.caret - 1,
            key.MOTION_RIGHT: self.span[1] if collapse else self.caret + 1,
            key.MOTION_PREVIOUS_WORD: max((at for at in words if at < self.caret), default=0),
            key.MOTION_NEXT_WORD: min((at for at in words if at > self.caret), default=len(self.text)),
            key.MOTION_BEGINNING_OF_LINE: 0,
            key.MOTION_BEGINNING_OF_FILE: 0,
            key.MOTION_END_OF_LINE: len(self.text),
            key.MOTION_END_OF_FILE: len(self.text),
        }
        if motion in targets:
            self.place(targets[motion], select)
        return motion in targets
