"""What the facts imply for any recent moment: the rocks, the wrecks, and the shots still in flight."""

import math
from collections.abc import Hashable
from dataclasses import replace

from components.astro import Field, Foe, Rock, Saucer, Ship, Shot, Split, Wreck
from net.limits import REWIND_TICKS, TICK_HZ
from systems.astro.flight import WIDTH
from systems.astro.rocks import Lifespan, lifespans
from systems.engine.world import World

Hit = Split | Wreck

SHOT_TICKS, SAUCER_SHOT_TICKS = 54, 110
SHIELD_TICKS = 3 * TICK_HZ
RESPAWN_TICKS = 2 * TICK_HZ
FOES = frozenset(Foe)
_FRESH_TICKS = 30
_REACH = 90  # Nothing touches a rock whose middle is further off than this within one tick.


def flight_ticks(shot: Shot) -> int:
    return SAUCER_SHOT_TICKS if shot.by in FOES else SHOT_TICKS


class Chart:
    """A hit takes effect after its tick, so a tick that is judged again gives the same hits.

    Of the hits on one thing the earliest stands, whenever it came to light.
    """

    def __init__(self) -> None:
        self.field: Field | None = None
        self.hits: dict[tuple[type, Hashable], Hit] = {}
        """Those that stand. It is a new dict whenever the facts have changed."""
        self.by_number: dict[int, Rock] = {}
        """Every rock that the field has had."""
        self._spans: list[Lifespan] = []
        self._lanes: list[tuple[float, float, Lifespan]] = []
        self._spent: dict[tuple[int, int], int] = {}
        self._wrecked: dict[tuple[int, int], int] = {}
        self._facts: tuple[object, ...] = (None,) * 4
        self._drawn_at = -math.inf

    def rocks(self, time: float) -> list[Rock]:
        return [rock for rock, after, until in self._spans if after < time <= until]

    def rocks_near(self, x: float, time: float) -> list[Rock]:
        """Those that are far to the left or right are left out, which is quick to tell."""
        edge = x - _REACH
        return [
            span.rock
            for start, pace, span in self._lanes
            if (start + pace * time - edge) % WIDTH < 2 * _REACH and span.after < time <= span.until
        ]

    def wrecked_at(self, craft: Ship | Saucer) -> float:
        """Known from the moment of the hit, even before a ship's owner has heard of it."""
        return self._wrecked.get((craft.badge, craft.life), math.inf)

    def is_flying(self, ship: Ship, time: float) -> bool:
        return ship.born <= time <= self.wrecked_at(ship)

    def is_exposed(self, ship: Ship, time: float) -> bool:
        return shield_ends(ship) <= time <= self.wrecked_at(ship)

    def is_live(self, shot: Shot, time: float) -> bool:
        """A shot is void if it turns out that its ship had already been wrecked."""
        if time - shot.since >= flight_ticks(shot) or time > self._spent.get((shot.by, shot.since), time):
            return False
        for (badge, _), tick in self._wrecked.items():
            if badge == shot.by and tick < shot.since < tick + RESPAWN_TICKS:
                return False
        return True

    def follow(self, world: World, time: float) -> None:
        """It is also redrawn now and then, since a client's guess at a hit is put right in place."""
        fields, splits, wrecks = world.every(Field), world.every(Split), world.every(Wreck)
        old, began = self._facts, world.round.starts_at
        same = fields is old[0] and splits is old[1] and wrecks is old[2] and began == old[3]
        if same and abs(time - self._drawn_at) < _FRESH_TICKS:
            return
        self._facts, self._drawn_at = (fields, splits, wrecks, began), time
        self._settle([hit for facts in (splits, wrecks) for _, hit in facts])
        current = [field for _, field in fields if field.round >= began]
        self.field = field = replace(min(current, key=lambda each: each.rank)) if current else None
        broken = {
            hit.number: hit.tick
            for hit in self.hits.values()
            if isinstance(hit, Split) and field and hit.seed == field.seed
        }
        spans = list(lifespans(field, broken)) if field else []
        self.by_number = {span.rock.number: span.rock for span in spans}
        self._spans = [span for span in spans if span.until > time - 2 * _FRESH_TICKS - REWIND_TICKS]
        self._lanes = [
            (span.rock.x - span.rock.vx * span.rock.since / TICK_HZ, span.rock.vx / TICK_HZ, span)
            for span in self._spans
        ]

    def _settle(self, hits: list[Hit]) -> None:
        self.hits, self._spent = {}, {}
        for hit in hits:
            self._spent[hit.by, hit.shot], key = hit.tick, (type(hit), hit.key)
            if key not in self.hits or hit.rank < self.hits[key].rank:
                self.hits[key] = hit
        self._wrecked = {hit.key: hit.tick for hit in self.hits.values() if isinstance(hit, Wreck)}


def shield_ends(ship: Ship) -> int:
    return max(ship.born, ship.woke) + SHIELD_TICKS


def chart_of(world: World, time: float) -> Chart:
    """Each world has one, which never travels. It answers for the moments that are still open at `time`."""
    if not world.every(Chart):
        world.spawn(Chart())
    chart = world.one(Chart)
    chart.follow(world, time)
    return chart
