"""Input that arrives in pieces, put together."""

import math


class Wheel:
    """A touchpad scrolls by small parts of a step."""

    def __init__(self) -> None:
        self._rest = 0.0

    def turn(self, steps: float) -> int:
        """The whole steps that this completes. A change of direction starts afresh."""
        turned = steps + (self._rest if steps * self._rest >= 0 else 0.0)
        whole = math.trunc(round(turned, 6))
        self._rest = turned - whole
        return whole


class Surrogates:
    """Windows sends a character beyond U+FFFF, such as an emoji, as two halves."""

    def __init__(self) -> None:
        self._first = ""

    def join(self, text: str) -> str:
        """The text that this completes. A half without its other is dropped."""
        first, self._first = self._first, text if "\ud800" <= text <= "\udbff" else ""
        return (first + text).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")
