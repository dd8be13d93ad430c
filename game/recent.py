"""The servers that this player joined last.

The list is a convenience: if it cannot be read or saved, one line in the log says so and play goes on.
"""

import json
import logging
from pathlib import Path

from game.folders import data_folder, replace_file
from resources.user_files import KB, MissingFile, OversizeFile, read_bytes

VERSION = 1
MOST_SERVERS = 8
LARGEST_FILE_BYTES = 64 * KB

log = logging.getLogger(__name__)


class _Damaged(ValueError):
    pass


def recent_servers() -> list[str]:
    """Addresses as they were typed, newest first."""
    try:
        return _read()
    except (OSError, ValueError) as error:
        _complain("read", error)
        return []


def remember_server(address: str) -> None:
    """A damaged file is kept under another name. One that is newer, or cannot be read, is left alone."""
    address = address.strip()
    try:
        try:
            others = [each for each in _read() if each.casefold() != address.casefold()]
        except _Damaged:
            others = []
            _path().replace(_path().with_suffix(".damaged"))
        servers = [address, *others][:MOST_SERVERS]
        replace_file(_path(), json.dumps({"version": VERSION, "servers": servers}).encode())
    except (OSError, ValueError) as error:
        _complain("save", error)


def _read() -> list[str]:
    try:
        stored = json.loads(read_bytes(_path(), LARGEST_FILE_BYTES))
    except MissingFile:
        return []
    except (OversizeFile, json.JSONDecodeError, UnicodeDecodeError, RecursionError):
        stored = None
    match stored:
        case {"version": int(version)} if version > VERSION:
            raise ValueError(f"it has version {version}, and this program reads version {VERSION}")
        case {"version": 1, "servers": list(servers)}:
            return [each for each in servers if isinstance(each, str) and each.isprintable()][:MOST_SERVERS]
    raise _Damaged("it is damaged")


def _complain(verb: str, error: OSError | ValueError) -> None:
    log.warning("cannot %s %s: %s", verb, _path(), error.strerror if isinstance(error, OSError) else error)


def _path() -> Path:
    return data_folder() / "recent.json"
