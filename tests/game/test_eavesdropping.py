"""Real processes with a meddler between them, and an impostor at a known address."""

import json
import selectors
import socket
import threading
from contextlib import suppress
from random import Random

import pytest

from game.server.port import _bind
from tests.hasty import HASTY


class Proxy:
    """Passes on TCP and UDP and records both. Each datagram also comes altered, again, and reflected."""

    def __init__(self, port):
        self._to, self._rng, self._stop = ("127.0.0.1", port), Random(1), threading.Event()
        listener, udp = _bind("127.0.0.1", 0)
        udp.close()
        self.port, self.recorded, self.datagrams = listener.getsockname()[1], b"", 0
        self._front, self._back = (socket.socket(type=socket.SOCK_DGRAM) for _ in range(2))
        self._front.bind(("127.0.0.1", self.port))
        self._back.bind(("127.0.0.1", 0))
        self._selector, self._client = selectors.DefaultSelector(), None
        for each, handler in (
            (listener, self._accept),
            (self._front, self._relay),
            (self._back, self._relay),
        ):
            self._selector.register(each, selectors.EVENT_READ, handler)
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    def close(self):
        self._stop.set()
        self._thread.join()
        for key in list(self._selector.get_map().values()):
            key.fileobj.close()

    def _run(self):
        while not self._stop.is_set():
            for key, _ in self._selector.select(0.1):
                with suppress(OSError):
                    key.data(key.fileobj)

    def _accept(self, listener):
        near, far = listener.accept()[0], socket.create_connection(self._to)
        for source, sink in ((near, far), (far, near)):
            self._selector.register(
                source, selectors.EVENT_READ, lambda source, sink=sink: self._copy(source, sink)
            )

    def _copy(self, source, sink):
        if data := source.recv(2**16):
            self.recorded += data
            sink.sendall(data)
        else:
            self._selector.unregister(source)
            source.close()
            sink.shutdown(socket.SHUT_WR)

    def _relay(self, source):
        data, sender = source.recvfrom(2048)
        self.recorded, self.datagrams = self.recorded + data, self.datagrams + 1
        self._client = sender if source is self._front else self._client
        sink, to = (self._back, self._to) if source is self._front else (self._front, self._client)
        altered = (int.from_bytes(data) ^ 1 << self._rng.randrange(8 * len(data))).to_bytes(len(data))
        for copy in (altered, data, data):
            sink.sendto(copy, to)
        source.sendto(data, sender)


@pytest.fixture
def locked(monkeypatch):
    monkeypatch.setenv("FRUIT_NINJAS_PASSWORD", "open sesame")


def test_a_round_is_played_through_a_meddler_who_learns_nothing(processes, locked, tmp_path):
    results = tmp_path / "results.jsonl"
    words = "--no-announce", "--players", 1, "--rounds", 1, "--seconds", 4, "--results", results
    server = processes.serve(*words, program=HASTY)
    proxy = Proxy(server.port)
    try:
        bot = processes.run(
            "bot", "--host", f"127.0.0.1:{proxy.port}", "--name", "Annabel", "--room", "hideout", "--json"
        )
    finally:
        proxy.close()
    assert (bot.returncode, processes.finish(server).returncode) == (0, 0)
    [line] = json.loads(results.read_text())["players"]
    assert line["sliced"] > 0 and json.loads(bot.stdout)["scores"] == {"Annabel": line["score"]}
    assert proxy.datagrams > 100
    assert [word for word in (b"Annabel", b"hideout", b"ninjas", b"sesame") if word in proxy.recorded] == []


def test_an_impostor_at_a_known_address_is_told_nothing_until_it_is_trusted(processes, locked, tmp_path):
    real = processes.serve("--no-announce", "--data", tmp_path / "real")
    visit = (
        "bot",
        "--host",
        f"127.1:{real.port}",
        "--name",
        "Annabel",
        "--seconds",
        2,
    )  # A name, to the client.
    assert processes.run(*visit).returncode == 0
    real.kill()
    real.wait()

    impostor = processes.serve("--no-announce", "--data", tmp_path / "impostor", "--port", real.port)
    refused = processes.run(*visit)
    assert refused.returncode == 1
    assert "has another key than last time" in refused.stderr and "--trust-new-key" in refused.stderr
    assert processes.run(*visit[:4], "Bob", "--seconds", 2, "--trust-new-key").returncode == 0
    impostor.terminate()
    log = processes.finish(impostor).stderr
    assert "Bob" in log and "Annabel" not in log
