"""Explosions."""

import cmath
import math
import random
from collections import deque
from dataclasses import dataclass
from functools import partial

from components.astro import Rock, Size, Split, Wreck
from net.limits import TICK_HZ
from systems.astro.flight import place_of, velocity_of
from systems.astro.rocks import ROCK_RADIUS
from systems.astro.view.bodies import stone_of
from systems.astro.view.cosmos import SpaceView
from systems.astro.view.models import ring_mesh
from systems.engine.scene import Scene
from systems.view import theme
from systems.view.space.mesh import cylinder
from systems.view.stage import Stage
from systems.view.theme import Colour

_FLASH, _FIRE, _EMBER = (255, 214, 160, 200), (255, 160, 70), (200, 40, 20)
_NEWS_TICKS = TICK_HZ
_SHARD_SECONDS, _WAVE_SECONDS = 1.1, 0.5
_MOST_SHARDS = 60


@dataclass(slots=True)
class _Piece:
    place: complex
    size: float
    colour: Colour
    born: float
    velocity: complex = 0
    climb: float = 0


class Blasts(SpaceView):
    """Each rock and each life blows up once, however many players claim the hit."""

    reads = (Split, Wreck)

    def __init__(self, scene: Scene, stage: Stage) -> None:
        super().__init__(scene, stage)
        self._shard = self.cosmos.model(cylinder(0.8, 1.5, sides=3, top=0).moved(z=-0.5), closed=True)
        self._wave = self.cosmos.model(ring_mesh(0.035), translucent=True)
        self._shards: deque[_Piece] = deque(maxlen=_MOST_SHARDS)
        self._waves: deque[_Piece] = deque(maxlen=16)
        self._shown: deque[object] = deque(maxlen=128)
        self._seconds = 0.0
        self.news: list[tuple[Split | Wreck, complex]] = []
        """This frame's hits, and where they were."""

    def update(self, seconds: float) -> None:
        scene, self.news = self.scene, []
        self._seconds += seconds
        chart = self.tracker.chart
        for _, split in scene.arrivals(Split):
            rock = chart.by_number.get(split.number)
            if rock and rock.seed == split.seed and self._is_news(split):
                self._shatter(rock, split)
        for _, wreck in scene.arrivals(Wreck):
            if self._is_news(wreck):
                self._destroy(wreck)
        self._drift()

    def _is_news(self, hit: Split | Wreck) -> bool:
        now, key = self.scene.now, (type(hit), hit.key)
        if now - hit.tick >= _NEWS_TICKS or key in self._shown:
            return False
        self._shown.append(key)
        return True

    def _shatter(self, rock: Rock, split: Split) -> None:
        place, radius = place_of(rock, self.scene.now), ROCK_RADIUS[rock.size]
        self._burst(place, velocity_of(rock), radius, stone_of(rock), _FIRE)
        self.play(f"rock-{rock.size.name.lower()}", place, pitch=random.uniform(0.88, 1.12))
        if rock.size is Size.LARGE and self._is_own(split.by):
            self.stage.shake(4)
        self.news.append((split, place))

    def _destroy(self, wreck: Wreck) -> None:
        place, colour = complex(wreck.x, wreck.y), self.tracker.colour_of(wreck.badge)
        self._burst(place, 0, 80, colour, colour)
        self.play("wreck", place)
        if self._is_own(wreck.badge):
            self.stage.shake(16)
        elif self._is_own(wreck.by) and wreck.shot:
            self.play("kill", place, 1.3)
        self.news.append((wreck, place))

    def _is_own(self, badge: int) -> bool:
        return self.tracker.own is not None and self.tracker.own.ship.badge == badge

    def _burst(self, place: complex, drift: complex, radius: int, shards: Colour, wave: Colour) -> None:
        at = self.lens.nearest(place)
        spot, sparks = (at.real, at.imag, 12), self.cosmos.sparks
        if not self.stage.preferences.reduced_motion:
            sparks.emit(spot, _FLASH, radius=1.6 * radius, growth=1.5, seconds=0.16)
        throw = partial(sparks.emit, spot, velocity=(drift.real, drift.imag, 0), fade_to=_EMBER)
        throw((*_FIRE, 120), count=radius // 5, scatter=1.7 * radius, radius=radius / 2.4, drag=3)
        throw(_FIRE, count=6 + radius // 3, scatter=90 + 2 * radius, radius=4, seconds=0.9, drag=2)
        self._waves.append(_Piece(at, 2.3 * radius, wave, self._seconds))
        for _ in range(3 + radius // 7):
            velocity = drift + cmath.rect(random.uniform(50, 110 + radius), random.uniform(0, math.tau))
            size, climb = random.uniform(3, 4 + radius / 12), random.uniform(-120, 160)
            self._shards.append(_Piece(at, size, shards, self._seconds, velocity, climb))

    def _drift(self) -> None:
        for pieces, lifetime in ((self._shards, _SHARD_SECONDS), (self._waves, _WAVE_SECONDS)):
            while pieces and self._seconds - pieces[0].born >= lifetime:
                pieces.popleft()
        for shard in self._shards:
            age = self._seconds - shard.born
            at, size = shard.place + shard.velocity * age, shard.size * (1 - (age / _SHARD_SECONDS) ** 3)
            spin = age * shard.climb / 12
            self._shard.place((at.real, at.imag, shard.climb * age), spin, 5 * age, spin, size, shard.colour)
        for wave in self._waves:
            spent = (self._seconds - wave.born) / _WAVE_SECONDS
            size, tint = (
                1 + wave.size * theme.ease_out(spent),
                (*wave.colour[:3], round(255 * (1 - spent) ** 2)),
            )
            self._wave.place((wave.place.real, wave.place.imag, 0), scale=size, tint=tint)
