"""The servers that this player joined last.

The list is a convenience: if it cannot be read it is empty, and if it cannot be saved play goes on.
"""

import json
from contextlib import suppress
from pathlib import Path

from game.folders import data_folder, replace_file

VERSION = 1
MOST_SERVERS = 8


def recent_servers() -> list[str]:
    """Addresses as they were typed, newest first."""
    with suppress(OSError, ValueError, RecursionError):
        match json.loads(_path().read_bytes()):
            case {"version": version, "servers": list(servers)} if version == VERSION:
                return [each for each in servers if isinstance(each, str)][:MOST_SERVERS]
    return []


def remember_server(address: str) -> None:
    address = address.strip()
    servers = [address, *(each for each in recent_servers() if each.casefold() != address.casefold())]
    with suppress(OSError):
        replace_file(_path(), json.dumps({"version": VERSION, "servers": servers[:MOST_SERVERS]}).encode())


def _path() -> Path:
    return data_folder() / "recent.json"
