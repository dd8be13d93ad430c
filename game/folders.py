"""Where the game keeps its files, and the one safe way to rewrite one."""

import os
from pathlib import Path

import platformdirs

APPLICATION = "fruit-ninjas"
HOME_VARIABLE = "FRUIT_NINJAS_HOME"


def config_folder() -> Path:
    return _home() or platformdirs.user_config_path(APPLICATION, appauthor=False)


def data_folder() -> Path:
    return _home() or platformdirs.user_data_path(APPLICATION, appauthor=False)


def replay_folder() -> Path:
    return data_folder() / "replays"


def screenshot_folder() -> Path:
    return data_folder() / "screenshots"


def replace_file(path: Path, data: bytes) -> None:
    """Writes `data` so that a crash at any moment leaves the old file or the new one, whole."""
    path = path.resolve()  # A symbolic link stays one.
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _home() -> Path | None:
    home = os.environ.get(HOME_VARIABLE)
    return Path(home).expanduser() if home else None
