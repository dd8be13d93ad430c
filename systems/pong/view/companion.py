"""A second player at the same keyboard."""

from typing import ClassVar

from components.pong import Footprints, Paddle
from systems.engine.scene import Scene
from systems.view.stage import Stage
from systems.view.view import View


class Companion(View):
    """Lends the second player's paddle and its path to the first one's scene, which both of them look at.

    So neither paddle trails its hand, and neither's return is guessed, however far away the server is.
    """

    _second: ClassVar[Scene | None] = None

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        if stage.pane:
            Companion._second = scene

    def paddle(self, entity: int) -> Paddle:
        """As this frame should draw it."""
        if found := self._original(entity):
            return found[0].shown(found[1], Paddle)
        return self.scene.shown(entity, Paddle)

    def update(self, seconds: float) -> None:
        for entity, _ in self.scene.every(Paddle):
            found = self._original(entity)
            path = found and found[0].components[found[1]].get(Footprints)
            held = self.scene.components[entity].get(Footprints)
            if path and path is not held:
                self.scene.add(entity, path)
            elif held and not path and not self.scene.controls(entity):
                self.scene.remove(entity, Footprints)

    def close(self) -> None:
        if Companion._second is self.scene:
            Companion._second = None

    def _original(self, entity: int) -> tuple[Scene, int] | None:
        """The second player's scene and their paddle in it, if this is a copy of that."""
        second = Companion._second
        if second is None or second is self.scene or second.seat != self.scene.owner(entity):
            return None
        original = second.owned(second.seat, Paddle)
        return None if original is None else (second, original)
