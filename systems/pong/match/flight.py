"""The balls of a match, and the capsules."""

from components.pong import Ball, Bout, Capsule, Leg, Power, Powers, Progress, Spare, Spell, Wall
from systems.pong import physics
from systems.pong.court import BALL_RADIUS_PX, CONTACT_PX, PADDLE_BACK_PX, Layout, end_of
from systems.pong.flight import Flight
from systems.pong.match import rules


class MatchFlight(Flight):
    """Power-ups take effect here, on the balls' own time and against the same paths of the paddles.

    A paddle changes only by what it has caught itself, so its player always knows how it will be judged.
    """

    writes = (Ball, Wall, Progress, Bout, Powers, Capsule, Spare)

    def _step(self, balls: list[Ball], wall: Wall, now: int) -> None:
        world = self.world
        entity, bout = world.every(Bout)[0]
        if bout.left_ticks:
            bout.left_ticks -= 1
            self.changed(entity, Bout)
        if not bout.scores:
            if bout.spell is Spell.BUILDING and not bout.left_ticks:
                bout.spell, bout.left_ticks = Spell.OPEN, rules.WALL_TICKS
            if bout.spell is not Spell.DECIDED or not bout.left_ticks:
                return
        layout: Layout = world.map[bout.number % rules.WALLS]
        self._wear_off()
        self._break_bricks(balls, wall, layout, now)
        for ball in balls:
            if ball.wait_ticks == rules.BOUNTY_WAIT_TICKS and ball.leg is Leg.OUT:
                for cell in rules.bounty(wall, layout, ball):
                    if wall.left(cell):  # It may have gone up with the one before.
                        rules.demolish(wall, layout, cell, 1 - ball.seat)
        if world.every(Spare):
            for entity, spare in self._spares():
                if spare.leg is Leg.FLYING:
                    self._break_bricks([spare], wall, layout, now)
                    self.changed(entity, Spare)
        for entity, capsule in world.every(Capsule):
            if not capsule.taken and abs(capsule.y) < 2 * PADDLE_BACK_PX:
                self._drop(capsule, now)
                self.changed(entity, Capsule)

    def _wear_off(self) -> None:
        for entity, powers in self.world.every(Powers):
            if powers.wide_ticks or powers.fast_ticks or powers.sticky_ticks:
                powers.wide_ticks -= powers.wide_ticks > 0
                powers.fast_ticks -= powers.fast_ticks > 0
                powers.sticky_ticks -= powers.sticky_ticks > 0
                self.changed(entity, Powers)

    def _break_bricks(self, balls: list[Ball], wall: Wall, layout: Layout, now: int) -> None:
        hits = wall.hits
        self._move(balls, wall, layout, now)
        if wall.hits != hits:
            smashers = [ball.seat for ball in balls if physics.is_hastened(ball)]
            for cell in wall.struck_since(Wall(hits)):
                if wall.striker(cell) in smashers or not wall.left(cell):
                    rules.demolish(wall, layout, cell, wall.striker(cell))

    def _meet_paddle(self, ball: Ball, seat: int, paddle_x: float) -> None:
        powers, rally = rules.powers_of(self.world, seat), ball.rally
        physics.meet_paddle(ball, end_of(seat), paddle_x, rules.half_width(powers) + BALL_RADIUS_PX)
        if ball.rally > rally:
            if powers.sticky_ticks and not isinstance(ball, Spare):
                ball.leg, ball.wait_ticks = Leg.READY, rules.HOLD_TICKS
            elif powers.fast_ticks:
                physics.hasten(ball)

    def _serve(self, ball: Ball, seat: int) -> None:
        physics.serve(ball, end_of(seat))
        if rules.powers_of(self.world, seat).fast_ticks:
            physics.hasten(ball)

    def _drop(self, capsule: Capsule, now: int) -> None:
        world, seat = self.world, capsule.seat
        capsule.y += rules.FALL_PX_A_TICK * end_of(seat)
        if CONTACT_PX <= abs(capsule.y) <= PADDLE_BACK_PX and (entity := world.owned(seat, Powers)):
            powers, x = world.get(entity, Powers), self._paddle(seat, now)[0]
            if abs(capsule.x - x) <= rules.half_width(powers) + rules.CAPSULE_HALF_WIDTH_PX:
                capsule.taken, powers.caught, powers.last = True, powers.caught + 1, capsule.power
                self._empower(powers, capsule.power, x)
                self.changed(entity, Powers)

    def _empower(self, powers: Powers, power: Power, paddle_x: float) -> None:
        if power is Power.WIDE:
            powers.wide_ticks = rules.WIDE_TICKS
        elif power is Power.FAST:
            powers.fast_ticks = rules.FAST_TICKS
        elif power is Power.STICKY:
            powers.sticky_ticks = rules.STICKY_TICKS
        else:
            shares = list(rules.SPARE_SHARES)
            for entity, spare in self._spares():
                if shares and spare.seat == powers.seat and spare.leg is Leg.READY:
                    spare.x, spare.leg = paddle_x, Leg.FLYING
                    physics.send_off(spare, end_of(spare.seat), shares.pop())
                    self.changed(entity, Spare)

    def _spares(self) -> list[tuple[int, Spare]]:
        """In one order on both sides."""
        net_ids = self.world.net_ids
        return sorted(self.world.every(Spare), key=lambda found: net_ids[found[0]])
