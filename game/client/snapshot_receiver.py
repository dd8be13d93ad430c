"""The traffic of each tick between a client's scene and the server."""

from collections import deque

from game.client.session import Traffic
from net.clock import SharedClock
from net.datagrams import HEADER, NONE, widen
from net.errors import ProtocolError
from net.limits import HEARTBEAT_TICKS, HISTORY_TICKS, TICK_HZ, UDP_SILENCE_TICKS
from net.messages import Counted, State
from systems.engine.scene import Scene, Snapshot
from systems.engine.tick import Pilot

_FAR_AHEAD_TICKS = 10 * TICK_HZ


class SnapshotReceiver:
    """Keeps the shared clock, hands the scene its snapshots, and makes the input datagrams."""

    def __init__(self, scene: Scene, traffic: Traffic, now: float) -> None:
        self._scene, self._traffic = scene, traffic
        self.loaded_at = now
        self.clock: SharedClock | None = None
        self._ack = self._echo = self._sent = self._probed = -HISTORY_TICKS
        self._sent_at: deque[tuple[int, float]] = deque(maxlen=HISTORY_TICKS)
        self._owes_ack = False
        self._udp_heard = -HISTORY_TICKS
        self._udp_ticks: deque[int] = deque(maxlen=10 * TICK_HZ)
        self._counted: Counted | None = None

    def hear_state(self, state: State, now: float) -> None:
        if self.clock is None:
            if not state.whole:
                raise ProtocolError("the first snapshot is not a whole one")
            self.clock = SharedClock(state.tick, self.loaded_at, now, self._scene.game.snapshot_ticks)
        self._take(self.clock, state.tick, state.echo, state.whole, state.records, now)

    def hear_datagram(self, data: bytes, now: float) -> None:
        if self.clock is None:
            return
        low_bits, distance = HEADER.unpack_from(data)
        tick = widen(low_bits, int(self.clock.present))
        if tick < self.clock.present + _FAR_AHEAD_TICKS:
            self._take(
                self.clock, tick, -1 if distance == NONE else tick - distance, False, data[HEADER.size :], now
            )
            self._udp_heard = max(self._udp_heard, tick)
            self._udp_ticks.append(tick)

    def hear_count(self, counted: Counted) -> None:
        last, self._counted = self._counted, counted
        if last and counted.datagrams > last.datagrams:
            arrived = len({tick for tick in self._udp_ticks if last.tick < tick <= counted.tick})
            self._traffic.loss_percent = max(0.0, 100 - 100 * arrived / (counted.datagrams - last.datagrams))

    def advance(self, now: float, pilot: Pilot | None) -> None:
        clock, scene, traffic = self.clock, self._scene, self._traffic
        if clock is None:
            return
        clock.advance(now)
        scene.pilot = pilot
        if scene.plan.sees_past:
            scene.advance(clock.present - clock.delay)
        else:
            scene.advance(clock.present, clock.delay)
        traffic.round_trip_ms, traffic.jitter_ms = clock.round_trip * 1000, clock.jitter * 1000
        traffic.clock_offset_ms, traffic.delay_ms = clock.error * 1000 / TICK_HZ, clock.delay * 1000 / TICK_HZ

    def speak(self, now: float) -> tuple[bytes, bytes]:
        """This tick's datagram, as it is to go by TCP and by UDP. Either may be empty."""
        scene, tick = self._scene, self._scene.simulated
        if self.clock is None or tick <= self._sent:
            return b"", b""
        inputs = scene.plan.sends_input and bool(scene.outbox.unconfirmed)
        uploads = scene.uploads.since(self._echo, tick) if scene.uploads.latest > self._echo else b""
        if not (inputs or uploads or self._owes_ack or tick >= self._sent + HEARTBEAT_TICKS):
            return b"", b""
        self._sent, self._owes_ack = tick, False
        self._sent_at.append((tick, now))
        datagram = scene.outbox.datagram(tick, self._ack, uploads, inputs)

        udp_works = self.clock.present - self.clock.delay - self._udp_heard < UDP_SILENCE_TICKS
        self._traffic.transport = "UDP" if udp_works else "TCP"
        if udp_works:
            return b"", datagram
        if tick < self._probed + HEARTBEAT_TICKS // 2:
            return datagram, b""
        self._probed = tick
        return datagram, datagram

    def _take(self, clock: SharedClock, tick: int, echo: int, whole: bool, data: bytes, now: float) -> None:
        clock.advance(now)
        clock.arrived(tick)
        if tick <= self._ack:
            return
        scene = self._scene
        scene.inbox.append(
            Snapshot(tick, scene.schema.decode(data, 0, self._traffic.by_component), whole, echo)
        )
        self._ack, self._echo = tick, max(self._echo, echo)
        self._owes_ack = self._owes_ack or bool(data)
        while self._sent_at and self._sent_at[0][0] <= echo:
            sent_tick, sent_at = self._sent_at.popleft()
            self._traffic.echoes.append(now - sent_at)
            if sent_tick == echo:
                clock.answered(tick, sent_at, now)
