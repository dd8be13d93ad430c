"""Host Game: the real server as a child process, which ends with this one."""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread
from typing import IO, NamedTuple

from game import is_bundle
from game.errors import Failure
from net import password
from net.address import Address
from net.interfaces import PIN_VARIABLE
from net.internet import Internet, Order, Reach
from net.invite import Invite
from net.limits import DEFAULT_PORT
from systems.engine.game import Game

READY, INVITE, INTERNET = "listening on ", "invite: ", "internet: "


class Listening(NamedTuple):
    address: Address
    """For this machine."""
    invite: Invite


def own_program() -> list[str]:
    """The words that started this program, without its arguments. In a bundle, Python is the program."""
    if is_bundle():
        return [sys.executable]
    return [sys.executable, *sys.orig_argv[1 : len(sys.orig_argv) - len(sys.argv) + 1]]


class HostedServer:
    """`listening` is settled once it listens: on the usual port, or on any if that one is taken."""

    def __init__(self, game: Game, seats: int, secret: str) -> None:
        self._command = [*own_program(), "server", "--with-parent", "--log-level", "warning"]
        self._command += ["--game", game.name, "--mode", game.mode, "--until-empty"]
        self._command += ["--seats", str(seats), "--together"] * game.lasting
        self._bind = os.environ.get(PIN_VARIABLE, "")
        self._environment = os.environ | {password.VARIABLE: secret}  # Arguments can be read by anyone.
        self._stopped: Future[None] = Future()
        self.listening: Future[Listening] = Future()
        self.invite: Invite | None = None
        """The one that holds now. None while a new one is being made."""
        self.internet = Internet()
        self.last_words: str | None = None
        """Set once it has ended: the last line of its log."""
        self._orders: IO[bytes] | None = None
        Thread(target=self._run, name="Hosted server", daemon=True).start()

    @property
    def running(self) -> bool:
        return self.last_words is None and not self._stopped.done()

    def order(self, order: Order) -> None:
        """Returns at once. The answer shows in `invite` and `internet`."""
        if order is Order.REVOKE:
            self.invite = None
        elif order is Order.OPEN_PORT:
            self.internet = Internet(Reach.ASKING, "Asking the router to open a port…")
        if self._orders:
            with suppress(OSError, ValueError):  # It has ended, which its players learn anyway.
                os.write(self._orders.fileno(), f"{order}\n".encode())

    def stop(self) -> None:
        if not self._stopped.done():
            self._stopped.set_result(None)

    def _run(self) -> None:
        for port in (DEFAULT_PORT, 0):
            try:
                cause = self._serve(port)
            except OSError as error:
                cause = str(error)
            if self.listening.done():
                self.last_words = cause
                return
        self.listening.set_exception(Failure(f"The server did not start: {cause}"))

    def _serve(self, port: int) -> str:
        """Runs the server to its end, and returns its last words."""
        command = [*self._command, "--bind", self._bind, "--port", str(port)]
        pipe = subprocess.PIPE
        with (
            tempfile.TemporaryFile("w+", errors="replace") as log,
            subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log, env=self._environment) as server,
        ):
            assert server.stdin and server.stdout
            lifeline = self._orders = server.stdin
            self._stopped.add_done_callback(lambda _: lifeline.close())
            for line in (raw.decode(errors="replace") for raw in server.stdout):
                if line.startswith(READY):
                    port = int(line.rpartition(":")[2])
                elif line.startswith(INVITE):
                    invite = self.invite = Invite.parse(line)
                    if not self.listening.done():
                        self.listening.set_result(Listening(Address(self._bind or "127.0.0.1", port), invite))
                elif line.startswith(INTERNET):
                    self.internet = Internet.parse(line.removeprefix(INTERNET))
            log.seek(0)
            return log.read().strip().rpartition("\n")[2]
