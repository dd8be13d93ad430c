"""What a peer of Astro-MultiX sends and costs, with eight bots that fight on a LAN in memory."""

import math
import time
import timeit
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from statistics import fmean, quantiles, stdev

from benchmarks.figure import Figure
from components.astro import Course, Helm, Ship, Shot
from components.round import Phase
from game.catalog.astro import SKIRMISH
from game.client.bots import DEFAULT_SKILL
from net.conditioner import Conditions
from net.mesh.sealed_pulses import SealedPulses
from systems.astro.bot import Ace
from systems.astro.flight import gap, pose_of
from systems.astro.shipyard import SHIPS
from systems.astro.view.tracker import Tracker
from systems.engine.scene import Scene
from systems.engine.tick import Tick
from tests.peers import Lan

PEERS = 8
SECONDS, WATCHED_SECONDS = 60, 30
PASSWORD = "open sesame"
PULSES, PULSE_BYTES = 20_000, 48
FAR_MS, MATCHES, MATCH_SECONDS = 150, 200, 20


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


class Restless:
    """The worst pilot for the network: the stick moves in every tick, and the trigger is held."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def inputs(self, scene: Scene, tick: Tick) -> list[Helm]:
        return [Helm(math.sin(tick.number / 10) * self._rng.uniform(0.8, 1), tick.number % 90 < 60, True)]


class Watcher:
    """Compares, frame by frame, what each peer's window would draw with what the owners know."""

    def __init__(self, lan: Lan) -> None:
        self.pixels: list[float] = []
        self.degrees: list[float] = []
        self._lan = lan
        self._trackers = [Tracker(machine.scene, None) for machine in lan.players]  # type: ignore[arg-type]
        self._sightings: dict[tuple[int, int], dict[Tracker, float]] = {}
        self._frames: Counter[tuple[int, int]] = Counter()

    def look(self) -> None:
        truth = {
            each.own(Ship).badge: (each.own(Ship), pose_of(each.own(Course), each.scene.now))
            for each in self._lan.players
        }
        for tracker in self._trackers:
            tracker.scene.enter()
            tracker.update(self._lan.frame_seconds)
            for craft in tracker.flying():
                ship, pose = truth[craft.ship.badge]
                if craft is not tracker.own and craft.ship.life == ship.life:
                    self.pixels.append(abs(gap(craft.place, pose.place)))
                    self.degrees.append(
                        abs(math.degrees(math.remainder(craft.heading - pose.heading, math.tau)))
                    )
            for components in tracker.scene.components.values():
                if (shot := components.get(Shot)) and tracker.chart.is_live(shot, tracker.scene.now):
                    self._frames[shot.by, shot.since] += 1
                    self._sightings.setdefault((shot.by, shot.since), {}).setdefault(tracker, self._lan.now)

    def shots(self) -> tuple[list[float], float]:
        """How many ms after the shooter each other peer saw each shot, and the percentage never seen.

        A shot that hits in the tick that fires it is left out: others get only the hit, on any link.
        """
        shots = [sorted(each.values()) for shot, each in self._sightings.items() if self._frames[shot] > 1]
        shots = [times for times in shots if times[0] < self._lan.now - 1]
        late = [1000 * (at - times[0]) for times in shots for at in times[1:]]
        return late, 100 - 100 * len(late) / (len(shots) * (PEERS - 1))


def watch(title: str, *, loss_percent: float = 0, restless: bool = False, seed: int = 0) -> Iterator[Figure]:
    """What play on TCP costs, and how it looks."""
    with Lan(seed, Conditions(loss_percent=loss_percent), multicast=False, password=PASSWORD) as lan:
        gather(lan)
        for number, machine in enumerate(lan.players if restless else ()):
            machine.pilot = Restless(Random(number))
        watcher, before = Watcher(lan), {machine: machine.socket.ip_bytes for machine in lan.players}
        for _ in range(round(WATCHED_SECONDS / lan.frame_seconds)):
            lan.step()
            watcher.look()
        most = max(machine.socket.ip_bytes - start for machine, start in before.items())
    late, unseen = watcher.shots()
    yield Figure(f"Astro on TCP, {title}: busiest peer", most / WATCHED_SECONDS / 1000, "kB/s")
    for name, values, unit in (
        ("ship off by", watcher.pixels, "px"),
        ("heading off by", watcher.degrees, "°"),
        ("shot late by", late, "ms"),
    ):
        yield Figure(f"Astro on TCP, {title}: {name}, mean", fmean(values), unit)
        yield Figure(f"Astro on TCP, {title}: {name}, 99th percentile", quantiles(values, n=100)[-1], unit)
    yield Figure(f"Astro on TCP, {title}: shots never seen", unseen, "%")


def skirmish(seed: int) -> tuple[int, list[int]]:
    """The points of a far bot, and of two equal ones that are near each other. Each arrives first in turn."""
    game = replace(SKIRMISH, seconds=MATCH_SECONDS, countdown_seconds=2, fewest_players=3)
    with Lan(seed, game=game, sealed=False) as lan:
        machines = [lan.start(f"Pilot {number + 1}") for number in range(3)]
        for machine in machines:
            machine.pilot = Ace(DEFAULT_SKILL, Random(lan.rng.random()))
        far = machines.pop(seed % len(machines))
        far.socket.distance = FAR_MS / 2000
        lan.until(lambda: far.scene and far.scene.round.phase is Phase.OVER, 2 * MATCH_SECONDS)
        scores = far.scores()
    return scores.pop(far.name), list(scores.values())


def odds(matches: int = MATCHES) -> Iterator[Figure]:
    """The far bot is compared with each near one. A draw counts as half a win."""
    played = [skirmish(seed) for seed in range(matches)]
    wins = [fmean((far > each) + (far == each) / 2 for each in near) for far, near in played]
    shares = [far / (far + fmean(near)) for far, near in played]
    for what, values in (("wins", wins), ("share of points", shares)):
        error = 100 * stdev(values) / len(values) ** 0.5
        name = f"Astro skirmish: at {FAR_MS} ms, the far bot's {what} ({matches}, s.e. {error:.1f})"
        yield Figure(name, 100 * fmean(values), "%", at_least=45, at_most=55)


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
    yield from odds()
    yield from watch("bots")
    yield from watch("bots, 5% loss", loss_percent=5)
    yield from watch("restless", restless=True)
    yield from watch("restless, 5% loss", loss_percent=5, restless=True)
