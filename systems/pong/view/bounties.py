"""What a ball that went off costs its owner."""

from components.pong import Ball, Leg, Wall
from systems.engine.scene import Scene
from systems.pong.court import BRICK_HEIGHT_PX, BRICK_WIDTH_PX, END_PX, defender, end_of
from systems.pong.match import rules
from systems.pong.view.neon import tube
from systems.pong.view.vantage import Piece
from systems.view import theme
from systems.view.stage import Stage

TAIL_SPARKS, TAIL_SHARE = 6, 0.03
FRAME_PX = (BRICK_WIDTH_PX / 2, BRICK_HEIGHT_PX / 2)


class Bounties(Piece):
    """A bolt in the other player's colour flies from where it left to each of the bricks that it forfeits."""

    reads = (Ball, Wall)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._burning: set[int] = set()

    def update(self, seconds: float) -> None:
        scene, burning = self.scene, set()
        for entity, ball in scene.every(Ball):
            left = (ball.wait_ticks - rules.BOUNTY_WAIT_TICKS - scene.now % 1) / rules.BOUNTY_FUSE_TICKS
            sure = scene.latest(entity, Ball).leg is Leg.OUT or self.vantage.is_own(defender(ball.y))
            if ball.leg is Leg.OUT and left > 0 and sure and not rules.is_between_walls(scene):
                burning.add(entity)
                self._bolts(ball, 1 - left)
                if entity not in self._burning and self.vantage.fresh:
                    self.vantage.play("bounty", ball.x)
        self._burning = burning

    def _bolts(self, ball: Ball, progress: float) -> None:
        vantage, layout, colour = self.vantage, rules.layout_of(self.scene), theme.seat_colour(1 - ball.seat)
        start = complex(ball.x, end_of(defender(ball.y)) * END_PX)
        for cell in rules.bounty(self.scene.one(Wall), layout, ball):
            goal = layout.middle(cell)
            vantage.tubes.append(tube(vantage.place(*goal), FRAME_PX, colour, fill=progress, radius_px=5))
            for spark in range(TAIL_SPARKS):
                at = start + (complex(*goal) - start) * max(0, progress - spark * TAIL_SHARE)
                place, life = vantage.place(at.real, at.imag), 1 - spark / TAIL_SPARKS
                vantage.tubes.append(tube(place, (3 * life, 3 * life), colour, heat=1, brightness=life))
