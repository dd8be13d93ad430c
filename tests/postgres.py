"""A real PostgreSQL on loopback, and a relay that stands for a bad way to it.

Run as a module, this keeps one for as long as a given process lives, so a run's workers can share it.
"""

import glob
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import psycopg

from game.folders import replace_file
from game.services.sqlite_file import FileLock
from tests.processes import PATIENCE_SECONDS, ROOT, require
from tests.waiting import eventually


def program(name):
    """Debian keeps them off the path."""
    found = shutil.which(name) or max(glob.glob(f"/usr/lib/postgresql/*/bin/{name}"), default=None)
    assert found, "PostgreSQL is not installed; `make test` installs it"
    return found


@contextmanager
def running_postgres(durable=False):
    """Gives the URL of its first database."""
    with tempfile.TemporaryDirectory() as folder, socket.socket() as probe:
        data, password, user = f"{folder}/data", secrets.token_hex(8), {}
        Path(folder, "password").write_text(password)
        if os.name == "posix" and os.getuid() == 0:  # It refuses to run as root.
            user = {"user": "nobody"}
            for path in folder, f"{folder}/password":
                shutil.chown(path, "nobody")
        options = ["-U", "ninja", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "--no-locale"]
        quiet = {"cwd": folder, "stdout": subprocess.DEVNULL, **user}
        subprocess.run([program("initdb"), "--no-sync", *options, data], check=True, **quiet)
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
        probe.close()
        command = [program("postgres"), "-D", data, "-h", "127.0.0.1", "-p", str(port), "-k", ""]
        with subprocess.Popen(command + ["-F"] * (not durable), stderr=subprocess.DEVNULL, **quiet) as server:
            try:
                url = f"postgresql://ninja:{password}@127.0.0.1:{port}/postgres"
                eventually(lambda: server.poll() is not None or _answers(url))
                assert server.poll() is None, "PostgreSQL did not start"
                yield url
            finally:
                server.send_signal(getattr(signal, "SIGQUIT", signal.SIGTERM))


def _answers(url):
    with suppress(psycopg.OperationalError), psycopg.connect(url):
        return True


def shared_postgres(tmp_path_factory):
    """The URL of this test run's, which the first worker to ask starts."""
    require("initdb")
    folder, run = tmp_path_factory.getbasetemp(), os.getpid()
    if "PYTEST_XDIST_WORKER" in os.environ:
        folder, run = folder.parent, os.getppid()
    card = folder / "postgres.url"
    lock = FileLock(card, PATIENCE_SECONDS)
    try:
        if not card.exists():
            command = [sys.executable, "-m", "tests.postgres", str(card), str(run)]
            keeper = psutil.Popen(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
            eventually(lambda: card.exists() or keeper.poll() is not None)
        return card.read_text()
    finally:
        lock.close()


def new_database(url, options=""):
    name = f"fleet_{secrets.token_hex(4)}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} {options}")
    return f"{url.rpartition('/')[0]}/{name}"


class Relay(ExitStack):
    """`url` leads through it. It holds all bytes back while `flowing` is clear, and hangs up while `away`."""

    def __init__(self, url):
        super().__init__()
        self.flowing, self.away, self.loses_next_commits_answer = threading.Event(), False, False
        self.flowing.set()
        self._port, self._links = urlsplit(url).port, []
        self._listener = self.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.url = url.replace(f":{self._port}/", f":{self._listener.getsockname()[1]}/")
        self.callback(self._stop)
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        for link in list(self._links):
            with suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)

    def _stop(self):
        self._links.append(self._listener)
        self.cut()
        self.flowing.set()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                if self.away:
                    near.close()
                    continue
                far = self.enter_context(socket.create_connection(("127.0.0.1", self._port)))
                self._links += self.enter_context(near), far
                for source, sink in (near, far), (far, near):
                    threading.Thread(target=self._pass_on, args=(source, sink), daemon=True).start()

    def _pass_on(self, source, sink):
        with suppress(OSError):
            while data := source.recv(2**16):
                self.flowing.wait()
                if self.loses_next_commits_answer and data.startswith(b"C") and b"COMMIT" in data:
                    self.loses_next_commits_answer = False
                    break
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, psutil.NoSuchProcess), running_postgres() as started:
        replace_file(Path(sys.argv[1]), started.encode())
        psutil.Process(int(sys.argv[2])).wait()
