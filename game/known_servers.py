"""The keys of the servers that this player has dialled by name or by a public address."""

import json
from ipaddress import ip_address, ip_network
from pathlib import Path

from game.errors import Failure
from game.folders import data_folder, replace_file
from net.address import Address
from resources.user_files import MissingFile, UnreadableFile, read_text

VERSION = 1
_LARGEST_FILE_BYTES = 4 * 2**20
_LOCAL_NETWORKS = [
    ip_network(network)
    for network in ("0.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7", "::/128")
]


def changes_hands(host: str) -> bool:
    """Whether another server there is no cause for alarm.

    It goes by what was typed, since whoever runs a network can make any name resolve to a local address.
    """
    try:
        address = ip_address(host.partition("%")[0])
    except ValueError:
        return f".{host.rstrip('.')}".endswith(".localhost")
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_link_local or any(address in each for each in _LOCAL_NETWORKS)


def known_key(address: Address) -> bytes:
    """Empty if there is none to expect. Raises Failure if that cannot be told."""
    return b"" if changes_hands(address.host) else _read().get(_name(address), b"")


def remember_key(address: Address, key: bytes) -> None:
    """Raises Failure."""
    if changes_hands(address.host) or (keys := _read()).get(_name(address)) == key:
        return
    stored = {name: each.hex() for name, each in (keys | {_name(address): key}).items()}
    try:
        replace_file(_path(), json.dumps({"version": VERSION, "keys": stored}, indent=1).encode())
    except OSError as error:
        raise Failure(f"Cannot note the server's key in {_path()}: {error.strerror}") from error


def _read() -> dict[str, bytes]:
    try:
        stored = json.loads(read_text(_path(), _LARGEST_FILE_BYTES))
        if stored["version"] > VERSION:
            raise Failure(f"{_path()} is from a newer release. Update this one.")
        return {name: bytes.fromhex(key) for name, key in stored["keys"].items()}
    except MissingFile:
        return {}
    except UnreadableFile as error:
        raise Failure(f"Cannot check the server's key against {_path()}: {error}") from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Failure(
            f"Cannot check the server's key: {_path()} is damaged. Delete it to trust each server anew."
        ) from error


def _name(address: Address) -> str:
    try:
        host = str(ip_address(address.host))
    except ValueError:
        host = address.host.rstrip(".").lower()
    return str(Address(host, address.port))


def _path() -> Path:
    return data_folder() / "known-servers.json"
