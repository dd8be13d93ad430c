"""A player's inputs on their way to the server: the client's `Outbox` and the server's `Inbox`."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from net.codec import Codec
from net.datagrams import HEADER, NONE, OLDEST_AGE_TICKS, RECORDS_FOLLOW, header, read_header
from net.errors import ProtocolError
from net.limits import AHEAD_TICKS, HEARTBEAT_TICKS, HISTORY_TICKS, REWIND_TICKS, TICK_HZ
from net.records import Record, Schema

T = TypeVar("T")

_REPEAT_BYTES = 300
_FIRST_GROUP = HEADER.size
_JITTER_TICKS = 4
_GLANCE_STEPS = 16
_MOST_UPLOADS = 2 * REWIND_TICKS


@dataclass(slots=True)
class Command:
    """One input, and the stretch of the shared clock that it covers, in ticks."""

    seat: int
    input: Any
    before: Any
    """The same seat's previous input, or None."""
    start: float
    end: float
    tick: int
    """When the client says it made it. Only `start` and `end` are held to the limit on rewinding."""
    glance: "Glance | None" = None

    def inputs(self, kind: type[T]) -> tuple[T, T]:
        """`input` and `before`, with their type known. A seat's first input stands for both."""
        return self.input, self.input if self.before is None else self.before


class Glance(NamedTuple):
    """The frame that a player was looking at, in a game that judges by what they saw."""

    time: float
    """On the shared clock, and held to the limit on rewinding."""
    own_too: bool
    """Their own entities were shown in the past as well, since their client does not move them."""

    def byte(self, tick: int) -> int:
        return self.own_too << 7 | max(0, min(round((tick - self.time) * _GLANCE_STEPS), 127))

    @classmethod
    def of(cls, byte: int, tick: int, floor: float = -math.inf) -> "Glance":
        return cls(max(floor, tick - (byte & 127) / _GLANCE_STEPS), byte > 127)


class Upload(NamedTuple):
    """What a client's own systems had written by its `tick`, knowing the server's snapshot `ack`."""

    tick: int
    ack: int
    records: list[Record]


class Outbox:
    """Keeps a client's commands until the server has applied them."""

    def __init__(self, codec: Codec[Any], seat: int) -> None:
        self._codec, self._seat = codec, seat
        self._before: Any = None
        self.unconfirmed: deque[tuple[int, list[Command], bytes]] = deque(maxlen=HISTORY_TICKS)

    def add(self, tick: int, inputs: Sequence[Any], glance: Glance | None = None) -> list[Command]:
        """Returns the very commands that the server will make of these inputs, quantized alike."""
        packed = [self._codec.pack(value) for value in inputs]
        commands = []
        for index, data in enumerate(packed):
            value, start = self._codec.unpack(data)[0], tick - 1 + index / len(packed)
            commands.append(
                Command(self._seat, value, self._before, start, start + 1 / len(packed), tick, glance)
            )
            self._before = value
        if commands:
            self.unconfirmed.append(
                (tick, commands, b"".join([bytes([glance.byte(tick)] if glance else ()), *packed]))
            )
        return commands

    def confirm(self, echo: int) -> None:
        while self.unconfirmed and self.unconfirmed[0][0] <= echo:
            self.unconfirmed.popleft()

    def datagram(self, tick: int, ack: int, records: bytes = b"", inputs: bool = True) -> bytes:
        """The newest inputs, and as many older ones as are worth repeating."""
        groups = b""
        for made, commands, packed in reversed(self.unconfirmed) if inputs else ():
            if tick - made > OLDEST_AGE_TICKS or len(groups) > _REPEAT_BYTES:
                break
            groups = bytes([(tick - made) << 4 | len(commands) - 1]) + packed + groups
        return header(tick, ack) + groups + (bytes([RECORDS_FOLLOW]) + records if records else b"")


