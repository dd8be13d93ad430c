"""Takes a player's account to another computer and back. No account is ever lost by it."""

import hashlib
import itertools
import os
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from game.errors import Failure
from game.folders import data_folder, exchange_folders
from game.key_files import account_in, account_path, account_text, create_private, own_account, parse_account
from net.account import Account
from resources.user_files import UnreadableFile

_STEM = "fruit-ninjas-account"


def account_tag(account: Account) -> str:
    """Tells accounts apart on a screen or in a file's name, and gives nothing away."""
    return hashlib.sha256(account.public).hexdigest()[:6].upper()


def export_account(account: Account) -> Path:
    """Writes a file for its user alone, and over no other. Raises Failure."""
    folder = exchange_folders()[0]
    try:
        path = _free_path(folder, f"{_STEM}-{account_tag(account)}")
        create_private(path, _contents(account))
    except OSError as error:
        raise Failure(f"Cannot save your account in {folder}: {error.strerror}") from error
    return path


def import_account(account: Account) -> Path | None:
    """Makes it this computer's. Returns where the one before is kept, if there was one. Raises Failure."""
    path, kept = account_path(), None
    try:
        if os.path.lexists(path):
            try:
                old = own_account()
            except Failure:
                kept = _free_path(path.parent, "account-damaged")
            else:
                if old.public == account.public:
                    return None
                kept = _free_path(path.parent, f"{_STEM}-{account_tag(old)}-replaced")
        draft = _free_path(path.parent, f".{path.name}.{os.getpid()}")
        create_private(draft, _contents(account))
        try:
            if kept:
                _keep(path, kept)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Failure(f"Cannot change your account {path}: {error.strerror}") from error
    return kept


def account_files() -> dict[Path, Account]:
    """The whole exports in the folders where files arrive, and the accounts that imports have replaced."""
    found = {}
    for folder in (*exchange_folders(), data_folder()):
        with suppress(OSError):
            for path in sorted(folder.glob(f"{_STEM}*")):
                with suppress(Failure):
                    found[path] = read_account(path)
    return found


def read_account(path: Path) -> Account:
    try:
        return account_in(path)
    except UnreadableFile as error:
        raise Failure(f"Cannot import that file: {error}.") from error
    except ValueError:
        raise Failure("That file does not hold a whole account.") from None


def pasted_account(text: str) -> Account:
    """From an account's text, or a file's path as file managers copy it. A Failure repeats none of it."""
    text = text.strip().strip("\"'`“”‘’")
    with suppress(ValueError):
        return parse_account(text.rstrip("."))
    with suppress(ValueError, OSError):
        path = url2pathname(urlsplit(text).path) if text.startswith("file:") else text
        if os.path.isabs(path):
            return read_account(Path(path))
    raise Failure("The clipboard does not hold a whole account. Copy all of it, then press Paste again.")


def _contents(account: Account) -> bytes:
    return f"{account_text(account)}\n".encode()


def _keep(path: Path, kept: Path) -> None:
    """By a link if possible: were the file missing after a crash, a new account would be made."""
    try:
        os.link(path, kept)
    except OSError:
        path.rename(kept)


def _free_path(folder: Path, stem: str) -> Path:
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}.key" for number in itertools.count(1))
    return next(path for path in paths if not os.path.lexists(path))
