"""Events with a place."""

from components.race import Bang, Mine, Noise, Pose
from systems.engine.world import World

BANG_SECONDS = 0.6


def bang(world: World, noise: Noise, at: Pose | Mine, car: int, force: float = 20) -> None:
    """It lasts long enough to outlive lost snapshots."""
    world.spawn(Bang(noise, at.x, at.y, at.z, min(round(force), 255), car), seconds=BANG_SECONDS)
