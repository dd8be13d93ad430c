"""A round of bots, shown in a terminal."""

import shutil
import sys
import time

from components.players import Player, Score
from components.round import Phase
from game.client.session import Session
from game.errors import Failure
from net.limits import TICK_HZ
from systems.engine.results import result_of
from systems.engine.scene import Scene

LOG_EVERY_SECONDS = 5
REDRAW_TICKS = 6


def watch_in_terminal(watcher: Session, seconds: float) -> None:
    """On a terminal one line follows the round as it is played. Elsewhere it is logged at full speed."""
    live = sys.stdout.isatty()
    every_ticks = REDRAW_TICKS if live else LOG_EVERY_SECONDS * TICK_HZ
    began, tick = time.perf_counter(), 0
    try:
        while True:
            watcher.update((tick := tick + 1) / TICK_HZ)
            scene = watcher.scene
            if watcher.ending:
                raise Failure(watcher.ending.text)
            if not scene or not scene.ready or scene.now < scene.round.starts_at:
                continue
            played = (scene.now - scene.round.starts_at) / TICK_HZ
            if scene.round.phase is Phase.OVER or (scene.game.lasting and played >= seconds):
                print("\n" * live + _table(scene))
                return
            if tick % every_ticks == 0:
                width = shutil.get_terminal_size().columns - 1
                line = f"{played:3.0f} s   {_standings(scene)}"
                print(f"\r{line:<{width}.{width}}" if live else line, end="" if live else "\n", flush=True)
                time.sleep(max(began + tick / TICK_HZ - time.perf_counter(), 0) * live)
    finally:
        watcher.leave()


def _standings(scene: Scene) -> str:
    seats = sorted(scene.players)
    return "   ".join(f"{scene.of(seat, Player).name} {scene.of(seat, Score).points:>4}" for seat in seats)


def _table(scene: Scene) -> str:
    result = result_of(scene, "")
    lines = ["Results", *(f"Team {team['name']:<14}{team['score']:>6}" for team in result.get("teams", ()))]
    for place, player in enumerate(result["players"], 1):
        rest = (
            f"{key.replace('_', ' ')} {player[key]}" for key in player if key not in ("name", "score", "bot")
        )
        lines.append(f"{place}. {player['name']:<16}{player['score']:>6}   {', '.join(rest)}".rstrip())
    return "\n".join(lines)
