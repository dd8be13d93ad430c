"""The bot that plays to win."""

import math
from collections import deque
from random import Random

from components.fruit import (
    BANANAS,
    RADIUS_PX,
    TOUGH,
    Dealt,
    Dull,
    Fruit,
    FruitKind,
    Pointer,
    Stunned,
    SwordOwner,
)
from components.space import FIELD_HEIGHT_PX, FIELD_WIDTH_PX, Position
from net.layout import NEVER
from systems.engine.scene import Scene
from systems.engine.tick import Tick
from systems.fruit.eye import Eye, Parts, in_sight
from systems.fruit.flight import place
from systems.fruit.hand import Reflexes, Waypoint, stroke

_WIND_UP_TICKS = 5
_FOLLOW_THROUGH_PX = 95
_LINK_PX = 280  # The next fruit of a stroke lies within this distance,
_LINK_TURN = math.radians(70)  # and no further off its line than this.
_BOMB_BERTH_PX = RADIUS_PX[Fruit.BOMB] + 20
_CONSIDERED = 8  # An eye does not weigh up a whole frenzy.
_FALLING_TICKS = 45
_WORTH = dict.fromkeys((*BANANAS, *TOUGH), 4.0)
_COMBO_WORTH = 4.0


class Aim:
    """Picks a row of fruit, commits to one curved stroke through it, rests, and looks again."""

    def __init__(self, skill: float, rng: Random) -> None:
        self._reflexes, self._rng = Reflexes.of(skill), rng
        self._eye = Eye(self._reflexes.reaction_ticks)
        self._hand = rng.uniform(0.2, 0.8) * FIELD_WIDTH_PX, FIELD_HEIGHT_PX / 2
        self._stroke = deque([self._hand])
        self._rests_until = 0.0

    def inputs(self, scene: Scene, tick: Tick) -> list[Pointer]:
        if not self._stroke and tick.number >= self._rests_until and _can_cut(scene):
            self._decide(scene, tick.number)
        before, moves = self._hand, bool(self._stroke)
        if moves:
            self._hand = self._stroke.popleft()
        self._eye.watch(scene, tick.number, before, self._hand)
        return [Pointer(*self._hand)] if moves else []

    def _decide(self, scene: Scene, now: int) -> None:
        seen, rng = self._eye.whole(scene, now), self._rng
        fruit = [parts for parts in seen if parts[FruitKind].kind is not Fruit.BOMB]
        # To slice what was dealt to a rival would save their life.
        fruit = [parts for parts in fruit if Dealt not in parts or parts[Dealt].seat == scene.seat]
        bombs = [parts for parts in seen if parts[FruitKind].kind is Fruit.BOMB]
        if rng.random() > self._reflexes.care and scene.game.settings.bomb_points:  # Else it costs a life.
            bombs = []
        fruit.sort(key=lambda parts: math.dist(self._hand, place(parts, now)))
        rows = [row for first in fruit[:_CONSIDERED] if (row := self._row(first, fruit, now))]
        rows.sort(key=lambda row: -self._appeal(scene, row, now))
        for row in rows:
            places = stroke(self._waypoints([waypoint for _, waypoint in row], now))
            if not any(_brushes(bomb, places, now) for bomb in bombs):
                hacking = row[0][0][FruitKind].kind in TOUGH
                rest_ticks = self._reflexes.rest_ticks * rng.uniform(0.7, 1.3) * (0.2 if hacking else 1)
                self._stroke.extend(places)
                self._rests_until = now + len(places) + rest_ticks
                return
        self._rests_until = now + rng.uniform(1, 6)

    def _row(self, first: Parts, fruit: list[Parts], now: int) -> list[tuple[Parts, Waypoint]]:
        """The fruit that one stroke can take, starting with `first`, and where the hand would meet each."""
        row = [(first, self._meet(first, Waypoint(now + _WIND_UP_TICKS, *self._hand)))]
        if not in_sight(*row[0][1][1:]):
            return []
        others, heading = [parts for parts in fruit if parts is not first], None
        while len(row) < self._reflexes.reach:
            last = row[-1][1]
            onward = [
                (parts, meeting)
                for parts in others
                if math.dist(last[1:], place(parts, last.at)) < _LINK_PX
                and in_sight(*(meeting := self._meet(parts, last))[1:])
                and (heading is None or _turn(heading, _heading(last, meeting)) < _LINK_TURN)
            ]
            if not onward:
                break
            row.append(min(onward, key=lambda link: link[1].at))
            others = [parts for parts in others if parts is not row[-1][0]]
            heading = _heading(last, row[-1][1])
        return row

    def _meet(self, fruit: Parts, start: Waypoint) -> Waypoint:
        at = start.at
        for _ in range(3):
            at = start.at + max(1, math.dist(start[1:], place(fruit, at)) / self._reflexes.speed_px_a_tick)
        return Waypoint(at, *place(fruit, at))

    def _appeal(self, scene: Scene, row: list[tuple[Parts, Waypoint]], now: int) -> float:
        """Roughly the gain for the time it takes. Fruit that is about to get away counts double."""
        settings = scene.game.settings
        worth = _COMBO_WORTH * max(0, len(row) - settings.kudos_from + 1)
        for parts, meeting in row:
            falling = not in_sight(*place(parts, meeting.at + _FALLING_TICKS))
            worth += _WORTH.get(parts[FruitKind].kind, 1) * (2 if falling else 1)
        if settings.shared_score and row[0][0][FruitKind].kind not in TOUGH:
            worth /= 1 + 3 * self._nearer_mates(scene, row[0][1])
        return worth / (row[-1][1].at - now + self._reflexes.rest_ticks) * self._rng.uniform(0.8, 1.2)

    def _nearer_mates(self, scene: Scene, target: Waypoint) -> int:
        own_px = math.dist(self._hand, target[1:])
        return sum(
            owner.seat != scene.seat and math.dist((sword.x, sword.y), target[1:]) < own_px
            for _, (owner, sword) in scene.query(SwordOwner, Position)
        )

    def _waypoints(self, meetings: list[Waypoint], now: int) -> list[Waypoint]:
        """From the hand in a bow to the first fruit, a little off each one, and on beyond the last."""
        rng, error_px, start = self._rng, self._reflexes.error_px, Waypoint(now - 1, *self._hand)
        aimed = [Waypoint(at, rng.gauss(x, error_px), rng.gauss(y, error_px)) for at, x, y in meetings]
        dx, dy, bow = aimed[0].x - start.x, aimed[0].y - start.y, rng.uniform(-0.2, 0.2)
        midway_at = start.at + (aimed[0].at - start.at) * 0.6
        path = [start, Waypoint(midway_at, start.x + dx / 2 - dy * bow, start.y + dy / 2 + dx * bow), *aimed]
        last, heading = path[-1], _heading(path[-2], path[-1])
        ends_at = last.at + 1.6 * _FOLLOW_THROUGH_PX / self._reflexes.speed_px_a_tick
        x, y = math.cos(heading) * _FOLLOW_THROUGH_PX, math.sin(heading) * _FOLLOW_THROUGH_PX
        return [*path, Waypoint(ends_at, last.x + x, last.y + y)]


def _can_cut(scene: Scene) -> bool:
    """It rests a dull blade, and lays down one that is out of the round."""
    sword = scene.owned(scene.seat, SwordOwner)
    parts = {} if sword is None else scene.components[sword]
    return Dull not in parts and not (Stunned in parts and parts[Stunned].ends_at == NEVER)


def _heading(start: Waypoint, end: Waypoint) -> float:
    return math.atan2(end.y - start.y, end.x - start.x)


def _turn(heading: float, other: float) -> float:
    return abs(math.remainder(other - heading, math.tau))


def _brushes(bomb: Parts, places: list[tuple[float, float]], now: int) -> bool:
    return any(math.dist(at, place(bomb, time)) < _BOMB_BERTH_PX for time, at in enumerate(places, now))
