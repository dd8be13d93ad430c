"""Messages on a byte stream: a length, a byte that names the message, and its fields."""

import struct
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from net.codec import Codec
from net.errors import ProtocolError
from net.layout import Layout

T = TypeVar("T")
_LENGTH = struct.Struct("<I")


class MessageTypes:
    """The messages that one side may send, none longer than `limit` bytes."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.codecs: dict[int, Codec[Any]] = {}
        self._numbers: dict[type, int] = {}

    def message(self, number: int, layout: Layout) -> Callable[[type[T]], type[T]]:
        """Declares a dataclass as a message. No number is given twice, so the order of imports is moot."""
        if number in self.codecs:
            raise ValueError(f"message {number} is already {self.codecs[number].kind.__name__}")

        def declare(kind: type[T]) -> type[T]:
            self.codecs[number] = Codec(kind, layout)
            self._numbers[kind] = number
            return kind

        return declare

    def encode(self, message: object) -> bytes:
        """The message without a length, as it would stand in a datagram."""
        number = self._numbers[type(message)]
        return bytes([number]) + self.codecs[number].pack(message)

    def decode(self, data: bytes) -> Any:
        if not data or data[0] not in self.codecs:
            raise ProtocolError("unknown message")
        return self.codecs[data[0]].unpack_whole(data, 1)

    def frame(self, message: object) -> bytes:
        data = self.encode(message)
        return _LENGTH.pack(len(data)) + data


class Reader:
    """Cuts a stream into messages, however its bytes were split or joined on the way."""

    def __init__(self, types: MessageTypes) -> None:
        self._types = types
        self._buffer = bytearray()

    def feed(self, data: bytes) -> Iterator[Any]:
        """Yields each message that is now complete. An oversized one is refused by its length alone."""
        self._buffer += data
        while len(self._buffer) >= _LENGTH.size:
            (length,) = _LENGTH.unpack_from(self._buffer)
            if length > self._types.limit:
                raise ProtocolError(f"a message is longer than {self._types.limit} bytes")
            end = _LENGTH.size + length
            if len(self._buffer) < end:
                return
            body = bytes(self._buffer[_LENGTH.size : end])
            del self._buffer[:end]
            yield self._types.decode(body)

    def take_rest(self) -> bytes:
        """What has come behind the last message, for when the stream goes on in another form."""
        rest = bytes(self._buffer)
        self._buffer.clear()
        return rest
