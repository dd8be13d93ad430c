"""The three special bananas."""

from components.fruit import BANANAS, Fruit, Power, Toss, Verdict
from net.limits import TICK_HZ
from systems.engine.tick import Tick
from systems.fruit.grocer import in_play
from systems.fruit.occasional import Occasional
from systems.fruit.scoring import in_force, powers
from systems.fruit.throws import NOTICE_TICKS, announce, crossing, lob

_FLOOD_A_SECOND = 4  # For one player. Each further player adds one.
_LAST_SECONDS = 4  # Before the finale. A banana thrown later could freeze it.


class Bananas(Occasional):
    """Throws each banana in turn, and gives the power of one that is cut.

    Different powers hold together. One of a kind that already holds starts when that one ends.
    """

    creates = (*Occasional.creates, Power)

    def wait_seconds(self) -> tuple[float, float]:
        return 5, 9

    def open(self) -> None:
        super().open()
        self._crate: list[Fruit] = []
        self._freezers: list[int] = []
        """The seats whose freezes are yet to be announced."""

    def throw(self, at: int) -> None:
        world, settings = self.world, self.world.game.settings
        if world.round.seconds_left(at) > settings.finale_seconds + _LAST_SECONDS:
            self._crate = self._crate or world.rng.sample(BANANAS, len(BANANAS))
            announce(
                world, crossing(world.rng, self._crate.pop(), at, 1.1), settings.slice_points, owed=False
            )

    def process(self, tick: Tick) -> None:
        super().process(tick)
        for verdict in self.verdicts:
            self._peel(verdict, tick.number)
        if self._freezers:
            self._freeze(tick.number)
        self._flood(tick.number + NOTICE_TICKS)
        if tick.number % TICK_HZ == 0:
            self._forget(tick.horizon)

    def finish(self) -> None:
        self._freezers.clear()
        for entity, _ in self.world.every(Power):
            self.world.despawn(entity)

    def _peel(self, verdict: Verdict, now: int) -> None:
        if verdict.kind is Fruit.FREEZE:
            self._freezers.append(verdict.seat)
        elif verdict.kind is Fruit.FRENZY:
            self._grant(Fruit.FRENZY, verdict.seat, now + NOTICE_TICKS)
        elif verdict.kind is Fruit.DOUBLE:
            self._grant(Fruit.DOUBLE, verdict.seat, now)

    def _freeze(self, now: int) -> None:
        """The clock keeps one hold, so a freeze that can no longer join the last one waits for its end."""
        if not now < self.world.round.held_until < now + NOTICE_TICKS:
            seat = self._freezers.pop(0)
            if self.world.round.running(now + NOTICE_TICKS):
                freeze = self._grant(Fruit.FREEZE, seat, now + NOTICE_TICKS)
                self.world.hold_clock(freeze.starts_at, freeze.ends_at)

    def _grant(self, kind: Fruit, seat: int, earliest: int) -> Power:
        earlier = powers(kind, seat if kind is Fruit.DOUBLE else None)
        start = max([earliest, *(power.ends_at for power in earlier)])
        power = Power(kind, seat, start, start + round(self.world.game.settings.power_seconds * TICK_HZ))
        self.world.spawn(power)
        return power

    def _flood(self, at: int) -> None:
        """A frenzy's fruit is a gift: nobody pays for what gets away."""
        world, settings = self.world, self.world.game.settings
        gap_ticks = TICK_HZ // (_FLOOD_A_SECOND + len(world.players) - 1)
        if at % gap_ticks == 0 and in_force(Fruit.FRENZY, at) and in_play(world, at):
            kind = world.rng.choice(settings.waves[-1].kinds)
            announce(world, lob(world.rng, kind, at), settings.slice_points, owed=False)

    def _forget(self, horizon: float) -> None:
        """A freeze is part of each flight that it touched, so it stays until that fruit has gone."""
        oldest = min([horizon, *(toss.at for _, toss in self.world.every(Toss))])
        for entity, power in self.world.every(Power):
            if power.ends_at < oldest:
                self.world.despawn(entity)
