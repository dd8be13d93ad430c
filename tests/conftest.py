import gc
import os
import socket
import sys

import pytest
from hypothesis import HealthCheck, settings

from tests.windows import DOZE_VARIABLE

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")
pytest_plugins = ["game.testing"]

# Containers often forbid bytecode, and then each process that a test starts compiles all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["FRUIT_NINJAS_NO_AUDIO"] = "1"  # Tests leave the speakers and the microphone alone.
os.environ["PYGLET_DEBUG_GL"] = "1"  # A bad call to OpenGL fails its test.
sys.dont_write_bytecode = False
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()  # The tests and what they import last, so the collector need not look at them again.


def pytest_collection_modifyitems(items):
    for item in items:
        if {"window", "desktop", "Desktop"} & {*item.fixturenames, *item.function.__code__.co_names}:
            item.add_marker("window")


@pytest.fixture(autouse=True)
def private_machine(monkeypatch, tmp_path_factory):
    """Keeps each test, and what it starts, to loopback and away from the user's files."""
    for variable in ("FRUIT_NINJAS_DISCOVERY_PORT", "FRUIT_NINJAS_PEER_PORT"):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind(("127.0.0.1", 0))
            monkeypatch.setenv(variable, str(probe.getsockname()[1]))
    monkeypatch.setenv("FRUIT_NINJAS_INTERFACE", "127.0.0.1")
    monkeypatch.setenv("FRUIT_NINJAS_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv(DOZE_VARIABLE, "1")
    monkeypatch.delenv("FRUIT_NINJAS_PASSWORD", raising=False)


@pytest.fixture
def unwatched(monkeypatch):
    """Spares a long or crowded match the audit of each call, for systems that other tests play with it."""
    monkeypatch.setattr("systems.engine.audit.is_audited", lambda _: False)


@pytest.fixture
def processes(tmp_path):
    """Starts `python -m game …` for real, and ends what is left of it after the test."""
    from tests.processes import Processes

    with Processes(tmp_path) as started:
        yield started
