"""The floor, the rails and the two goal lines."""

import functools
import math

import arcade
import esper

import resources
from components.pong import Ball, Leg
from systems.engine.scene import Scene
from systems.pong.court import END_PX, SIDE_PX, defender, end_of
from systems.pong.view.neon import tube
from systems.pong.view.vantage import MIDDLE_X, MIDDLE_Y, Flashes, Piece
from systems.view import theme
from systems.view.particles import Shape, Spray
from systems.view.stage import Stage
from systems.view.view import View

RAIL_COLOUR = (190, 110, 255)
RAIL_PX = 2.5
FOUNTAIN = Spray(Shape.SPARK, 46, speed=(150, 750), radius=(1.5, 3), spread=2.6, drag=4, glow=1)
SHOCK = Spray(Shape.RING, 1, speed=(0, 0), radius=(12, 12), seconds=(0.5, 0.5), growth=9, glow=1)


@functools.cache
def _floor() -> arcade.SpriteList[arcade.Sprite]:
    path, box = resources.path("pong", "images", "floor.jpg"), arcade.hitbox.algo_bounding_box
    sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
    sprites.append(arcade.Sprite(arcade.load_texture(path, hit_box_algorithm=box), 1, MIDDLE_X, MIDDLE_Y))
    return sprites


class Floor(View):
    shakes, spans_panes = False, True

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._floor = _floor()

    def draw(self) -> None:
        self._floor.draw()


class Arena(Piece):
    """A ball is mourned only on the server's word: the other player may yet turn out to have saved it."""

    reads = (Ball,)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._legs: dict[int, Leg] = {}
        self._goals = Flashes(0.6)

    def update(self, seconds: float) -> None:
        vantage = self.vantage
        self._goals.fade(seconds)
        for entity, shown in esper.get_component(Ball):
            # One that is streamed shows nothing but the server's word, a little later than it comes.
            ball = shown if (entity, Ball) in self.scene.buffers else self.scene.latest(entity, Ball)
            if ball.leg is not self._legs.get(entity, ball.leg) and vantage.fresh:
                self._announce(ball)
            self._legs[entity] = ball.leg
        for side in (-1, 1):
            place = vantage.place(side * (SIDE_PX + RAIL_PX), 0)
            vantage.tubes.append(tube(place, (RAIL_PX, END_PX + 20), RAIL_COLOUR, glow_px=26, heat=1))
        for seat in (0, 1):
            place, flash = vantage.place(0, end_of(seat) * (END_PX - 1)), self._goals[seat]
            colour = theme.seat_colour(seat)
            vantage.tubes.append(tube(place, (SIDE_PX, 2), colour, glow_px=30 + 110 * flash, heat=flash))

    def _announce(self, ball: Ball) -> None:
        own = self.vantage.is_own(ball.seat)
        if ball.leg is Leg.READY and own:
            self.vantage.play("ready", 0)
        elif ball.leg is Leg.OUT:
            seat, colour = defender(ball.y), theme.seat_colour(ball.seat)
            end = end_of(seat)
            self._goals[seat] = 0.3 if self.stage.preferences.reduced_motion else 1
            self.vantage.burst(FOUNTAIN, ball.x, end * END_PX, colour, -end * math.pi / 2)
            self.vantage.burst(SHOCK, ball.x, end * END_PX, colour)
            self.vantage.play("out", ball.x, *((1, 1) if own else (0.5, 1.5)))
            self.stage.shake(7 if own else 2)
