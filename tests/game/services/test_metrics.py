import socket
from contextlib import closing
from dataclasses import replace
from http.client import HTTPConnection

import pytest
from prometheus_client.parser import text_string_to_metric_families

from components.round import Phase
from game import services
from game.catalog.fruit import NINJAS
from game.errors import Failure
from game.server.options import Options
from game.services import metrics
from game.services.metrics import Metrics
from net.address import Address


@pytest.fixture
def match(host):
    chosen = services.chosen(Options(game=NINJAS, announce=False, metrics_port=0))
    match = host(replace(NINJAS, countdown_seconds=0.1), services=chosen, seconds=0.2, bots=1)
    match.address = chosen[-1].address
    return match


def get(match, path):
    with closing(HTTPConnection(*match.address, timeout=30)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.read().decode()


def test_the_figures_follow_the_server_and_are_for_this_machine_only(match):
    match.join("Ann")
    match.reach(Phase.OVER)
    samples = {
        (sample.name.removeprefix("fruit_ninjas_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(get(match, "/metrics")[1])
        for sample in family.samples
    }
    assert samples["rooms", "fruit", "over"] == samples["rounds_total", "fruit", "ninjas"] == 1
    assert samples["players",] == 2
    assert samples["ticks_total",] == match.server.counters.ticks
    assert ("unsaved_rounds",) in samples
    assert match.address.host == "127.0.0.1"


def test_health_tells_a_stall_and_a_drain(match, monkeypatch):
    monkeypatch.setattr(metrics, "STALL_SECONDS", 600)
    with socket.create_connection(match.address):  # One who says nothing holds nobody up.
        assert get(match, "/health") == (200, "ok\n")
    assert get(match, "/other")[0] == 404
    match.server.drain()
    assert get(match, "/health") == (503, "draining\n")
    monkeypatch.setattr(metrics, "STALL_SECONDS", -1)
    assert get(match, "/health") == (503, "stalled\n")


def test_a_taken_port_is_named():
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(Failure, match="cannot serve metrics on"),
    ):
        Metrics(Address(*taken.getsockname())).start(None)
