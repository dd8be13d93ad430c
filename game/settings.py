"""The player's settings: a TOML file that the Settings screen and a text editor may both change."""

import os
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Self

import tomlkit
from tomlkit.exceptions import InvalidControlChar, TOMLKitError

from game.errors import Failure
from game.folders import config_folder, replace_file
from resources.user_files import KB, MissingFile, read_text

VERSION = 1
FILE_NAME = "settings.toml"
LARGEST_FILE_BYTES = 32 * KB

TEMPLATE = f"""\
# Fruit Ninjas settings. Your comments are kept when the game saves this file.
version = {VERSION}

# What other players call you.
name = ""

# From 0 to 100. Effects, music and voices are shares of the volume.
volume = 80
effects = 100
music = 60
voices = 100

voice_chat = true
# As Settings lists it. With none, the system's default.
microphone = ""
talk_key = "AT_V"
# Send without the key, whenever the microphone's level is above the threshold, from 0 to 100.
voice_activation = false
voice_threshold = 35

fullscreen = false

# Show your own moves without waiting for the server: "on", "off", or "auto" for on a slow link only.
predict = "auto"

# Less shaking and flashing.
reduced_motion = false

# Keys go last, by game and action, under the names that arcade.key gives them:
#   [keys.pong]
#   left = ["LEFT", "A"]
# "A" is the key that types a. "AT_A" is the key where a US keyboard has A, on any layout.
"""

PREDICT_WORDS = {None: "auto", True: "on", False: "off"}
# Earlier releases wrote this line into every file, so it is nobody's choice.
_UNCHOSEN_PREDICT = re.compile(
    r"^# (Move your own sword|Show your own moves) at once, without waiting for the server\.\s+"
    r"predict = false\s*$",
    re.MULTILINE,
)

Bindings = Mapping[str, tuple[str, ...]]
ActionKeys = Mapping[tuple[str, str], tuple[str, ...]]
"""By game and action."""


@dataclass(frozen=True, slots=True)
class Settings:
    """Volumes are in per cent. `keys` holds, by game and action, only what the player changed."""

    name: str = ""
    volume: int = 80
    effects: int = 100
    music: int = 60
    fullscreen: bool = False
    predict: bool | None = None
    """None is `auto`."""
    reduced_motion: bool = False
    voices: int = 100
    voice_chat: bool = True
    microphone: str = ""
    talk_key: str = "AT_V"
    voice_activation: bool = False
    voice_threshold: int = 35
    keys: Mapping[str, Bindings] = field(default_factory=dict)

    @property
    def effects_gain(self) -> float:
        return self.volume * self.effects / 100**2

    @property
    def music_gain(self) -> float:
        return self.volume * self.music / 100**2

    @property
    def voices_gain(self) -> float:
        return self.volume * self.voices / 100**2

    def bindings(self, game: str, defaults: Mapping[str, Sequence[str]]) -> dict[str, tuple[str, ...]]:
        """The keys of each action: the player's choice, or else the game's."""
        chosen = self.keys.get(game, {})
        return {action: tuple(chosen.get(action, names)) for action, names in defaults.items()}

    def with_keys(self, game: str, action: str, names: Sequence[str]) -> Self:
        return replace(self, keys={**self.keys, game: {**self.keys.get(game, {}), action: tuple(names)}})

    def without_keys(self, game: str) -> Self:
        return replace(self, keys={other: keys for other, keys in self.keys.items() if other != game})

    def check_keys(self, actions: Mapping[str, Collection[str]], key_names: Collection[str]) -> None:
        """Refuses a key that the window does not know, or an action that a listed game lacks."""
        try:
            _check_known(self.talk_key, [*key_names, Settings().talk_key], "talk_key: there is no key")
            for game, bindings in self.keys.items():
                for action, names in bindings.items():
                    _check_known(action, actions.get(game, bindings), f"keys.{game} has no action")
                    for name in names:
                        _check_known(name, key_names, f"keys.{game}.{action}: there is no key")
        except ValueError as mistake:
            raise Failure(f"{settings_path()}: {mistake}") from None


PLAIN_KINDS = {each.name: each.type for each in fields(Settings) if each.name != "keys"}


def settings_path() -> Path:
    return config_folder() / FILE_NAME


def load_settings(path: Path | None = None) -> Settings:
    """What the file says, with the defaults for whatever it leaves out."""
    return _read(path or settings_path())[1]


