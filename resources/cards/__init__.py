"""The menus' cards: their lines, and a folder of pictures a game. `python -m docs.cards` takes those."""

import functools
import re
import tomllib
from pathlib import Path
from typing import Any, Literal

from resources import path

Kind = Literal["mode", "map", "choice"]
PICTURE_SIZE = (640, 360)


def picture_path(game: str, kind: Kind, name: str) -> Path | None:
    """Where that picture belongs. A name that is more than a word, such as a file's, has none."""
    if re.fullmatch(r"[\w -]{1,64}", game + name, re.ASCII):
        return path("cards", game, f"{kind}-{name.lower()}.webp")
    return None


@functools.lru_cache(256)
def picture(game: str, kind: Kind, name: str) -> Path | None:
    file = picture_path(game, kind, name)
    return file if file and file.is_file() else None


def line(game: str, kind: Kind, name: str) -> str:
    return str(_lines().get(game, {}).get(kind, {}).get(name.lower(), ""))


def about(game: str) -> str:
    return str(_lines().get(game, {}).get("line", ""))


def noun(game: str) -> str:
    """What one of the game's choices is called."""
    return str(_lines().get(game, {}).get("noun", "choice"))


@functools.cache
def _lines() -> dict[str, Any]:
    return tomllib.loads(path("cards", "lines.toml").read_text(encoding="utf-8"))
