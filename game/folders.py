"""Where the game keeps its files, and the safe way to rewrite one."""

import errno
import glob
import os
import shutil
import stat
import tempfile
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


def exchange_folders() -> list[Path]:
    """Where people keep what they carry between computers. New files go to the first."""
    if home := _home():
        return [home / "exports"]
    return [
        platformdirs.user_downloads_path(),
        platformdirs.user_desktop_path(),
        platformdirs.user_documents_path(),
    ]


def check_writable(path: Path) -> None:
    """Makes a file's folder, and raises OSError unless both can be written. The file need not exist."""
    if path.exists():
        _check_ordinary(path)
        if not os.access(path, os.W_OK):
            raise OSError(errno.EACCES, f"{path.name} is read-only")
    elif path.is_symlink() and not path.resolve().parent.is_dir():
        raise OSError(errno.ENOENT, f"{path.name} links to {path.resolve().parent}, which is not there")
    path.parent.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=path.parent).close()


def replace_file(path: Path, data: bytes) -> None:
    """Writes `data` so that a crash at any moment leaves the old file or the new one, whole."""
    path = Path(os.path.realpath(path))  # A symbolic link stays one.
    if replacing := path.exists():
        _check_ordinary(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            if replacing:
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def remove_drafts(path: Path) -> None:
    """Deletes what kills have left of `replace_file`. Only for a file that nobody else is writing."""
    for draft in path.parent.glob(f".{glob.escape(path.name)}.*.tmp"):
        draft.unlink(missing_ok=True)


def _check_ordinary(path: Path) -> None:
    if not stat.S_ISREG(path.stat().st_mode):
        raise OSError(errno.EINVAL, f"{path.name} is not an ordinary file")


def _home() -> Path | None:
    home = os.environ.get(HOME_VARIABLE)
    return Path(home).expanduser() if home else None
