"""The figures of `rush`, and those of its rules that bots and views must know too."""

from collections.abc import Callable

from components.minicraft import SWING_TICKS, TURN_TICKS, Cell, Material, Stack, Verb
from components.minicraft.rush import Pouch
from net.limits import TICK_HZ
from systems.minicraft.stacks import walkable

ARENA = 44
"""The tile that it is played on."""
SUPPLY = (Material.TNT, Material.ROCK)

STEP_TICKS = 9
RECOVERY_TICKS = {
    Verb.MOVE: STEP_TICKS,
    Verb.TURN: TURN_TICKS,
    Verb.SMASH: SWING_TICKS,
    Verb.PLACE: SWING_TICKS,
}
"""From one act to the next. A swing outlasts a long round trip, so all see what it did before they go on."""

FIRST_WALLS, MOST_WALLS = 3, 9
RELOAD_TICKS, FUSE_TICKS = 5 * TICK_HZ, 3 * TICK_HZ // 2
DAZE_TICKS, GRACE_TICKS = 5 * TICK_HZ // 4, 3 * TICK_HZ
LEAST_SPILL, MOST_SPILL, SPILL_SHARE = 3, 12, 4

_SPAN = range(-3, 4)
_OFFSETS = sorted(
    ((dx, dy) for dx in _SPAN for dy in _SPAN if 0 < dx**2 + dy**2 <= 10), key=lambda o: o[0] ** 2 + o[1] ** 2
)


def dazed(pouch: Pouch, time: float) -> bool:
    return 0 < pouch.hit_at <= time < pouch.hit_at + DAZE_TICKS


def spared(pouch: Pouch, time: float) -> bool:
    """One who has just been caught by a blast is not caught by the next."""
    return pouch.hit_at > 0 and time < pouch.hit_at + GRACE_TICKS


def reloaded(pouch: Pouch, time: float) -> float:
    """From 0, when TNT has just been lit, to 1, when the next may be."""
    return min(max((time - pouch.lit_at) / RELOAD_TICKS, 0.0), 1.0) if pouch.lit_at else 1.0


def tnt_price(gold: int) -> int:
    """It is free for one who has nothing, so that they can fight back."""
    return min(gold, 1)


def spill(gold: int) -> int:
    """What a blast knocks out of one who has so much. The rich lose more."""
    return min(max(gold // SPILL_SHARE, LEAST_SPILL), MOST_SPILL, gold)


def reach(centre: Cell, stack_at: Callable[[Cell], Stack | None]) -> list[Cell]:
    """The cells that a blast gets to, nearest first. It gets to rock, but not past it or between two."""
    (x, y), reached = centre, [centre]
    clear = {(0, 0)} if walkable(stack_at(centre) or b"") else set()
    for dx, dy in _OFFSETS:
        # The cell before it on a straight line from the centre.
        px = dx - (dx > 0) + (dx < 0) if 2 * abs(dx) >= abs(dy) else dx
        py = dy - (dy > 0) + (dy < 0) if 2 * abs(dy) >= abs(dx) else dy
        if (px, py) in clear and (stack := stack_at((x + dx, y + dy))) is not None:
            sides = ((x + px, y + dy), (x + dx, y + py))
            if px == dx or py == dy or any(walkable(stack_at(side) or b"") for side in sides):
                reached.append((x + dx, y + dy))
                if walkable(stack):
                    clear.add((dx, dy))
    return reached
