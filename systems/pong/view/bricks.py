"""The wall, and its bricks as they crack and shatter."""

from collections import deque
from dataclasses import replace

import esper

from components.pong import Ball, Wall
from systems.engine.scene import Scene
from systems.pong.court import BRICK_HEIGHT_PX, BRICK_WIDTH_PX, Layout
from systems.pong.view.neon import tube
from systems.pong.view.vantage import MIDDLE_Y, Flashes, Piece
from systems.view import theme
from systems.view.hud import Popups, PopupStyle
from systems.view.particles import Shape, Spray
from systems.view.stage import Stage

PLAIN_COLOURS = ((255, 60, 170), (250, 60, 205), (215, 70, 255), (165, 85, 255), (125, 100, 255))
"""By row, from the middle outwards."""
TOUGH_COLOURS = {2: (50, 240, 170), 3: (255, 235, 90)}
"""By the hits that a brick still takes. Pips say the same."""
HALF_SIZE_PX = (BRICK_WIDTH_PX / 2 - 2.5, BRICK_HEIGHT_PX / 2 - 2.5)
PIP_GAP_PX = 10
POINTS = PopupStyle(22, 0.8, 34, tidy=False)
SCALE_SEMITONES = (0, 3, 5, 7, 10, 12)

SHARDS = Spray(
    Shape.SHARD,
    24,
    speed=(60, 420),
    radius=(2, 5.5),
    seconds=(0.45, 0.9),
    scatter=18,
    drag=3.5,
    spin=12,
    glow=0.5,
)
BLOOM = Spray(
    Shape.PUFF, 1, speed=(0, 0), radius=(46, 46), seconds=(0.3, 0.3), growth=1.6, opacity=0.6, glow=1
)
CHIPS = Spray(Shape.SPARK, 8, speed=(80, 260), radius=(1, 2), seconds=(0.2, 0.4), scatter=10, drag=5, glow=1)


class Bricks(Piece):
    """Keeps time with the balls, so a brick breaks in the very frame in which one is seen to touch it."""

    reads = (Wall, Ball)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._layout: Layout = scene.map
        self._shown, self._standing = Wall(), b""
        self._walls: deque[tuple[int, Wall]] = deque()
        """The one to show and those after it, each with the tick at which the server told of it."""
        self._looks = {
            (cell, left): self._look(cell, left)
            for cell, hits in enumerate(self._layout.cells)
            for left in range(1, hits + 1)
        }
        self._struck, self._broken = Flashes(0.25), Flashes(POINTS.seconds)
        self._popups = stage.find(Popups)
        self._popups.warm("+0123", POINTS)

    def update(self, seconds: float) -> None:
        wall, vantage = self._wall(), self.vantage
        self._struck.fade(seconds)
        self._broken.fade(seconds)
        if wall.hits != self._shown.hits:
            for cell in wall.struck_since(self._shown) if vantage.fresh else ():
                self._strike(cell, wall)
            self._shown = replace(wall)
            cells = range(len(self._layout.cells))
            self._standing = b"".join(self._looks.get((cell, wall.left(cell)), b"") for cell in cells)
        vantage.tubes.append(self._standing)
        for cell, flash in self._struck.items():
            place, colour = vantage.place(*self._layout.middle(cell)), theme.seat_colour(wall.striker(cell))
            vantage.tubes.append(
                tube(place, HALF_SIZE_PX, colour, heat=0.7, brightness=flash * flash, radius_px=4)
            )

    def _wall(self) -> Wall:
        """Balls that the server streams are shown late, so its news of the wall waits for them."""
        scene, walls, wall = self.scene, self._walls, self.scene.one(Wall)
        if not any((entity, Ball) in scene.buffers for entity, _ in esper.get_component(Ball)):
            return wall
        if not walls or walls[-1][1] != wall:
            walls.append((scene.heard, replace(wall)))
        while len(walls) > 1 and walls[1][0] <= scene.now - scene.delay:
            walls.popleft()
        return walls[0][1]

    def _look(self, cell: int, left: int) -> bytes:
        x, y = self.vantage.place(*self._layout.middle(cell))
        colour = TOUGH_COLOURS.get(left) or PLAIN_COLOURS[int(abs(y - MIDDLE_Y) // BRICK_HEIGHT_PX)]
        body = tube((x, y), HALF_SIZE_PX, colour, glow_px=14, fill=0.32, radius_px=4)
        pips = [(x + PIP_GAP_PX * (index - (left - 1) / 2), y) for index in range(left if left > 1 else 0)]
        return body + b"".join(tube(pip, (2.4, 2.4), theme.PAPER, glow_px=3) for pip in pips)

    def _strike(self, cell: int, wall: Wall) -> None:
        vantage, (x, y), seat = self.vantage, self._layout.middle(cell), wall.striker(cell)
        colour, own = theme.seat_colour(seat), seat == self.scene.seat
        volume = 1 if own or self.scene.seat is None else 0.55
        self._struck[cell] = 1
        if wall.left(cell):
            vantage.burst(CHIPS, x, y, TOUGH_COLOURS[wall.left(cell) + 1])
            vantage.play("crack", x, volume)
            return
        vantage.burst(BLOOM, x, y, colour)
        vantage.burst(SHARDS, x, y, colour)
        run = sum(wall.striker(other) == seat for other in self._broken)  # Bricks in a row climb the scale.
        vantage.play("shatter", x, volume, 2 ** (SCALE_SEMITONES[min(run, len(SCALE_SEMITONES) - 1)] / 12))
        self.stage.shake(12 if not wall.hits else 2 * own)
        if cell not in self._broken:  # A corrected prediction can break a brick twice.
            self._popups.show(f"+{self._layout.points(cell)}", *vantage.place(x, y), style=POINTS)
        self._broken[cell] = 1
