"""The system calls behind a server's UDP port: one a datagram, or on 64-bit Linux one for many."""

import ctypes
import mmap
import socket
import struct
import sys
from array import array
from itertools import accumulate
from typing import Any, TypeAlias

from net.limits import DATAGRAM_BYTES

Datagram: TypeAlias = tuple[bytes, Any]
"""With an address, in a form that only the calls which gave it understand."""

BATCH = 256
_SLOT_BYTES = DATAGRAM_BYTES + 1  # So that one which is too long shows.
_NAME_BYTES = {socket.AF_INET: 16, socket.AF_INET6: 28}
_VECTOR = struct.Struct("PN")  # struct iovec: start, size.
_HEADER = struct.Struct("PIPN32x")  # struct mmsghdr: name, its size, vector, their number.
_RECEIVED_WORD, _HEADER_WORDS = 14, 16  # Of 32 bits: where in a header the kernel puts a datagram's size.


class SingleCalls:
    """For sockets that do not block. Nothing here raises."""

    def receive(self, udp: socket.socket, most: int) -> list[Datagram]:
        """Up to `most`, which is no more than a `BATCH`."""
        datagrams = []
        for _ in range(most):
            try:
                datagrams.append(udp.recvfrom(_SLOT_BYTES))
            except BlockingIOError:
                break
            except OSError:  # On Windows: an earlier datagram met a closed port, or this one is too long.
                continue
        return datagrams

    def send(self, udp: socket.socket, datagrams: list[Datagram]) -> int:
        """Up to a `BATCH`. Returns the bytes sent."""
        size = 0
        for data, address in datagrams:
            try:
                size += udp.sendto(data, address)
            except OSError:  # As good as lost on the way.
                continue
        return size


class _Buffers:
    """Room for a batch, and the headers that point into it."""

    def __init__(self, name_bytes: int) -> None:
        self.data, self.names = mmap.mmap(-1, BATCH * _SLOT_BYTES), mmap.mmap(-1, BATCH * name_bytes)
        vectors, headers = mmap.mmap(-1, BATCH * _VECTOR.size), mmap.mmap(-1, BATCH * _HEADER.size)
        self.data_at, self.headers_at = _pointer(self.data), _pointer(headers)
        for slot in range(BATCH):
            vectors.write(_VECTOR.pack(self.data_at + slot * _SLOT_BYTES, _SLOT_BYTES))
            name_at, vector_at = (
                _pointer(self.names) + slot * name_bytes,
                _pointer(vectors) + slot * _VECTOR.size,
            )
            headers.write(_HEADER.pack(name_at, name_bytes, vector_at, 1))
        self.received: Any = memoryview(headers).cast("I")[_RECEIVED_WORD::_HEADER_WORDS]
        self.starts: Any = memoryview(vectors).cast("Q")[0::2]
        self.sizes: Any = memoryview(vectors).cast("Q")[1::2]


class BatchedCalls(SingleCalls):
    """`recvmmsg` and `sendmmsg`, which Python lacks. An address is the kernel's own bytes."""

    def __init__(self, family: socket.AddressFamily) -> None:
        libc, arguments = ctypes.CDLL(None), (ctypes.c_int, ctypes.c_void_p, ctypes.c_uint, ctypes.c_int)
        self._receive: Any = libc.recvmmsg
        self._send: Any = libc.sendmmsg
        self._receive.argtypes, self._send.argtypes = (*arguments, ctypes.c_void_p), arguments
        self._name_bytes = _NAME_BYTES[family]
        self._in, self._out = _Buffers(self._name_bytes), _Buffers(self._name_bytes)

    def receive(self, udp: socket.socket, most: int) -> list[Datagram]:
        buffers, step = self._in, self._name_bytes
        count: int = max(0, self._receive(udp.fileno(), buffers.headers_at, min(most, BATCH), 0, None))
        sizes: list[int] = buffers.received[:count].tolist()
        data, names = buffers.data, buffers.names[: count * step]
        return [
            (data[slot * _SLOT_BYTES : slot * _SLOT_BYTES + size], names[slot * step : (slot + 1) * step])
            for slot, size in enumerate(sizes)
        ]

    def send(self, udp: socket.socket, datagrams: list[Datagram]) -> int:
        buffers, count = self._out, len(datagrams)
        payloads = [data for data, _ in datagrams]
        joined, sizes = b"".join(payloads), array("Q", map(len, payloads))
        buffers.data[: len(joined)] = joined
        buffers.names[: count * self._name_bytes] = b"".join([address for _, address in datagrams])
        buffers.sizes[:count] = sizes
        buffers.starts[:count] = array("Q", accumulate(sizes, initial=buffers.data_at))[:count]
        done, size = 0, len(joined)
        while done < count:
            sent: int = self._send(udp.fileno(), buffers.headers_at + done * _HEADER.size, count - done, 0)
            if sent <= 0:  # The first is as good as lost on the way.
                size -= len(payloads[done])
            done += max(1, sent)
        return size


def best_calls(family: socket.AddressFamily) -> SingleCalls:
    batches = sys.platform == "linux" and sys.maxsize > 2**32 and sys.byteorder == "little"
    return BatchedCalls(family) if batches else SingleCalls()


def _pointer(buffer: mmap.mmap) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(buffer))
