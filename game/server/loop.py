"""The tick loop, in one thread: sleep until the tick, drain the sockets, step each room, send."""

import logging
import math
import time

from game.server.core import Server
from game.server.port import Port
from net.limits import TICK_HZ

log = logging.getLogger(__name__)
_IDLE_SECONDS = 0.1
_LOAD_SECONDS = 2
_GOODBYE_SECONDS = 0.5
_CATCH_UP_TICKS = 10 * TICK_HZ
_CLIENTS_A_DRAIN = 200  # A socket's buffer holds little more than this many datagrams on some systems.


class Loop:
    """Signal handlers and other threads end it by setting `drain_asked` or `stop_asked`."""

    def __init__(self, server: Server, port: Port) -> None:
        self._server, self._port = server, port
        self.drain_asked = self.stop_asked = False
        self._due = self._weighed_at = time.perf_counter()
        self._busy_seconds = 0.0

    def run(self) -> None:
        server, deadline = self._server, math.inf
        while not (self.stop_asked or server.done or server.now > deadline):
            if self.drain_asked and not server.draining:
                log.info("stopping once the running rounds are over; signal again to stop at once")
                deadline = server.now + server.options.drain_seconds
                server.drain()
            self._sleep()
            self._tick()
            if server.now >= self._weighed_at + _LOAD_SECONDS:
                self._weigh()

    def say_goodbye(self) -> None:
        server, port = self._server, self._port
        deadline = time.perf_counter() + _GOODBYE_SECONDS
        port.flush(server)
        while port.lingering and time.perf_counter() < deadline:
            port.wait(_GOODBYE_SECONDS / 10)
            port.read_streams(server)
            port.flush(server)

    def _sleep(self) -> None:
        server = self._server
        if not (server.rooms or server.handshake.waiting or server.handshake_queue):
            self._port.wait(_IDLE_SECONDS)
            self._due = time.perf_counter()
            return
        for naps in range(1 + len(server.connections) // _CLIENTS_A_DRAIN, 0, -1):
            time.sleep(max(0.0, self._due - time.perf_counter()) / naps)
            if naps > 1:
                self._port.read_datagrams(server)

    def _tick(self) -> None:
        server, port = self._server, self._port
        now = server.now = time.perf_counter()
        # Ticks that a stall has cost are made up without snapshots, so the shared clock keeps true.
        missed = max(0, int((now - self._due) * TICK_HZ))
        self._due += (missed + 1) / TICK_HZ
        server.counters.late_ticks += missed
        for _ in range(min(missed, _CATCH_UP_TICKS)):
            server.step(publish=False)
        port.read_streams(server)
        port.read_datagrams(server)
        server.step()
        port.flush(server)
        server.counters.busy_seconds += time.perf_counter() - now

    def _weigh(self) -> None:
        """By the clock, so that a core which other programs share counts as the smaller core that it is."""
        now, busy_seconds = time.perf_counter(), self._server.counters.busy_seconds
        self._server.budget.measure((busy_seconds - self._busy_seconds) / (now - self._weighed_at))
        self._weighed_at, self._busy_seconds = now, busy_seconds
