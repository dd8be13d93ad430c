"""A recorded lap, and its form as a replay."""

import hashlib
from bisect import bisect_right
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple, Self

from components.players import Choice, Player, Presence, Score, Tally
from components.race import Car, Kit, Motion, Pose, Progress, Radio, Standing
from components.round import Phase, Round, Timer
from components.wire import WIRES
from net.limits import TICK_HZ
from net.records import Record
from systems.engine.scene import Scene
from systems.race import course
from systems.race.laps import GATE_DEPTH_NODES
from systems.race.settings import Snapshot
from systems.race.track import Track

_ROUND, _PLAYER, _CAR = range(3)


class Sample(NamedTuple):
    tick: int
    pose: Pose
    motion: Motion


def crossing(track: Track, gate: int, before: Sample, after: Sample) -> float | None:
    """The moment at which a car drove forwards through a gate, if it did between the two samples."""
    if (
        not -GATE_DEPTH_NODES
        < track.lead(before.motion.node, gate)
        < 0
        <= track.lead(after.motion.node, gate)
    ):
        return None
    x, y, _, dx, dy, _ = track.nodes[gate % track.count]
    short, past = (abs((pose.x - x) * dx + (pose.y - y) * dy) for pose in (before.pose, after.pose))
    return before.tick + (after.tick - before.tick) * short / (short + past or 1)


@dataclass(frozen=True, slots=True)
class Lap:
    time_ms: int
    model: int
    samples: list[Sample]
    """At least two, with ticks that count from the lap's start."""

    def pose_at(self, tick: float) -> Pose | None:
        """None before the lap and after it."""
        index = bisect_right(self.samples, tick, key=lambda sample: sample.tick)
        if not 0 < index < len(self.samples):
            return None
        (start, before, _), (end, after, _) = self.samples[index - 1 : index + 1]
        wire = WIRES[Pose]
        pose: Pose = wire.shifted(before, wire.difference(after, before), (tick - start) / (end - start))
        return pose

    def split_ms(self, track: Track, gate: int) -> float | None:
        """How far into the lap it first passed that checkpoint."""
        ticks = (crossing(track, gate, before, after) for before, after in pairwise(self.samples))
        return next((1000 * tick / TICK_HZ for tick in ticks if tick is not None), None)

    def as_replay(self) -> list[Snapshot]:
        """A round with one car in it."""
        world = {
            _ROUND: (Round(Phase.PLAYING, starts_at=0), Timer()),
            _PLAYER: (Player(0, "Ghost"), Presence(), Choice(), Tally(), Score(), Radio()),
            _CAR: (Car(0, self.model), Kit(), Progress()),
        }
        whole: list[Record] = [
            (entity, type(part), part) for entity, parts in world.items() for part in parts
        ]
        whole.append((_PLAYER, Standing, Standing(place=1, best_lap_ms=self.time_ms)))
        snapshots: list[Snapshot] = [
            (tick, [(_CAR, Pose, pose), (_CAR, Motion, motion)]) for tick, pose, motion in self.samples
        ]
        snapshots[0][1].extend(whole)
        return snapshots

    def beats(self, replay: list[Snapshot]) -> bool:
        return self.time_ms < self.from_replay(replay).time_ms

    @classmethod
    def from_replay(cls, snapshots: list[Snapshot]) -> Self:
        values = [(tick, {kind: value for _, kind, value in records if value}) for tick, records in snapshots]
        samples = [
            Sample(tick, had[Pose], had[Motion]) for tick, had in values if Pose in had and Motion in had
        ]
        first = values[0][1]
        if len(samples) < 2 or Car not in first or not first.get(Standing, Standing()).best_lap_ms:
            raise ValueError("the ghost's file is a replay, but not of one lap")
        return cls(first[Standing].best_lap_ms, first[Car].model, samples)


class LapRecorder:
    """Notes where the player's own car goes, and cuts out each lap once the server has timed it."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._samples: list[Sample] = []
        self._lap_began_ms = 0
        self.split: tuple[int, float] | None = None
        """The checkpoint that the car passed with this frame, if any, and how many ms into its lap."""

    def follow(self) -> Lap | None:
        """Call it once a frame. Gives the lap that has just been timed, if all of it was seen."""
        scene = self._scene
        entity, self.split = scene.owned(scene.seat, Car), None
        if entity is None:
            return None
        car = scene.components[entity]
        tick = scene.simulated - round(scene.delay) if (entity, Pose) in scene.buffers else scene.simulated
        if not self._samples or self._samples[-1].tick < tick:
            self._samples.append(Sample(tick, replace(car[Pose]), replace(car[Motion])))
            self._note_split(car[Progress])
        progress = car[Progress]
        if progress.lap_began_ms == self._lap_began_ms:
            return None
        self._lap_began_ms = progress.lap_began_ms
        end = scene.round.starts_at + round(progress.lap_began_ms * TICK_HZ / 1000)
        start = end - round(progress.last_lap_ms * TICK_HZ / 1000)
        whole = self._samples[0].tick <= start
        lap = [
            sample._replace(tick=sample.tick - start)
            for sample in self._samples
            if start <= sample.tick <= end
        ]
        self._samples = self._samples[max(0, sum(sample.tick < end for sample in self._samples) - 1) :]
        return Lap(progress.last_lap_ms, car[Car].model, lap) if whole and len(lap) > 1 else None

    def _note_split(self, progress: Progress) -> None:
        """By the predicted car, so it is known at once. The server may have heard of it already."""
        track: Track = self._scene.map
        due = track.gates[:-1][max(0, progress.gate - 1) : progress.gate + 1]
        for gate in due if len(self._samples) > 1 else ():
            if (tick := crossing(track, gate, *self._samples[-2:])) is not None:
                raced_ms = 1000 * (tick - self._scene.round.starts_at) / TICK_HZ
                self.split = gate, raced_ms - progress.lap_began_ms


def load_lap(scene: Scene) -> Lap | None:
    """The best lap kept for the scene's track. Raises ValueError for a damaged one."""
    snapshots = scene.game.settings.ghosts.load(_name(course.pack(scene.map.course)), scene.plan)
    return Lap.from_replay(snapshots) if snapshots else None


def keep_lap(scene: Scene, lap: Lap) -> None:
    """Saves it in the background, unless a quicker one is kept by then, such as the other player's."""
    track = course.pack(scene.map.course)
    scene.game.settings.ghosts.save(_name(track), scene.plan, track, lap.as_replay(), lap.beats)


def _name(track: bytes) -> str:
    """By content: an edited track starts afresh, and no name from a server becomes a path."""
    return hashlib.sha256(track).hexdigest()[:16]
