"""Prediction that is on only while the link is slow."""

from net.clock import SharedClock
from systems.engine.plan import plan_for
from systems.engine.scene import Scene
from systems.replication.snapshots import ApplyReplication

SLOW_ROUND_TRIP_SECONDS = 0.060
# A link that hovers at the limit must not make the player's own moves jump about.
_ON_AFTER_SECONDS, _OFF_AFTER_SECONDS = 1.0, 10.0


class AutoPrediction:
    def __init__(self) -> None:
        self.on = False
        self._agreed_at: float | None = None

    def follow(self, scene: Scene, clock: SharedClock, now: float) -> None:
        slow = clock.link_round_trip > SLOW_ROUND_TRIP_SECONDS
        if slow == self.on or self._agreed_at is None:
            self._agreed_at = now
        elif now - self._agreed_at > (_ON_AFTER_SECONDS if slow else _OFF_AFTER_SECONDS):
            self.on, self._agreed_at = slow, now
            for system in scene.systems:
                if isinstance(system, ApplyReplication) and scene.game.predicts:
                    system.change_prediction(plan_for(scene.game, slow))