def save_changes(before: Settings, after: Settings, path: Path | None = None) -> None:
    """Writes what differs between the two into the file as it is now, which others may have changed.

    A file with a mistake in it is left as it is.
    """
    path = path or settings_path()
    document, _ = _read(path)
    for key in PLAIN_KINDS:
        if (value := getattr(after, key)) != getattr(before, key):
            document[key] = PREDICT_WORDS[value] if key == "predict" else value
    _change_keys(document, _by_action(before), _by_action(after))
    try:
        replace_file(path, tomlkit.dumps(document).replace("\n", os.linesep).encode())
    except OSError as error:
        raise Failure(f"cannot save {path}: {error.strerror}") from None


def _by_action(settings: Settings) -> ActionKeys:
    return {(game, action): names for game, keys in settings.keys.items() for action, names in keys.items()}


def _change_keys(document: Any, before: ActionKeys, after: ActionKeys) -> None:
    for game, action in before.keys() - after.keys():
        if action in document.get("keys", {}).get(game, {}):
            del document["keys"][game][action]
    for (game, action), names in after.items():
        if names != before.get((game, action)):
            games = document.setdefault("keys", tomlkit.table(is_super_table=True))
            games.setdefault(game, {})[action] = list(names)
    # tomlkit can put a new heading amid dotted keys, where it would swallow the settings below it.
    if tomlkit.parse(tomlkit.dumps(document)).unwrap() != document.unwrap():
        document["keys"] = document.pop("keys").unwrap()


def _read(path: Path) -> tuple[Any, Settings]:
    try:
        document = tomlkit.parse(text := _text(path))
        settings = _settings(document.unwrap())
        return document, replace(settings, predict=None) if _UNCHOSEN_PREDICT.search(text) else settings
    except RecursionError:
        raise Failure(f"{path}: the values are nested too deeply") from None
    except InvalidControlChar as mistake:
        cause = "a closing quote is missing, or the text holds a control character"
        raise Failure(f"{path}: line {mistake.line}: {cause}") from None
    except (TOMLKitError, ValueError) as mistake:
        raise Failure(f"{path}: {mistake}") from None


def _text(path: Path) -> str:
    try:
        return read_text(path, LARGEST_FILE_BYTES)
    except MissingFile:
        return TEMPLATE


def _settings(values: dict[str, Any]) -> Settings:
    version = values.pop("version", VERSION)
    if not isinstance(version, int):
        raise ValueError(f"version must be a whole number, with no quotes, not {version!r}")
    if version != VERSION:
        raise ValueError(f"version is {version}, and this program reads version {VERSION}")
    keys = {
        game: {
            action: _key_names(names, f"keys.{game}.{action}")
            for action, names in _table(bindings, f"keys.{game}").items()
        }
        for game, bindings in _table(values.pop("keys", {}), "keys").items()
    }
    for key, value in values.items():
        _check_known(key, [*PLAIN_KINDS, "keys", "version"], "there is no setting")
        _check_value(key, value)
    if "talk_key" in values:
        (values["talk_key"],) = _key_names(values["talk_key"], "talk_key")
    values["predict"] = _prediction(values.get("predict", "auto"))
    return Settings(**values, keys={game: bindings for game, bindings in keys.items() if bindings})


def _prediction(value: object) -> bool | None:
    for meaning, word in PREDICT_WORDS.items():
        if value is meaning or (isinstance(value, str) and value.strip().lower() == word):
            return meaning
    raise ValueError(f'predict must be "auto", "on" or "off", not {value!r}')


def _check_value(key: str, value: object) -> None:
    kind = PLAIN_KINDS[key]
    if kind is str and not isinstance(value, str):
        raise ValueError(f"{key} must be text in quotes, not {value!r}")
    if kind is bool and not isinstance(value, bool):
        raise ValueError(f"{key} must be true or false, with no quotes, not {value!r}")
    if kind is int and not (type(value) is int and 0 <= value <= 100):
        raise ValueError(f"{key} must be a whole number from 0 to 100, not {value!r}")


def _table(value: object, where: str) -> dict[str, object]:
    if not isinstance(value, dict):
        raise ValueError(f"{where} must be a table: keys go under a heading such as [keys.pong]")
    for key in value:
        if key in PLAIN_KINDS:
            raise ValueError(f"{key} stands under [{where}]; move it above the first [keys] heading")
        if not key.isprintable():
            raise ValueError(f"{where} has an invisible character in {key!r}")
    return value


def _key_names(value: object, where: str) -> tuple[str, ...]:
    names: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(name, str) for name in names):
        raise ValueError(f'{where} must be key names in quotes, such as ["LEFT", "A"], not {value!r}')
    names = [name.strip().upper() for name in names]
    return tuple(f"KEY_{name}" if name.isdigit() else name for name in names)


def _check_known(word: str, known: Collection[str], complaint: str) -> None:
    if word not in known:
        close = get_close_matches(word, known, n=1)
        raise ValueError(f"{complaint} {word!r}" + (f"; did you mean {close[0]!r}?" if close else ""))
