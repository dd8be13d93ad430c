"""`server --metrics-port`: Prometheus metrics at /metrics, and a health check at /health."""

import logging
from collections import Counter
from collections.abc import Iterator
from http import HTTPStatus
from time import perf_counter
from typing import Any, Protocol, runtime_checkable

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from game.errors import Failure
from game.server.room import Room
from game.server.service import Host, Service
from game.services.metrics_server import MetricsServer
from game.services.saving import SavingService
from net.address import Address

PREFIX = "fruit_ninjas_"
STALL_SECONDS = 2.0
TOTALS = {
    "ticks": "Ticks run; 60 a second while a room is open.",
    "late_ticks": "Ticks that were run late, without snapshots.",
    "busy_seconds": "Time spent in ticks. Its rate is the share of the server's one core in use.",
    "datagrams_in": "Datagrams received.",
    "datagrams_out": "Datagrams sent.",
    "bytes_in": "Bytes received over TCP and UDP, without their headers.",
    "bytes_out": "Bytes sent over TCP and UDP, without their headers.",
    "refusals": "Connections refused before they got into a room.",
    "faults": "Faults in a game's systems or in the server; the log has each.",
}

log = logging.getLogger(__name__)


@runtime_checkable
class Gauged(Protocol):
    """A service with a figure of its own to show."""

    def gauge(self) -> tuple[str, str, float]:
        """Its name, its meaning and its value. Another thread asks."""


class Metrics(Service, Collector):
    """All is counted when it is asked for, on the asker's thread, so it costs the tick nothing."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)
        self._rounds: Counter[tuple[str, str]] = Counter()
        self._ticked_at = perf_counter()

    def start(self, server: Host) -> None:
        super().start(server)
        try:
            self._http = MetricsServer(self.address, self.page)
        except (OSError, TypeError) as error:
            raise Failure(f"cannot serve metrics on {self.address}: {error}") from None
        self.address = Address(*self._http.socket.getsockname()[:2])
        log.info("metrics at http://%s/metrics", self.address)

    def tick(self, now: float) -> None:
        self._ticked_at = perf_counter()

    def finished(self, room: Room, result: dict[str, Any]) -> None:
        self._rounds[room.game.name, room.game.mode] += 1

    def close(self) -> None:
        self._http.close()

    def collect(self) -> Iterator[Metric]:
        server = self.server
        for name, meaning in TOTALS.items():
            yield CounterMetricFamily(PREFIX + name, meaning, getattr(server.counters, name))
        rounds = CounterMetricFamily(f"{PREFIX}rounds", "Rounds played to the end.", labels=("game", "mode"))
        for labels, count in self._rounds.copy().items():
            rounds.add_metric(labels, count)
        yield rounds

        listings = [room.listing() for room in server.rooms.copy().values()]
        rooms = GaugeMetricFamily(f"{PREFIX}rooms", "Open rooms.", labels=("game", "state"))
        for labels, count in Counter((listing.game, listing.state) for listing in listings).items():
            rooms.add_metric(labels, count)
        yield rooms
        players = sum(listing.players for listing in listings)
        yield GaugeMetricFamily(f"{PREFIX}players", "Seats taken, by bots too.", players)
        yield GaugeMetricFamily(f"{PREFIX}connections", "Open connections.", len(server.connections))
        yield GaugeMetricFamily(f"{PREFIX}draining", "1 after the first SIGTERM.", server.draining)
        failing = GaugeMetricFamily(
            f"{PREFIX}saving_fails", "1 while that cannot be saved.", labels=("what",)
        )
        for saver in self._savers():
            failing.add_metric([saver.what], bool(saver.trouble))
        yield failing
        for service in server.services:
            if isinstance(service, Gauged):
                name, meaning, value = service.gauge()
                yield GaugeMetricFamily(PREFIX + name, meaning, value)

    def page(self, path: str) -> tuple[HTTPStatus, bytes]:
        if path == "/metrics":
            return HTTPStatus.OK, generate_latest(self._registry)
        if path not in ("/health", "/healthz"):
            return HTTPStatus.NOT_FOUND, b"there are /metrics and /health\n"
        if perf_counter() - self._ticked_at > STALL_SECONDS:
            return HTTPStatus.SERVICE_UNAVAILABLE, b"stalled\n"
        if unsaved := [saver.what for saver in self._savers() if saver.trouble]:
            return HTTPStatus.SERVICE_UNAVAILABLE, f"cannot save {', '.join(unsaved)}\n".encode()
        if self.server.draining:
            return HTTPStatus.SERVICE_UNAVAILABLE, b"draining\n"
        return HTTPStatus.OK, b"ok\n"

    def _savers(self) -> list[SavingService]:
        return [service for service in self.server.services if isinstance(service, SavingService)]
