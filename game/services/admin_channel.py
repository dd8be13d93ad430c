"""How `python -m game admin` reaches the servers of a data folder, on any system.

Each server listens on a port of loopback, and leaves the port and a secret in a folder that only its user
can open. It holds a lock there for as long as it lives, so what a dead server left is never dialled.
A connection carries the secret, one line of JSON, and one back.
"""

import json
import secrets
import shutil
import socket
import sqlite3
import tempfile
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from game.errors import Failure
from game.folders import replace_file
from game.services.sqlite_file import FileLock

ANSWER_SECONDS = 30
_FOLDER_PREFIX, _CARD_NAME = ".admin-", "card.json"
_HOST = "127.0.0.1"
_SECRET_SECONDS = 1
_ORDER_BYTES = 4096

Obey = Callable[[str, list[Any]], Any]
"""Takes a verb and its arguments, and gives the answer or raises Failure."""


@dataclass(frozen=True, slots=True)
class RunningServer:
    port: int
    """The one that it is played on."""
    admin_port: int
    secret: str = field(repr=False)

    def ask(self, verb: str, *arguments: object) -> Any:
        try:
            with socket.create_connection((_HOST, self.admin_port), ANSWER_SECONDS) as link:
                link.sendall(self.secret.encode() + _line([verb, arguments]))
                with link.makefile("rb") as answers:
                    reply = json.loads(answers.readline())
        except (OSError, ValueError):
            raise Failure(f"the server on port {self.port} does not answer") from None
        if "failure" in reply:
            raise Failure(reply["failure"])
        return reply["answer"]


def running_servers(data: Path) -> list[RunningServer]:
    """Raises Failure if one is another user's."""
    try:
        cards = [card for folder in _folders(data) if (card := _living_card(folder))]
    except (PermissionError, sqlite3.Error):
        raise Failure(f"a server on {data} belongs to another user; run this as that user") from None
    return sorted(cards, key=lambda server: server.port)


def _folders(data: Path) -> list[Path]:
    return [each for each in data.iterdir() if each.name.startswith(_FOLDER_PREFIX)] if data.is_dir() else []


def _living_card(folder: Path) -> RunningServer | None:
    """Clears away what a dead server left."""
    try:
        text = (folder / _CARD_NAME).read_bytes()
        FileLock(folder / _CARD_NAME, 0).close()
    except (FileNotFoundError, NotADirectoryError):  # It is just starting or stopping.
        return None
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return RunningServer(**json.loads(text))
    shutil.rmtree(folder, ignore_errors=True)
    return None


class AdminListener:
    """Its thread sleeps until someone connects. Each order has a thread, so a slow one holds up no other."""

    def __init__(self, data: Path, game_port: int, obey: Obey) -> None:
        """Raises OSError or sqlite3.Error."""
        self._obey, self._secret = obey, secrets.token_hex(32)
        for folder in _folders(data):
            with suppress(OSError, sqlite3.Error):
                _living_card(folder)
        with ExitStack() as held:
            folder = Path(tempfile.mkdtemp(prefix=_FOLDER_PREFIX, dir=data))  # For its user alone.
            held.callback(shutil.rmtree, folder, ignore_errors=True)
            held.enter_context(closing(FileLock(folder / _CARD_NAME, 0)))
            self._socket = held.enter_context(socket.create_server((_HOST, 0)))
            card = {"port": game_port, "admin_port": self._socket.getsockname()[1], "secret": self._secret}
            replace_file(folder / _CARD_NAME, _line(card))
            self._held = held.pop_all()
        self._closed = threading.Event()
        threading.Thread(target=self._listen, name="Admin", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)  # On Linux, only this wakes the thread.
        self._held.close()

    def _listen(self) -> None:
        while not self._closed.is_set():
            try:
                link, _ = self._socket.accept()
            except OSError:
                self._closed.wait(_SECRET_SECONDS)
                continue
            if self._knows_the_secret(link):
                threading.Thread(target=self._serve, args=(link,), name="Order", daemon=True).start()
            else:
                link.close()

    def _knows_the_secret(self, link: socket.socket) -> bool:
        try:
            link.settimeout(_SECRET_SECONDS)
            return secrets.compare_digest(link.recv(len(self._secret)), self._secret.encode())
        except OSError:
            return False

    def _serve(self, link: socket.socket) -> None:
        with suppress(OSError), link, link.makefile("rb") as orders:
            link.settimeout(ANSWER_SECONDS)
            try:
                reply = {"answer": self._obey(*json.loads(orders.readline(_ORDER_BYTES)))}
            except Failure as failure:
                reply = {"failure": str(failure)}
            link.sendall(_line(reply))


def _line(value: object) -> bytes:
    return json.dumps(value).encode() + b"\n"
