"""What each edit of Fruit Ninjas' lists costs in bytes and saves in delay. See docs/performance.md.

Both are counted in virtual time, through the real server and clients.
"""

import statistics
from collections.abc import Iterator

from benchmarks.figure import Figure
from components.fruit import Pointer, SwordOwner
from components.round import Phase
from components.space import Position
from game.catalog.fruit import NINJAS
from game.testing import Match
from net.conditioner import Conditions
from net.limits import TICK_HZ
from systems.engine.game import Game
from systems.fruit.flight import Flight
from systems.fruit.slice_detection import SliceDetection
from systems.fruit.sword_movement import SwordMovement
from systems.replication.countdown import Countdown
from tests.systems.fruit.edits import BOTH, CLIENT, SERVER, edited

EDITS = {
    "as shipped": {},
    "Flight streamed": {Flight: SERVER},
    "SwordMovement predicted": {SwordMovement: BOTH},
    "SwordMovement the owner's": {SwordMovement: CLIENT},
    "SliceDetection the owner's": {SliceDetection: CLIENT},
    "Countdown sent": {Countdown: SERVER},
}
LAG_MS = 100


def traffic(game: Game) -> tuple[float, float]:
    """Bytes a client-second, down and up, over a round of five swords that never rest."""
    with Match(game, players=5, audit=False) as match:
        bots = [match.bot(f"Bot {number}", style="sweep") for number in range(5)]

        def totals() -> tuple[float, int, int]:
            links = [bot.traffic for bot in bots]
            return match.now, sum(t.received_bytes for t in links), sum(t.sent_bytes for t in links)

        match.start()
        before = totals()
        match.reach(Phase.OVER)
        seconds, down, up = (end - start for start, end in zip(before, totals(), strict=True))
    return down / seconds / len(bots), up / seconds / len(bots)


def delay_ms(game: Game) -> float:
    """How far the own sword, as it is drawn, trails a pointer that moves at a steady speed."""
    speed_px_a_tick = 4
    with Match(game, players=1, audit=False) as match:
        ann = match.join(link=Conditions(lag_ms=LAG_MS))
        match.start().run(5)
        behind = []
        for x in range(0, 1200, speed_px_a_tick):
            ann.press(Pointer(x, 10))
            match.step()
            shown = ann.scene.shown(ann.scene.owned(ann.seat, SwordOwner), Position)
            behind.append((x - shown.x) / speed_px_a_tick)
    return statistics.median(behind) / TICK_HZ * 1000


def measure() -> Iterator[Figure]:
    for name, places in EDITS.items():
        game = edited(NINJAS, places)
        down, up = traffic(game)
        yield Figure(f"{name}: down", down, "B/s")
        yield Figure(f"{name}: up", up, "B/s")
        yield Figure(f"{name}: own sword's delay at +{LAG_MS} ms", delay_ms(game), "ms")
