"""The wall, and its bricks as they crack and shatter."""

import math
from collections import deque
from dataclasses import replace

import esper

from components.pong import Ball, Power, Wall
from systems.engine.scene import Scene
from systems.pong.court import BRICK_HEIGHT_PX, BRICK_WIDTH_PX, Layout
from systems.pong.match.rules import gifts_of, is_between_walls, layout_of
from systems.pong.view.neon import POWER_COLOURS, tube
from systems.pong.view.vantage import MIDDLE_Y, Flashes, Piece
from systems.view import theme
from systems.view.hud import Popups, PopupStyle
from systems.view.particles import Shape, Spray
from systems.view.stage import Stage

PLAIN_COLOURS = ((255, 60, 170), (250, 60, 205), (215, 70, 255), (165, 85, 255), (125, 100, 255))
"""By row, from the middle outwards."""
TOUGH_COLOURS = {2: (50, 240, 170), 3: (255, 235, 90)}
"""By the hits that a brick still takes. Pips say the same."""
BOMB_COLOUR = (255, 150, 40)
HALF_SIZE_PX = (BRICK_WIDTH_PX / 2 - 2.5, BRICK_HEIGHT_PX / 2 - 2.5)
PIP_GAP_PX = 10
POINTS = PopupStyle(22, 0.8, 34, tidy=False)
BIG_POINTS = PopupStyle(36, 1.0, 44, tidy=False)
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
FEW_SHARDS = replace(SHARDS, count=9)
BLOOM = Spray(
    Shape.PUFF, 1, speed=(0, 0), radius=(46, 46), seconds=(0.3, 0.3), growth=1.6, opacity=0.6, glow=1
)
FIRE = Spray(Shape.PUFF, 7, speed=(40, 200), radius=(26, 44), seconds=(0.25, 0.5), growth=1.8, drag=4, glow=1)
SHOCK = Spray(Shape.RING, 1, speed=(0, 0), radius=(14, 14), seconds=(0.4, 0.4), growth=8, glow=1)
CHIPS = Spray(Shape.SPARK, 8, speed=(80, 260), radius=(1, 2), seconds=(0.2, 0.4), scatter=10, drag=5, glow=1)


class Bricks(Piece):
    """Keeps time with the balls, so a brick breaks in the very frame in which one is seen to touch it."""

    reads = (Wall, Ball)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._layout, self._gifts = Layout(b""), dict[int, Power]()
        self.shown, self._standing = Wall(), b""
        self._walls: deque[tuple[int, Wall]] = deque()
        """The one to show and those after it, each with the tick at which the server told of it."""
        self._looks: dict[tuple[int, int], bytes] = {}
        self._struck, self._broken = Flashes(0.25), Flashes(POINTS.seconds)
        self._popups = stage.find(Popups)
        self._popups.warm("+0123456789", POINTS)
        self._popups.warm("+0123456789", BIG_POINTS)

    def update(self, seconds: float) -> None:
        wall, vantage = self._wall(), self.vantage
        if layout_of(self.scene) is not self._layout:
            self._rebuild()
        self._struck.fade(seconds)
        self._broken.fade(seconds)
        if wall.hits != self.shown.hits:
            if vantage.fresh:
                self._strike([c for c in wall.struck_since(self.shown) if (c, 1) in self._looks], wall)
            self.shown = replace(wall)
            cells = range(len(self._layout.cells))
            self._standing = b"".join(self._looks.get((cell, wall.left(cell)), b"") for cell in cells)
        vantage.tubes.append(self._standing)
        throb = 0 if self.stage.preferences.reduced_motion else math.sin(self.scene.now / 7)
        for cell in self._layout.bombs:
            if wall.left(cell):
                place = vantage.place(*self._layout.middle(cell))
                vantage.tubes.append(
                    tube(place, HALF_SIZE_PX, BOMB_COLOUR, glow_px=22 + 10 * throb, radius_px=2)
                )
        for cell, flash in self._struck.items():
            place, colour = vantage.place(*self._layout.middle(cell)), theme.seat_colour(wall.striker(cell))
            vantage.tubes.append(
                tube(place, HALF_SIZE_PX, colour, heat=0.7, brightness=flash * flash, radius_px=4)
            )

    def _rebuild(self) -> None:
        self._layout, self._gifts, self.shown = layout_of(self.scene), gifts_of(self.scene), Wall()
        self._struck.clear()
        self._looks = {
            (cell, left): self._look(cell, left)
            for cell, hits in enumerate(self._layout.cells)
            for left in range(1, hits + 1)
        }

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
        if cell in self._layout.bombs:
            return b""  # It throbs, so each frame draws it anew.
        if cell in self._gifts:
            return tube((x, y), HALF_SIZE_PX, POWER_COLOURS[self._gifts[cell]], glow_px=14, fill=0.9)
        colour = TOUGH_COLOURS.get(left) or PLAIN_COLOURS[int(abs(y - MIDDLE_Y) // BRICK_HEIGHT_PX)]
        body = tube((x, y), HALF_SIZE_PX, colour, glow_px=14, fill=0.32, radius_px=4)
        pips = [(x + PIP_GAP_PX * (index - (left - 1) / 2), y) for index in range(left if left > 1 else 0)]
        return body + b"".join(tube(pip, (2.4, 2.4), theme.PAPER, glow_px=3) for pip in pips)

    def _strike(self, cells: list[int], wall: Wall) -> None:
        for cell in cells:
            self._struck[cell] = 1
            if wall.left(cell):
                x, y = self._layout.middle(cell)
                self.vantage.burst(CHIPS, x, y, TOUGH_COLOURS[wall.left(cell) + 1])
                self.vantage.play("crack", x, self._volume(wall.striker(cell)))
        for seat in (0, 1):
            if broken := [cell for cell in cells if wall.striker(cell) == seat and not wall.left(cell)]:
                self._shatter(broken, seat, wall)

    def _shatter(self, cells: list[int], seat: int, wall: Wall) -> None:
        """Bricks that break together make one sound, and show one sum."""
        vantage, layout, colour = self.vantage, self._layout, theme.seat_colour(seat)
        places, bombs = [layout.middle(cell) for cell in cells], layout.bombs.intersection(cells)
        x, y = (sum(along) / len(places) for along in zip(*places, strict=True))
        shards = SHARDS if len(cells) < 3 else FEW_SHARDS
        for place in places:
            vantage.burst(shards, *place, colour)
        vantage.burst(BLOOM, x, y, colour)
        for cell in bombs:
            vantage.burst(FIRE, *layout.middle(cell), BOMB_COLOUR)
            vantage.burst(SHOCK, *layout.middle(cell), theme.PAPER)
        run = sum(wall.striker(other) == seat for other in self._broken)  # Bricks in a row climb the scale.
        pitch = 2 ** (SCALE_SEMITONES[min(run, len(SCALE_SEMITONES) - 1)] / 12)
        vantage.play("shatter", x, self._volume(seat), pitch)
        if bombs:
            vantage.play("blast", x)
        self.stage.shake(12 if not wall.hits else 8 if bombs else 2 * vantage.is_own(seat))
        # A corrected prediction can break a brick twice.
        points = sum(layout.points(cell) for cell in cells if cell not in self._broken)
        if points and not is_between_walls(self.scene):
            look = (theme.PAPER, POINTS) if len(cells) == 1 else (colour, BIG_POINTS)
            self._popups.show(f"+{points}", *vantage.place(x, y), *look)
        self._broken.update(dict.fromkeys(cells, 1))

    def _volume(self, seat: int) -> float:
        return 1 if self.vantage.is_own(seat) or self.scene.seat is None else 0.55
