"""Keys in `settings.toml`: "Z" is the one that types z, and "AT_W" the one where a US keyboard has W."""

from collections.abc import Collection, Sequence

from systems.view import keyboard
from systems.view.actions import KEY_NAMES, KEY_SYMBOLS, SECOND_SUFFIX, Bindings

_PLACES = {f"AT_{KEY_NAMES[place].removeprefix('KEY_')}": place for place in keyboard.PLACES.values()}
_PLACE_NAMES = {place: name for name, place in _PLACES.items()}
STORED_NAMES = (*KEY_SYMBOLS, *_PLACES)


def stored_key(name: str) -> str:
    """The key that a stored name means on the player's layout, named as an action names it."""
    return KEY_NAMES[_PLACES.get(name) or keyboard.layout.place_typing(KEY_SYMBOLS[name])]


def stored_name(name: str) -> str:
    """Latin letters and digits go by what they type. The rest would move with each switch of language."""
    place = KEY_SYMBOLS[name]
    if place not in _PLACE_NAMES:
        return name
    label = keyboard.layout.label(place).lower()
    if label.isascii() and label.isalnum() and keyboard.layout.place_typing(ord(label)) == place:
        return KEY_NAMES[ord(label)]
    return _PLACE_NAMES[place]


def placed(bindings: Bindings, chosen: Collection[str]) -> Bindings:
    """The actions in `chosen` have stored names, and the others a game's defaults."""
    stored = {action: names for action, names in bindings.items() if action in chosen}
    return {
        action: tuple(dict.fromkeys(map(stored_key, names)))
        if action in chosen
        else _unclaimed(action, names, stored)
        for action, names in bindings.items()
    }


def _unclaimed(action: str, names: Sequence[str], chosen: Bindings) -> tuple[str, ...]:
    """A default gives way to a chosen letter that this layout has put in its place."""
    claimed = {
        stored_key(name)
        for other, stored in chosen.items()
        if other.endswith(SECOND_SUFFIX) == action.endswith(SECOND_SUFFIX)
        for name in stored
        if stored_key(name) != name
    }
    keys = (stored_key(_PLACE_NAMES.get(KEY_SYMBOLS[name], name)) for name in names)
    return tuple(each for each in keys if each not in claimed)
