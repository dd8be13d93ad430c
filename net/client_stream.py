"""A client's end of the stream: `Hello` in the clear, and all else inside TLS."""

from collections.abc import Iterator
from typing import Any

from net.errors import ProtocolError
from net.framing import Reader
from net.messages import DOWN, UP, Farewell, Hello, StartTls
from net.tls import TlsStream


class ClientStream:
    def __init__(self, *, in_process: bool = False) -> None:
        """Only a link within one process goes without encryption."""
        self._reader, self._unsent = Reader(DOWN), UP.frame(Hello())
        self._tls = None if in_process else TlsStream()
        self.private = in_process
        """Whether the messages that it now gives can only have come from the server."""

    @property
    def server_key(self) -> bytes:
        return self._tls.server_key if self._tls else b""

    @property
    def damaged(self) -> bool:
        """Whether TLS has found bytes that the server did not send."""
        return bool(self._tls and self._tls.damaged)

    def feed(self, data: bytes) -> Iterator[Any]:
        """Yields each message that is now complete. Of those in the clear, that is `Farewell` alone."""
        if not self.private:
            match next(self._reader.feed(data), None):
                case None:
                    return
                case Farewell() as farewell:
                    yield farewell
                    return
                case StartTls():
                    self.private, data = True, self._reader.take_rest()
                case _:
                    raise ProtocolError("it does not encrypt")
        yield from self._reader.feed(self._tls.decrypt(data) if self._tls else data)

    def send(self, message: object) -> None:
        self.write(UP.frame(message))

    def write(self, frames: bytes) -> None:
        if self._tls:
            self._tls.encrypt(frames)
        else:
            self._unsent += frames

    def outgoing(self) -> bytes:
        """TLS begins right behind `Hello`, which saves a round trip."""
        data, self._unsent = self._unsent, b""
        return data + self._tls.outgoing() if self._tls else data
