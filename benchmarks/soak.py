"""Every server game for a long time, with bots that join, leave, crash and fall silent, at 2% loss.

It fails on any warning or error, on memory that grows, and on a round that is not recorded exactly once.
"""

import argparse
import json
import math
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from random import Random

from benchmarks.load import Served, serving
from components.round import Phase
from game import catalog
from game.arguments import between
from game.client.bots import Bot
from game.errors import Failure
from game.replay.library import saved_replays
from game.replay.session import ReplaySession
from game.services.scores import HighScores
from net.conditioner import Conditioner, Conditions
from net.limits import TICK_HZ
from net.link import SocketLink
from net.messages import Join, Reason
from systems.engine.game import Game

LINK = Conditions(loss_percent=2)
ROUND_SECONDS = 10
ROOM_SECONDS = 75
BOTS_A_GAME = 8
SPECTATOR_SHARE = 0.1
STAY_SECONDS = 5, 45
SILENCE_SECONDS = 12
GROWTH_MIB = 2.0


@dataclass
class Visit:
    bot: Bot
    fate: str
    until: float


class Crowd:
    """One game's bots. They move on to new rooms, in the game's next mode, every so often."""

    def __init__(self, modes: list[Game], folder: Path, rng: Random) -> None:
        self.name, self.folder, self._rng, self._first = modes[0].key, folder, rng, modes[0]
        self.fates: Counter[str] = Counter()
        self.faults: list[str] = []
        self.memory_mib: list[float] = []
        self.rounds_seen: set[tuple[str, int]] = set()
        self._modes, self._visits = cycle(modes), list[Visit]()
        self._moves = 0
        self._move_at = self._join_at = self._sample_at = 0.0

    def options(self) -> list[object]:
        files = ["--data", self.folder, "--record", self.folder, "--results", self.folder / "results"]
        game = ["--game", self._first.name, "--mode", self._first.mode]
        return [*game, "--seconds", ROUND_SECONDS, "--log-level", "info", *files]

    def update(self, server: Served, now: float) -> None:
        if now >= self._move_at:
            self._move_at, self._moves, self._game = now + ROOM_SECONDS, self._moves + 1, next(self._modes)
        if now >= self._join_at and len(self._visits) < BOTS_A_GAME:
            self._join_at = now + self._rng.uniform(0.5, 3)
            self._visits.append(self._newcomer(server, now))
        self._visits = [visit for visit in self._visits if self._goes_on(visit, now)]
        if now >= self._sample_at:
            self._sample_at = now + 1
            self.memory_mib.append(server.rss_mb())

    def leave(self) -> None:
        for visit in self._visits:
            visit.bot.leave()

    def _newcomer(self, server: Served, now: float) -> Visit:
        rng = self._rng
        room = f"soak-{self._moves}-{rng.randrange(math.ceil(BOTS_A_GAME / self._game.seats))}"
        join = Join("Bot", room, spectate=rng.random() < SPECTATOR_SHARE, game=self._game.key)
        bot = Bot(join, catalog.find, server.address, dial=lambda to: Conditioner(SocketLink(to), LINK, rng))
        return Visit(bot, rng.choice(("left", "crashed", "fell silent")), now + rng.uniform(*STAY_SECONDS))

    def _goes_on(self, visit: Visit, now: float) -> bool:
        bot, fate = visit.bot, visit.fate
        if bot.ending:
            fate = "found it full"
            if bot.ending.reason is not Reason.FULL:
                fate = "dropped out"
                self.faults.append(f"a bot dropped out: {bot.ending.text}")
        elif now < visit.until:
            bot.update(now)
            if bot.scene and bot.scene.round.phase is Phase.OVER:
                self.rounds_seen.add((bot.room, bot.scene.round.starts_at))
            return True
        elif fate == "fell silent" and now < visit.until + SILENCE_SECONDS:
            return True
        elif fate != "left" and bot.link:
            link, bot.shared.link = bot.link, None  # As when a process is killed: there is no goodbye.
            link.close()
        bot.leave()
        self.fates[fate] += 1
        return False

    def growth_mib(self) -> float:
        """From the second quarter of the run, when all is warm, to the last."""
        samples, quarter = self.memory_mib, len(self.memory_mib) // 4
        return statistics.median(samples[-quarter:]) - statistics.median(samples[quarter : 2 * quarter])

    def results(self) -> list[dict[str, object]]:
        return [json.loads(line) for line in (self.folder / "results").read_text().splitlines()]

    def audit(self) -> Iterator[str]:
        yield from self.faults
        log, results = (self.folder / "log").read_text(encoding="utf-8").splitlines(), self.results()
        yield from (line for line in log if " INFO " not in line)
        if self.growth_mib() > GROWTH_MIB:
            yield f"memory grew by {self.growth_mib():.1f} MiB"
        if sum(": over, " in line for line in log) != len(results):
            yield "the log and the results file have different numbers of rounds"
        if Counter(room for room, _ in self.rounds_seen) - Counter(line["room"] for line in results):
            yield "the bots saw a round end that the results file lacks"
        if HighScores(self.folder).rounds() != results:
            yield "the high scores and the results file differ"
        replays = saved_replays(self.folder)
        if not self._first.lasting:
            taped = Counter(json.dumps(replay.results) for replay in replays if replay.results)
            if not results or taped != Counter(map(json.dumps, results)):
                yield "no round finished, or the replays and the results file differ"
        for replay in replays:
            yield from _faults_in(replay.path)


def _faults_in(replay: Path) -> Iterator[str]:
    try:
        session = ReplaySession(replay, catalog.find)
    except Failure as failure:
        yield str(failure)
        return
    session.speed = 8
    for second in range(int(session.length) + 1):
        session.update(second / session.speed)
    if session.ending:
        yield session.ending.text
    session.leave()


def soak(crowds: list[Crowd], seconds: float) -> None:
    with ExitStack() as stack:
        servers = []
        for crowd in crowds:
            crowd.folder.mkdir()
            log = stack.enter_context((crowd.folder / "log").open("wb"))
            servers.append(stack.enter_context(serving(*crowd.options(), log=log)))
            stack.callback(crowd.leave)
        end = time.perf_counter() + seconds
        while (now := time.perf_counter()) < end:
            for crowd, server in zip(crowds, servers, strict=True):
                crowd.update(server, now)
            time.sleep(max(0.0, now + 1 / TICK_HZ - time.perf_counter()))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.soak", description=__doc__)
    parser.add_argument("--minutes", type=between(1.0, 1440.0), default=20, metavar="N")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    served: dict[tuple[str, bool], list[Game]] = {}  # A lasting world has its server to itself.
    for game in (game for name in catalog.names() for game in catalog.modes(name) if not game.peers):
        served.setdefault((game.name, game.lasting), []).append(game)
    with tempfile.TemporaryDirectory() as folder:
        crowds = [
            Crowd(modes, Path(folder, str(n)), Random(f"{arguments.seed}/{n}"))
            for n, modes in enumerate(served.values())
        ]
        soak(crowds, 60 * arguments.minutes)
        faults = [f"{crowd.name}: {fault}" for crowd in crowds for fault in crowd.audit()]
        for crowd in crowds:
            memory = f"{crowd.memory_mib[-1]:.1f} MiB ({crowd.growth_mib():+.2f})"
            fates = ", ".join(f"{count} {fate}" for fate, count in sorted(crowd.fates.items()))
            print(f"{crowd.name:<18} {len(crowd.results()):>4} rounds  {memory:<18} bots: {fates}")
    print("\n".join(faults) or "No error, flat memory, and every round recorded once.")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