class Inbox:
    """Makes one client's datagrams into commands: each once, in order, and dated no earlier than is fair."""

    def __init__(
        self,
        codec: Codec[Any],
        schema: Schema,
        seat: int,
        now: int,
        *,
        paced: bool,
        behind_ticks: int,
        glances: bool = False,
    ) -> None:
        """A client that is shown the past acts a round trip and `behind_ticks` late, others half a trip."""
        assert codec.size is not None
        self._codec, self._size, self._schema, self.seat = codec, codec.size, schema, seat
        self._paced, self._glances, self._opened = paced, glances, now
        self._share, self._margin = 1.0 if behind_ticks else 0.5, behind_ticks + _JITTER_TICKS
        self.last_input: Any = None
        self._waiting: list[Command] = []
        self._hold_ticks = self._worst_ticks = 0
        self.uploads: list[Upload] = []
        """Each belongs with the commands of its tick, so it is due once `echo` has reached that."""
        self.heard = now - HISTORY_TICKS
        """The client has told all that it did up to this tick."""
        self.echo = self.heard
        """Its commands up to this tick have been handed to the systems, or ignored as too early."""
        self._due = self.heard
        self.too_early = -1
        """The tick of its last datagram, if that was dated too far ahead to count."""
        self.ack = -1
        """The newest snapshot that it holds."""
        self.round_trip_ticks = 0.0
        self.floor = float(now - REWIND_TICKS)
        """No command still to come will be dated before this."""

    def read(self, data: bytes, now: int) -> None:
        """Takes in a datagram that arrived after tick `now`. A malformed one changes nothing."""
        size, length, heard = self._size, len(data), self.heard
        if length < _FIRST_GROUP:
            raise ProtocolError("an input datagram is cut short")
        tick, distance = read_header(data, now)
        if distance != NONE and tick - distance < self._opened:
            return  # It acknowledges a snapshot of the last world.
        self.too_early = tick if tick > now + AHEAD_TICKS else -1
        if not heard < tick <= now + AHEAD_TICKS:
            return

        fresh: list[Command] = []
        before, floor, at, previous = self.last_input, self.floor, _FIRST_GROUP, -HISTORY_TICKS * 2
        while at < length and (head := data[at]) != RECORDS_FOLLOW:
            made, count = tick - (head >> 4), (head & 15) + 1
            at, glance = at + 1, None
            if self._glances and at < length:
                at, glance = at + 1, Glance.of(data[at], made, floor)
            end = at + count * size
            if made <= previous or (self._paced and count > 1):
                raise ProtocolError("inputs are out of order, or too many")
            previous = made
            if made > heard:
                start, share = made - 1 if made - 1 > floor else floor, 1 / count
                while at < end:
                    value, at = self._codec.unpack(data, at)
                    fresh.append(Command(self.seat, value, before, start, start + share, made, glance))
                    before, start = value, start + share
            at = end
        if at > length:
            raise ProtocolError("an input is cut short")
        if at < length:
            ack = self.ack if distance == NONE else tick - distance
            self.uploads.append(Upload(tick, ack, self._schema.decode(data, at + 1)))
            if len(self.uploads) > _MOST_UPLOADS:
                self.uploads.pop(0)

        self.heard, self.last_input = tick, before
        self._waiting = self._waiting + fresh if self._waiting else fresh
        if self._paced and fresh:
            self._worst_ticks = max(self._worst_ticks, now + 1 - fresh[0].tick)
        ack = tick - distance
        if distance != NONE and self.ack < ack <= now:
            sample = now - ack
            if tick - heard >= HEARTBEAT_TICKS:  # An idle client acknowledges late: go by its clock instead.
                sample = min(sample, max(0, 2 * (now - tick)))
            self.round_trip_ticks += (sample - self.round_trip_ticks) * (0.05 if self.ack >= 0 else 1)
            self.ack = ack

    def release(self, now: int, commands: list[Command]) -> float:
        """Appends the commands that are due at tick `now`. Returns the new `floor`."""
        waiting = self._waiting
        due = self._due = min(self.heard, self._pace(now)) if self._paced else self.heard
        # Ignored inputs are answered too: only an echo tells a client that its clock runs ahead.
        self.echo = due if due > self.too_early else self.too_early
        count = 0
        while count < len(waiting) and waiting[count].tick <= due:
            commands.append(waiting[count])
            count += 1
        if count:
            self._waiting = waiting[count:]
        floor = due if due >= now - _JITTER_TICKS else max(due, now - self.rewind_ticks)
        if floor > self.floor:
            self.floor = floor
        return self.floor

    @property
    def rewind_ticks(self) -> float:
        """How far back its commands may be dated."""
        return min(self.round_trip_ticks * self._share + self._margin, REWIND_TICKS)

    def _pace(self, now: int) -> int:
        """The newest tick to release: late enough that jitter leaves no gap between commands."""
        if self._hold_ticks < min(self._worst_ticks, REWIND_TICKS):
            self._hold_ticks += 1
        elif now % TICK_HZ == 0:
            self._hold_ticks -= (self._hold_ticks - self._worst_ticks + 1) // 2
            self._hold_ticks, self._worst_ticks = min(self._hold_ticks, REWIND_TICKS), 0
        return max(self._due, now - self._hold_ticks)
