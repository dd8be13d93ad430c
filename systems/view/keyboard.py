"""The player's keyboard layout.

A key that types something is known by its place, which is named after what a US keyboard has there: `W` is
the key above `S`, whether it types w, z or ц. Only captions and `settings.toml` go by what it types.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from arcade import key

_ROWS = {2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'`", 43: "\\zxcvbnm,./", 86: "<"}
PLACES = {first + at: ord(each) for first, row in _ROWS.items() for at, each in enumerate(row)}
"""By a PC keyboard's scan code. `<` is the key that ISO keyboards have beside the left Shift."""
_SHIFTED_ROWS = '!@#$%^&*()_+QWERTYUIOP{}ASDFGHJKL:"~|ZXCVBNM<>?>'


@dataclass(frozen=True, slots=True)
class Layout:
    """What each place types, alone and with Shift. A dead key counts as its accent."""

    typed: Mapping[int, tuple[str, str]]

    def label(self, place: int) -> str:
        """What is printed on that key. A French number row types its digits with Shift, and goes by them."""
        alone, shifted = self.typed.get(place, ("", ""))
        label = shifted if key.KEY_0 <= place <= key.KEY_9 and shifted == chr(place) else alone
        if not (label.strip() and label.isprintable()):
            label = chr(place)
        return label.upper() if label.upper() == shifted or label.isascii() else label

    def place_typing(self, symbol: int) -> int:
        """The key that types this character. On a layout without it, the one that does on a US keyboard."""
        for layout in (self, US):
            for level in (0, 1):
                for place, typed in layout.typed.items():
                    if symbol < 128 and typed[level] == chr(symbol):
                        return place
        return symbol

    def letter(self, place: int) -> int:
        """The Latin letter that this key is in a shortcut such as Ctrl+V, or 0."""
        return next((each for each in range(key.A, key.Z + 1) if self.place_typing(each) == place), 0)


US = Layout({place: (chr(place), up) for place, up in zip(PLACES.values(), _SHIFTED_ROWS, strict=True)})
layout = US
"""The window keeps it up to date."""
