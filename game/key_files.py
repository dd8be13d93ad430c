"""The secrets that are made on first start: a server's key and invite, and a player's account.

Each is readable by its user alone. One that is damaged is named and left as it is, never replaced.
"""

import base64
import hmac
import logging
import os
import secrets
import stat
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from game.errors import Failure
from game.folders import data_folder
from net.account import SEED_BYTES, Account
from net.invite import SECRET_BYTES
from net.tls import Identity, new_identity
from resources.user_files import UnreadableFile, read_bytes, read_text

SERVER_KEY_NAME, ACCOUNT_NAME = "server-key.pem", "account.key"
INVITE_NAME = "invite.key"
_ACCOUNT_PREFIX = "fruit-ninjas-account-1-"
_LONGEST_BYTES = 2**14


def server_identity(folder: Path | None = None) -> Identity:
    path = (folder or data_folder()) / SERVER_KEY_NAME
    _prepare(path, new_identity)
    try:
        return Identity(path)
    except OSError:
        raise Failure(
            f"the server's key {path} is damaged: restore it from a backup, or delete it to get a new one, "
            "which players will be asked to trust"
        ) from None


def invite_secret(folder: Path | None, password: str) -> bytes:
    """The same at every start, until the password changes or `discard_invite` is called."""
    path = (folder or data_folder()) / INVITE_NAME
    try:
        _prepare(path, lambda: f"{secrets.token_hex(SECRET_BYTES)}\n".encode())
    except Failure as failure:
        if os.path.lexists(path):
            raise
        logging.getLogger(__name__).warning("the invite holds for this run only: %s", failure)
        return secrets.token_bytes(SECRET_BYTES)
    with suppress(ValueError):
        if len(seed := bytes.fromhex(read_text(path, _LONGEST_BYTES))) == SECRET_BYTES:
            return hmac.digest(seed, password.encode(errors="replace"), "sha256")[:SECRET_BYTES]
    raise Failure(
        f"the invite's key {path} is damaged: restore it from a backup, or delete it to get a new invite"
    )


def discard_invite(folder: Path) -> bool:
    """Whether there was one."""
    try:
        (folder / INVITE_NAME).unlink()
    except FileNotFoundError:
        return False
    except OSError as error:
        raise Failure(f"cannot remove the key file {folder / INVITE_NAME}: {error.strerror}") from error
    return True


def account_path() -> Path:
    return data_folder() / ACCOUNT_NAME


def own_account() -> Account:
    _prepare(account_path(), lambda: f"{account_text(Account())}\n".encode())
    try:
        return account_in(account_path())
    except ValueError:
        raise Failure(
            f"Your account's key {account_path()} is damaged. Under Settings, Account, import a copy of it, "
            "or start a new account, which will not have your names."
        ) from None


def account_in(path: Path) -> Account:
    """In whatever encoding an editor saved it. Raises UnreadableFile, or another ValueError."""
    return parse_account(read_text(path, _LONGEST_BYTES))


def account_text(account: Account) -> str:
    """One line with the whole secret, and a checksum against slips in copying."""
    checked = account.seed + zlib.crc32(account.seed).to_bytes(4)[:3]
    return _ACCOUNT_PREFIX + base64.b32encode(checked).decode().lower()


def holds_account(text: str) -> bool:
    """Whether showing or sending this text would give an account away."""
    return _ACCOUNT_PREFIX in "".join(text.split()).lower()


def parse_account(text: str) -> Account:
    """Raises ValueError, whose text never repeats the secret."""
    line = "".join(text.split()).lower()
    try:
        account = Account(base64.b32decode(line.removeprefix(_ACCOUNT_PREFIX), casefold=True)[:SEED_BYTES])
    except ValueError:
        account = None
    if account is None or account_text(account) != line:
        raise ValueError("that is not a whole account key")
    return account


def _prepare(path: Path, make: Callable[[], bytes]) -> None:
    """Sees that the file is there, can be read, and is private."""
    try:
        if not os.path.lexists(path):
            create_private(path, make())
        read_bytes(path, _LONGEST_BYTES)
        if os.name == "posix" and (found := path.stat()).st_uid == os.getuid() and found.st_mode & 0o077:
            path.chmod(stat.S_IMODE(found.st_mode) & 0o700)  # A copy or a restore has opened it to others.
    except OSError as error:
        raise Failure(f"cannot use the key file {path}: {error.strerror}") from error
    except UnreadableFile as error:
        raise Failure(f"cannot use the key file {path}: {error}") from error


def create_private(path: Path, data: bytes) -> None:
    """The file appears whole or not at all. Of two programs that start at once, the first makes it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        try:
            os.link(draft, path)
        except OSError:  # It is there by now, or the file system has no links.
            if not path.exists():
                os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
