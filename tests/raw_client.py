"""A client that says just what a test gives it, inside TLS, and keeps what it hears."""

from net import limits
from net.client_stream import ClientStream
from net.messages import UP, Farewell


class RawClient:
    def __init__(self, match, origin="loopback"):
        """Its key exchange waits for no turn."""
        self._server, self._stream, self._heard = match.server, ClientStream(), []
        self.connection = self._server.accept(origin)
        self._server.handshake_queue.turns = limits.TokenBucket(1e9, 1e9)
        for _ in range(2):
            self.write(b"")
            self.heard()

    @property
    def state(self):
        return self.connection.state

    def send(self, *messages):
        self.write(b"".join(map(UP.frame, messages)))

    def write(self, frames):
        self._stream.write(frames)
        self._server.receive(self.connection, self._stream.outgoing())

    def heard(self):
        data = bytes(self.connection.unsent)
        self.connection.unsent.clear()
        self._heard += self._stream.feed(data)
        return self._heard

    @property
    def farewell(self):
        last = self.heard()[-1]
        assert isinstance(last, Farewell) and self.state.name == "CLOSED"
        return last


def knock(match, *messages, origin="loopback"):
    client = RawClient(match, origin)
    client.send(*messages)
    return client
