"""The seeded simulation: bots on a bad LAN join, crash and are split apart, and must then come to agree.

`python -m tests.storm 1000` runs the seeds below 1,000. The tests run the first few.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from random import Random
from typing import NamedTuple

from components.astro import Field
from net.conditioner import Conditions
from systems.astro.bot import Ace
from systems.astro.impacts import Impacts
from systems.astro.shipyard import SHIPS
from tests.peers import HeldInput, Lan

PEERS = 8
DEADLINE_SECONDS = 2.0
WATCHED_SECONDS = 3.0
_MISHAPS_A_SECOND = 1.5


class Outcome(NamedTuple):
    seconds_to_agree: float
    """From the calm until the last moment of disagreement."""
    clock_spread_ticks: float
    peers: int
    points: int
    level: int


def weather(seed):
    rng = Random(seed)
    with Lan(seed, Conditions(jitter_ms=100, loss_percent=10), frame_seconds=1 / 30, password="storm") as lan:
        for _ in range(rng.randint(1, PEERS)):
            _join(lan, rng)
        for _ in range(round(rng.uniform(4, 12) / lan.frame_seconds)):
            if len(lan.players) < PEERS and rng.random() < 2 * lan.frame_seconds:
                _join(lan, rng)
            if rng.random() < _MISHAPS_A_SECOND * lan.frame_seconds:
                _mishap(lan, rng)
            lan.step()
        _mishap(lan, rng)
        _calm(lan)
        calm = agreed = lan.now
        while lan.now < calm + WATCHED_SECONDS:
            lan.step()
            agreed = agreed if lan.agrees() else lan.now + lan.frame_seconds
        first = lan.players[0]
        points, level = sum(first.scores().values()), max(field.level for field in first.sees(Field))
        return Outcome(agreed - calm, lan.clock_spread_ticks(), len(lan.players), points, level)


def _join(lan, rng):
    machine = lan.start(
        rng.choice(("Ann", "Bob", "Cy", "Di")), ship=rng.choice(SHIPS), pace=rng.uniform(0.99, 1.01)
    )
    machine.pilot = Ace(rng.random(), Random(rng.random()))
    machine.socket.side = rng.choice(lan.players).socket.side


def _mishap(lan, rng):
    match rng.choice(("kill", "split", "split", "heal", "join", "massacre")):
        case "kill" if len(lan.players) > 1:
            lan.kill(rng.choice((lan.players[0], rng.choice(lan.players))))
        case "split":
            lan.split(*rng.sample(lan.players, rng.randint(1, len(lan.players))))
        case "heal":
            lan.split()
        case "join" if len(lan.players) < PEERS:
            _join(lan, rng)
        case "massacre":  # Runs are too short to clear a field, so some peers do that at a stroke, and race.
            for machine in rng.sample(lan.players, min(2, len(lan.players))):
                machine.clear_field()


def _calm(lan):
    """Nothing new happens: the split heals, pilots let go, and nothing hits anything. The link stays bad."""
    lan.split()
    for machine in lan.players:
        machine.pilot = HeldInput()
        for system in machine.world.systems:
            if isinstance(system, Impacts):
                system.split = system.wreck = lambda *_: None


def main(runs):
    with ProcessPoolExecutor() as pool:
        outcomes = list(pool.map(weather, range(runs), chunksize=5))
    late = [seed for seed, outcome in enumerate(outcomes) if outcome.seconds_to_agree > DEADLINE_SECONDS]
    print(
        f"{runs - len(late)} of {runs} runs agreed within {DEADLINE_SECONDS:g} s of calm; late seeds: {late}"
    )
    for name, values in zip(Outcome._fields, map(sorted, zip(*outcomes, strict=True)), strict=True):
        print(f"{name}: least {values[0]:.3g}, median {values[runs // 2]:.3g}, most {values[-1]:.3g}")
    return bool(late)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
