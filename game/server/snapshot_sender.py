"""The traffic of each tick between one world and one client."""

from game.server.connection import Connection
from net.datagrams import HEADER, header
from net.inputs import Inbox
from net.limits import DATAGRAM_BYTES, HISTORY_TICKS, UDP_SILENCE_TICKS
from net.messages import State
from net.sealing import SEAL_BYTES
from systems.engine.server_world import ServerWorld

_ROOM_FOR_RECORDS = DATAGRAM_BYTES - HEADER.size - SEAL_BYTES
_TCP_SILENCE_TICKS = 20
_HOPELESS_TICKS = 120
_INTERPOLATION_TICKS = 2


class SnapshotSender:
    """Sends all that changed since the snapshot the client acknowledged, by the way that the client speaks.

    What does not fit a datagram goes over TCP, and so do the snapshots after it until it is
    acknowledged: none can then arrive before the one it builds on. A silent client is sent nothing.
    """

    def __init__(self, connection: Connection, world: ServerWorld, seat: int | None) -> None:
        self._connection, self._world, self._seat = connection, world, seat
        plan, now = world.plan, world.tick.number
        behind_ticks = _INTERPOLATION_TICKS + plan.game.snapshot_ticks if plan.sees_past else 0
        self.inbox = Inbox(
            plan.input,
            plan.schema,
            seat or 0,
            now,
            paced=plan.game.paced,
            behind_ticks=behind_ticks,
            glances=bool(plan.remembered),
        )
        self._audience: object = None
        self._bulk_at = 0
        self._udp_until, self._tcp_until = 0, now + _TCP_SILENCE_TICKS
        self._asked = False
        self.heard = 0
        """Datagrams since the server last looked."""
        self.sent = 0

    def hear(self, datagram: bytes, *, udp: bool) -> None:
        now = self._world.tick.number
        self.inbox.read(datagram, now)
        if self.inbox.too_early > now + _HOPELESS_TICKS:
            return  # No echo reaches that far. Silence makes the client dial again, with a new clock.
        self._asked = True
        if udp:
            self._udp_until = now + UDP_SILENCE_TICKS
        else:
            self._tcp_until = now + _TCP_SILENCE_TICKS

    def publish(self, now: int) -> None:
        world, inbox = self._world, self.inbox
        if self._seat is None:
            inbox.release(now, [])  # A spectator's commands go nowhere.
        udp, tcp = now <= self._udp_until, now <= self._tcp_until
        if not (udp or tcp or self._audience is None):  # It cannot speak before its first snapshot.
            return
        bulk_unacknowledged = inbox.ack < self._bulk_at
        baseline = self._bulk_at if bulk_unacknowledged else inbox.ack
        audience = world.audiences[self._seat]
        if audience is not self._audience or baseline < now - HISTORY_TICKS:
            if audience is self._audience and self._connection.unsent:
                return  # It has not even taken the last one.
            self._audience, self._bulk_at = audience, now
            self._stream(now, world.snapshot(self._seat, None), whole=True)
            return
        records = world.snapshot(self._seat, baseline)
        if not (records or self._asked):
            return
        self._asked = False
        if len(records) > _ROOM_FOR_RECORDS:
            self._bulk_at, bulk_unacknowledged = now, True
        if tcp or bulk_unacknowledged:
            self._stream(now, records, whole=False)
        if udp and not bulk_unacknowledged:
            self.sent += 1
            connection = self._connection
            sealed = connection.sealer.seal(header(now, inbox.echo) + records)
            connection.datagrams.append((sealed, connection.address))

    def _stream(self, now: int, records: bytes, *, whole: bool) -> None:
        self._connection.send(State(now, max(0, self.inbox.echo), whole, records))
