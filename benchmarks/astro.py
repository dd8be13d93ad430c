"""What a peer of Astro-MultiX sends and costs, with eight bots that fight on a LAN in memory."""

import time
import timeit
from collections.abc import Iterator
from random import Random

from benchmarks.figure import Figure
from game.client.bots import DEFAULT_SKILL
from net.conditioner import Conditions
from net.mesh.sealed_pulses import SealedPulses
from systems.astro.bot import Ace
from systems.astro.shipyard import SHIPS
from tests.peers import Lan

PEERS = 8
SECONDS = 60
PASSWORD = "open sesame"
PULSES, PULSE_BYTES = 20_000, 48


def gather(lan: Lan) -> None:
    for number in range(PEERS):
        join = lan.players[0].address if lan.players and not lan.multicast else None
        lan.join(f"Pilot {number + 1}", ship=SHIPS[number % len(SHIPS)], join=join)
    for number, machine in enumerate(lan.players):
        machine.pilot = Ace(DEFAULT_SKILL, Random(number))


def _fight(lan: Lan) -> tuple[float, float]:
    """The busiest peer's kB a second, and a peer's milliseconds of CPU a second."""
    with lan:
        gather(lan)
        before, began = [machine.socket.ip_bytes for machine in lan.players], time.process_time()
        lan.run(SECONDS)
        cpu_seconds = time.process_time() - began
        most = max(
            machine.socket.ip_bytes - start for machine, start in zip(lan.players, before, strict=True)
        )
    return most / SECONDS / 1000, 1000 * cpu_seconds / SECONDS / PEERS


def _sealing() -> tuple[float, float]:
    """The microseconds to seal a pulse and open it, at best, and the bytes that it gains."""
    ours, theirs, pulse = SealedPulses(0, 1, 1), SealedPulses(0, 2, 1), bytes(PULSE_BYTES)
    theirs.take_over(ours.handover(), 0)
    tries = timeit.repeat(lambda: theirs.open(ours.seal(pulse), 0), number=PULSES, repeat=5)
    return 1e6 * min(tries) / PULSES, len(ours.seal(pulse)) - len(pulse)


def measure() -> Iterator[Figure]:
    sent, cpu = _fight(Lan(password=PASSWORD))
    yield Figure("Astro: IP bytes from the busiest of 8 peers", sent, "kB/s", at_most=4)
    yield Figure("Astro: CPU of a bot peer, without sockets", cpu, "ms/s")
    sent, _ = _fight(Lan(conditions=Conditions(jitter_ms=100, loss_percent=10), password=PASSWORD))
    yield Figure("Astro: the same at 10% loss and 100 ms jitter", sent, "kB/s", at_most=4)
    sent, _ = _fight(Lan(multicast=False, password=PASSWORD))
    yield Figure("Astro: the same with multicast blocked, all on TCP", sent, "kB/s")
    sent, cpu = _fight(Lan(sealed=False))
    yield Figure("Astro: IP bytes if nothing were sealed", sent, "kB/s")
    yield Figure("Astro: CPU if nothing were sealed", cpu, "ms/s")
    microseconds, gained = _sealing()
    yield Figure("Astro: sealing a pulse and opening it", microseconds, "µs", at_most=4)
    yield Figure("Astro: bytes that sealing adds to a pulse", gained, "B", at_most=20)
