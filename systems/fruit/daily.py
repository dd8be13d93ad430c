"""The day's challenge: the same throws for everyone who plays it on that date."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from components.fruit import Challenge, Fruit
from systems.fruit.grocer import Grocer
from systems.fruit.settings import Wave
from systems.fruit.throws import Throw
from systems.fruit.waves import ORCHARD


class Special(NamedTuple):
    """What sets a day apart. `plenty` and `pace` are factors."""

    title: str
    line: str
    kinds: tuple[Fruit, ...] = ORCHARD
    plenty: float = 1.0
    pace: float = 1.0
    crossing: float = 0.1


_BERRIES = (Fruit.STRAWBERRY, Fruit.BLUEBERRIES, Fruit.GRAPES)
_TROPICAL = (Fruit.PINEAPPLE, Fruit.BANANA, Fruit.ORANGE)
SPECIALS = (
    Special("Berry picking", "Small fruit, and a lot of it.", _BERRIES, plenty=1.3),
    Special("Crosswind", "Half the fruit comes straight across.", crossing=0.7),
    Special("Melon market", "Big, heavy and in long rows.", (Fruit.WATERMELON,), plenty=1.2, crossing=0),
    Special("Rush hour", "Everything flies a quarter faster.", pace=1.25),
    Special("Low gravity", "Slow fruit that fills the air.", plenty=1.5, pace=0.7, crossing=0),
    Special("Tropical storm", "Quick, and from every side.", _TROPICAL, pace=1.15, crossing=0.35),
    Special("Harvest", "Half as much fruit again.", plenty=1.5),
    Special("Apples and pears", "Few and fast: make each count.", (Fruit.APPLE, Fruit.PEAR), 0.8, 1.3),
)


def today() -> int:
    return date.today().toordinal()


def special_of(day: int) -> Special:
    return SPECIALS[day % len(SPECIALS)]


class DailyGrocer(Grocer):
    """Notes the server's date, which then seeds all that is thrown, and throws that day's special."""

    creates = (*Grocer.creates, Challenge)

    def open(self) -> None:
        super().open()
        self._challenge = self.world.spawn(Challenge(today()))

    def start(self) -> None:
        """The room may have waited for its players since another day."""
        self.world.get(self._challenge, Challenge).day = today()
        self.changed(self._challenge, Challenge)
        super().start()

    def plan(self, wave: Wave, begins: int) -> Iterator[Throw]:
        special = special_of(self.world.one(Challenge).day)
        fruit, pace = round(wave.fruit * special.plenty), wave.pace * special.pace
        return super().plan(
            replace(wave, fruit=fruit, kinds=special.kinds, pace=pace, crossing=special.crossing), begins
        )
