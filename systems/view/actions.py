"""Named actions, and the keys and controller parts that hold them."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import arcade
from pyglet.window.key import user_key

from systems.view import keyboard

KEY_SYMBOLS: dict[str, int] = {
    name: symbol
    for name, symbol in vars(arcade.key).items()
    if name.isupper() and not name.startswith(("MOD_", "MOTION_"))
} | {f"CODE_{code}": user_key(code) for code in range(1, 256)}
"""Keys that arcade has no name for go by the desktop's own number."""
KEY_NAMES = {symbol: name for name, symbol in reversed(KEY_SYMBOLS.items())}
EASILY_MISSED = {",": "Comma", ".": "Period", "/": "Slash", "-": "Minus"}
MODIFIERS = ("SHIFT", "CTRL", "ALT")
HELD_FROM = 0.5
SECOND_SUFFIX = "_2"

Bindings = Mapping[str, Sequence[str]]


@dataclass(frozen=True, slots=True)
class Action:
    """Something that a player can do, with its default keys and controller parts.

    Letters, digits and punctuation name places on a US keyboard, whatever the layout.
    `second` holds the keys of player two in split screen.
    """

    name: str
    label: str
    keys: tuple[str, ...]
    pad: tuple[str, ...] = ()
    second: tuple[str, ...] = ()


def default_bindings(actions: Iterable[Action]) -> dict[str, tuple[str, ...]]:
    """The keys of each action; player two's stand under the action's name with a suffix."""
    first = {action.name: action.keys for action in actions}
    return first | {action.name + SECOND_SUFFIX: action.second for action in actions if action.second}


def pane_bindings(bindings: Bindings, pane: int, panes: int) -> Bindings:
    """One player's share of a keyboard."""
    first = {name: keys for name, keys in bindings.items() if not name.endswith(SECOND_SUFFIX)}
    second = {name: bindings.get(name + SECOND_SUFFIX, ()) for name in first}
    if pane == 1:
        return second
    taken = {key for keys in second.values() for key in keys} if panes > 1 else set()
    return {name: [key for key in keys if key not in taken] for name, keys in first.items()}


def keys_caption(names: Iterable[str]) -> str:
    return " / ".join(map(_key_caption, names)) or "No key"


def _key_caption(name: str) -> str:
    if KEY_SYMBOLS.get(name) in keyboard.US.typed:
        label = keyboard.layout.label(KEY_SYMBOLS[name])
        if len(name) == 1 and label.isalpha() and "LATIN" not in unicodedata.name(label[0], ""):
            return f"{label} ({name})"  # Such keys bear both letters, and З alone would pass for a 3.
        return EASILY_MISSED.get(label, label)
    side = {"L": "Left ", "R": "Right "}.get(name[0])
    if side and name[1:] in MODIFIERS:
        return side + name[1:].title()
    return name.replace("_", " ").title()


class Keys:
    """How far one player holds each action."""

    def __init__(self, pane: int = 0, panes: int = 1) -> None:
        self.pane, self.panes = pane, panes
        self.actions: Sequence[Action] = ()
        self.listener: Callable[[str, bool], None] = lambda name, pressed: None
        self._bindings: Bindings = {}
        self._sources: dict[str, list[int | str]] = {}
        self._down: dict[int | str, float] = {}

    def bind(self, actions: Sequence[Action], bindings: Bindings) -> None:
        self.actions, self._bindings = actions, bindings
        own = pane_bindings(bindings, self.pane, self.panes)
        self._sources = {
            action.name: [*(KEY_SYMBOLS[key] for key in own[action.name]), *action.pad] for action in actions
        }

    def uses(self, symbol: int) -> bool:
        return any(symbol in sources for sources in self._sources.values())

    def value(self, name: str) -> float:
        return max((self._down.get(source, 0.0) for source in self._sources[name]), default=0.0)

    def held(self, name: str) -> bool:
        return self.value(name) >= HELD_FROM

    def axis(self, negative: str, positive: str) -> float:
        return self.value(positive) - self.value(negative)

    def caption(self, name: str, pane: int | None = None) -> str:
        """An action's keys in words: this player's, or those of another pane."""
        return keys_caption(
            pane_bindings(self._bindings, self.pane if pane is None else pane, self.panes)[name]
        )

    def move(self, source: int | str, value: float) -> None:
        """Notes how far a key (by symbol) or a controller part (by name) is down."""
        before = {name: self.held(name) for name, sources in self._sources.items() if source in sources}
        self._down[source] = value
        for name, was_held in before.items():
            if self.held(name) != was_held:
                self.listener(name, not was_held)

    def release_all(self) -> None:
        for source in self._down:
            self.move(source, 0.0)
