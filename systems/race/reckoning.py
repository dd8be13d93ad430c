"""Brings other cars up to the moment at which the player's own is shown.

The own car is predicted and the others are interpolated, so they trail it by a round trip and more: two car
lengths at speed, on a slow link. Left so, a player would hit cars that seem to be somewhere else.
"""

from components.race import Car, Pose
from net.limits import TICK_HZ
from systems.engine.scene import Scene
from systems.race.handling import GRAVITY
from systems.race.track import Track

LONGEST_LAG_SECONDS = 0.35


def lag_seconds(scene: Scene) -> float:
    """How far interpolated things trail the own car. Not at all, unless this side drives one."""
    if (scene.owned(scene.seat, Car), Pose) not in scene.placements:
        return 0.0
    unconfirmed = scene.outbox.unconfirmed
    held_ticks = max(0, scene.heard - unconfirmed[0][0] + 1) if unconfirmed else 0
    return max(0.0, min((scene.delay + held_ticks - 1) / TICK_HZ, LONGEST_LAG_SECONDS))


def carried(track: Track, pose: Pose, node: int, metres: float, climb: float, seconds: float) -> Pose:
    """The pose so much further down the road, in the same lane and at the same angle to it.

    Following the road errs far less than going straight on. `climb` is its speed upwards.
    """
    road = track.road_under(pose.x, pose.y, node)
    node, part, across, _ = road.locate(pose.x, pose.y, node)
    here, there = road.spot(node + part, across), road.spot(road.onward(node + part, metres), across)
    z = max(there.z, pose.z + (climb - GRAVITY * seconds / 2) * seconds)
    return Pose(
        pose.x + there.x - here.x, pose.y + there.y - here.y, z, pose.heading + there.heading - here.heading
    )
