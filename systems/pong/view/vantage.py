"""The court as this player sees and hears it."""

from collections.abc import Sequence

from systems.engine.scene import Scene
from systems.pong.court import SIDE_PX, end_of
from systems.pong.view.neon import NEON
from systems.view import sound, theme
from systems.view.batch import Batch
from systems.view.hud import Popups
from systems.view.particles import Particles, Spray
from systems.view.stage import Stage
from systems.view.view import View

MIDDLE_X, MIDDLE_Y = theme.FIELD_WIDTH / 2, theme.FIELD_HEIGHT / 2
STALL_TICKS = 45


class Vantage(View):
    """Mirrors the court end for end, so that the own paddle is at the bottom and left is still left.

    The views after it fill `tubes` in their `update`. It draws those and their sparks. Two players at one
    keyboard share the first one's.
    """

    spans_panes = True

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        sound.preload("pong")
        self.near_seat = scene.seat or 0
        self.up = -end_of(self.near_seat)
        """The sign of the court's y that is up on the screen."""
        self.tubes: list[bytes] = []
        self.fresh = False
        """False in the first frame and after a stall, when what has changed is old news."""
        self._seen_at = -STALL_TICKS - 1.0
        self._neon, self._sparks = Batch(NEON), Particles(1024)

    def place(self, x: float, y: float) -> tuple[float, float]:
        return MIDDLE_X + x, MIDDLE_Y + y * self.up

    def is_own(self, seat: int) -> bool:
        """Whether the seat is played at this window."""
        return self.scene.seat is not None and (seat == self.scene.seat or self.stage.keys.panes > 1)

    def burst(self, spray: Spray, x: float, y: float, colour: Sequence[int], direction: float = 0) -> None:
        self._sparks.emit(spray, *self.place(x, y), colour, direction * self.up)

    def play(self, name: str, x: float, volume: float = 1, pitch: float = 1) -> None:
        sound.play(f"pong/{name}", volume, pitch, 0.6 * x / SIDE_PX)

    def update(self, seconds: float) -> None:
        sound.music("pong/music")
        self.fresh, self._seen_at = self.scene.now - self._seen_at < STALL_TICKS, self.scene.now
        self.tubes.clear()
        self._sparks.update(seconds)

    def draw(self) -> None:
        self._neon.load(b"".join(self.tubes))
        self._neon.draw(density=self.stage.density)
        self._sparks.draw()


class Piece(View):
    """A view of something on the court."""

    spans_panes = True

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self.vantage = stage.find(Vantage)


class CourtPopups(Popups):
    spans_panes = True


class Flashes(dict[int, float]):
    """Lights by number, each fading from 1 until it is gone."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds

    def __missing__(self, key: int) -> float:
        return 0.0

    def fade(self, seconds: float) -> None:
        for key in list(self):
            self[key] -= seconds / self._seconds
            if self[key] <= 0:
                del self[key]
