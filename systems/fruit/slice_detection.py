"""Which fruit a sword passed through, and when."""

import math
from dataclasses import dataclass

from components.fruit import RADIUS_PX, RECENT_CUTS, Cut, Cuts, FruitKind, Pointer, Sliced, SwordOwner, Toss
from components.space import Position, Velocity
from net.inputs import Command
from net.limits import TICK_HZ
from systems.engine.system import System
from systems.engine.tick import Tick
from systems.engine.world import World
from systems.fruit.flight import TOP_SPEED_PX_A_TICK, Flight, place
from systems.fruit.sword_movement import on_field

CONTEST_TICKS = 9
"""A cut this soon after another player's is a fruit snatched from under the blade."""
RECUT_TICKS = 5
"""A blade that has left a fruit can cut it again after this long."""
_PAUSE_TICKS = 9  # A sword that rests for longer has ended its stroke.
HAND_PX_A_TICK = 150.0
"""The most that a hand keeps up: seven times across the field in a second."""
FLICK_TICKS = 10
"""A hand that has rested can cover what it would in this long at once: more than the field's width."""
LANDING_TICKS = 5
"""What it takes a finger to lift and come down again, beside the way between."""
_LONGEST_DEBT_TICKS = 20
_LARGEST_PX = float(max(RADIUS_PX.values()))


def entry(x: float, y: float, dx: float, dy: float, radius: float) -> float | None:
    """How far along the way from (x, y) by (dx, dy) it enters a circle round the origin, from 0 to 1."""
    outside, towards, length_squared = x * x + y * y - radius * radius, x * dx + y * dy, dx * dx + dy * dy
    if outside <= 0:
        return 0.0
    discriminant = towards * towards - length_squared * outside
    if towards >= 0 or discriminant < 0:
        return None
    share = (-towards - math.sqrt(discriminant)) / length_squared
    return share if share <= 1 else None


@dataclass(slots=True)
class Wrist:
    """The very quick hand that is taken to move a seat's pointer."""

    there_at: float = 0.0
    """The tick by which it is where the pointer is."""
    moved_at: int = -TICK_HZ
    landed_at: int = -TICK_HZ
    stroke: int = 0

    def land(self, tick: int, stride: float) -> None:
        """The time that the pointer was away pays for the way. One that keeps landing must also settle."""
        self.there_at += LANDING_TICKS + stride / HAND_PX_A_TICK
        if tick - self.landed_at < TICK_HZ:
            self.there_at = max(self.there_at, tick)
        self.there_at = min(self.there_at, tick + _LONGEST_DEBT_TICKS)
        self.landed_at, self.moved_at = tick, -TICK_HZ


class SliceDetection(System):
    """Tests each step of a pointer against the fruit as it flew when the player took that step.

    A step cuts only if a hand could have taken it. Each costs the time that a very quick hand would need,
    and a pointer that is ahead of its hand cuts nothing until that has caught up.
    """

    subject = SwordOwner
    reads = (FruitKind, Toss, Velocity, Position, Sliced)
    writes = (Cuts,)
    reads_input = True
    rewinds = (Flight,)

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._hands: dict[int, Wrist] = {}

    def process(self, tick: Tick) -> None:
        flying = self.world.query(Toss, Position, FruitKind)
        now, components = tick.number, self.world.components
        for command in tick.commands:
            pointer, before = command.inputs(Pointer)
            seat, x, y, made = command.seat, pointer.x, pointer.y, command.tick
            if (hand := self._hands.get(seat)) is None:
                hand = self._hands[seat] = Wrist()
            stride = abs(x - before.x) + abs(y - before.y)
            if pointer.lands:
                hand.land(made, stride)
                continue
            if not stride:
                continue
            # By the client's own ticks, so that a late datagram is neither a rush nor a pause.
            rested = made - FLICK_TICKS
            hand.there_at = (hand.there_at if hand.there_at > rested else rested) + stride / HAND_PX_A_TICK
            if hand.there_at > made:
                hand.there_at = min(hand.there_at, made + _LONGEST_DEBT_TICKS)
                continue
            if made - hand.moved_at > _PAUSE_TICKS:
                hand.stroke = made % 256
            hand.moved_at = made

            # Only fruit that is near enough now to have been in the way then is worth rewinding.
            slack = stride + TOP_SPEED_PX_A_TICK * abs(now - command.end)
            far = slack + _LARGEST_PX
            left, right, bottom, top = x - far, x + far, y - far, y + far
            for fruit, (_, position, kind) in flying:
                if left < position.x < right and bottom < position.y < top:
                    reach = RADIUS_PX[kind.kind] + slack
                    if -reach < position.y - y < reach and -reach < position.x - x < reach:
                        sliced = components[fruit].get(Sliced)
                        if not sliced or (sliced.seat != seat and command.start <= sliced.at + CONTEST_TICKS):
                            self._try(command, fruit)

    def _try(self, command: Command, fruit: int) -> None:
        world, parts = self.world, self.world.components[fruit]
        x, y = on_field(command.before.x, command.before.y)
        to_x, to_y = on_field(command.input.x, command.input.y)
        fruit_x, fruit_y = place(parts, command.end)
        share = entry(x - fruit_x, y - fruit_y, to_x - x, to_y - y, RADIUS_PX[parts[FruitKind].kind])
        if (
            share is None
            or (x, y) == (to_x, to_y)
            or (sword := world.owned(command.seat, SwordOwner)) is None
        ):
            return
        if not share and self._hands[command.seat].landed_at == command.tick:
            return  # To come down on a fruit is not to cut it.
        cuts, net_id = world.components[sword][Cuts], world.net_ids[fruit]
        at = command.start + share * (command.end - command.start)
        recent = [old for old in cuts.recent if old.at > at - TICK_HZ]
        if any(old.fruit == net_id and (not share or at - old.at < RECUT_TICKS) for old in recent):
            return
        cut = Cut(net_id, at, math.atan2(to_y - y, to_x - x), self._hands[command.seat].stroke)
        cuts.total, cuts.recent = cuts.total + 1, (*recent, cut)[-RECENT_CUTS:]
        self.changed(sword, Cuts)

    def allow(self, entity: int, before: Cuts, wanted: Cuts, ticks: int) -> Cuts:
        """Cuts only add up. The referee checks each one."""
        return wanted if wanted.total > before.total else before
