"""Checkpoints, laps and their times."""

from components.race import Car, Motion, Pose, Progress, Standing
from net.limits import TICK_HZ
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick
from systems.race.driving import Driving
from systems.race.track import Track

GATE_DEPTH_NODES = 20
"""Further than a car can get in one tick, however many of its commands arrive at once."""


class Laps(ServerSystem):
    """A lap counts once a car has driven forwards through every gate, in order.

    It is timed by the command that crossed the line, whose date the server has bounded, less the time
    that the car took from the line to where it is. So a slow link costs no time.
    """

    reads = (Car, Pose, Motion)
    writes = (Progress, Standing)
    reads_input = True
    follows = (Driving,)

    def open(self) -> None:
        self._nodes: dict[int, int] = {}

    def process(self, tick: Tick) -> None:
        world = self.world
        track: Track = world.map
        for command in reversed(tick.commands):  # Each car stands where its last command left it.
            entity = world.owned(command.seat, Car)
            if entity is None:
                continue
            node = world.get(entity, Motion).node
            before, self._nodes[entity] = self._nodes.get(entity, node), node
            while node != before and world.round.running(command.start):
                gate = track.gates[world.get(entity, Progress).gate]
                if not -GATE_DEPTH_NODES < track.lead(before, gate) < 0 <= track.lead(node, gate):
                    break
                self._pass_gate(entity, command.end)
                before = gate

    def _pass_gate(self, entity: int, time: float) -> None:
        track: Track = self.world.map
        car = self.world.components[entity]
        seat, progress = car[Car].seat, car[Progress]
        progress.gate = (progress.gate + 1) % len(track.gates)
        self.changed(entity, Progress)
        standing = self.world.of(seat, Standing)
        if progress.gate or standing.time_ms or self.world.round.ends_at <= self.world.tick.number:
            return
        line, pose, motion = track.nodes[0], car[Pose], car[Motion]
        past_m = (pose.x - line.x) * line.dx + (pose.y - line.y) * line.dy
        speed = max(motion.vx * line.dx + motion.vy * line.dy, 1.0)
        now_ms = round(1000 * ((time - self.world.round.starts_at) / TICK_HZ - past_m / speed))
        progress.last_lap_ms, progress.lap_began_ms = now_ms - progress.lap_began_ms, now_ms
        standing.best_lap_ms = min(standing.best_lap_ms or progress.last_lap_ms, progress.last_lap_ms)
        standing.laps += 1
        if standing.laps == track.course.laps:
            standing.time_ms = now_ms
        self.changed(self.world.players[seat], Standing)
