"""The server's world: the one that counts."""

import heapq
import itertools
from collections.abc import Callable, Mapping
from dataclasses import astuple, replace
from random import Random
from typing import Any, NamedTuple

from components.engine import Dirty, Viewpoint
from components.players import Leaver, Player, Score, Team
from components.round import Phase, Round, Timer
from net.inputs import Command, Inbox
from net.journal import Entry
from net.text import likeness
from systems.engine.audit import STRICT_OPTION, Audit
from systems.engine.history import History
from systems.engine.owner_writes import OwnerWrites
from systems.engine.plan import Plan
from systems.engine.published_world import PublishedWorld
from systems.engine.system import Side, System
from systems.engine.tick import Tick
from systems.engine.world import Mistake, World

_MOST_LEAVERS = 16


class _Unseen(NamedTuple):
    entity: int
    entry: Entry
    at: float
    by: int
    told: dict[int, Entry]
    """The copies in the journals of those seats."""


class ServerWorld(PublishedWorld):
    """Runs the server's list, and seats its players."""

    def __init__(
        self, plan: Plan, now: int, round: Round, map: Any, rng: Random, options: Mapping[str, Any]
    ) -> None:
        super().__init__(plan, now, map, rng)
        self.options = dict(options)
        self.inboxes: dict[int, Inbox] = {}
        self.commands: list[Command] = []
        """For the next tick. A seat that has no inbox, such as a service's, is played through this."""
        self.lost = False
        """The round has ended in defeat for all."""
        self.unseen: list[_Unseen] = []
        self._leaver_keys = itertools.cycle(range(1000, 61_000))
        self.round, self.round_entity = round, self.spawn(round, Timer())
        self.systems = plan.install(self, plan.server)
        self.owner_writes = OwnerWrites(self, self.inboxes)
        self._history = History(self)
        self._audit = Audit(self, self.systems, strict=options.get(STRICT_OPTION, False))
        self._steps = self._steps_of_a_tick()
        for system in self.systems:
            system.open()

    def step(self, number: int) -> None:
        self.enter()
        tick = self.tick = Tick(number, self.commands, number)
        self.commands = []
        while self._expiries and self._expiries[0][0] <= number:
            self.despawn(heapq.heappop(self._expiries)[1])
        try:
            for step in self._steps:
                step.process(tick)
            tick.commands = []  # Freed now, they are still in the processor's cache.
        except Mistake:
            raise
        except Exception:
            self._audit.explain_misfit()
            raise

    def start(self) -> None:
        for system in self.systems:
            system.start()

    def finish(self) -> None:
        for system in self.systems:
            system.finish()

    def close(self) -> None:
        self.enter()
        try:
            for system in self.systems:
                system.close()
        finally:
            super().close()

    def seat(self, seat: int, *components: object) -> None:
        """Makes a seat's `Player` entity of these components, and lets the systems furnish the rest."""
        self.audiences[seat] = (self.everyone, self.private[seat])
        self.spawn(*components)
        earlier = self._take_back_result(seat) if self.round.phase is Phase.PLAYING else None
        for system in self.systems:
            system.joined(seat)
        if earlier and type(earlier) in self.components[self.players[seat]]:
            self.add(self.players[seat], earlier)  # In place of the blank ones that a newcomer is given.

    def unseat(self, seat: int) -> None:
        for system in self.systems:
            system.left(seat)
        self.keep_what_was_earned(seat)
        theirs = [entity for entity, owner in self._owners.items() if owner == seat]
        for entity in theirs + [entity for entity, dirty in self.every(Dirty) if dirty.only_for == seat]:
            self.despawn(entity)
        del self.audiences[seat], self.private[seat]
        self.inboxes.pop(seat, None)
        self.overruled.pop(seat, None)
        self._lead_spectators()

    def keep_what_was_earned(self, seat: int) -> None:
        """Gives a seat's player a line in the result that no longer depends on the seat."""
        parts = self.components[self.players[seat]]
        player, statistics = parts[Player], parts.get(self.game.statistics or type(None))
        earned = parts[Score].points or (statistics and any(astuple(statistics)))
        if earned and self.round.phase is Phase.PLAYING and not self.game.lasting:
            kept = [
                replace(component) for component in (parts[Score], statistics, parts.get(Team)) if component
            ]
            self.spawn(Leaver(next(self._leaver_keys), player.name, player.bot), *kept)
        if len(self.leavers) > _MOST_LEAVERS:
            self.despawn(self.leavers[min(self.leavers, key=lambda key: self.of(key, Score).points)])

    def end_round(self, *, lost: bool = False) -> None:
        """Ends the round before its time. One that is `lost` counts as a win for nobody."""
        self.lost |= lost
        if self.tick.number < self.round.ends_at:
            self.round.ends_at = self.tick.number
            self.round.held_until = min(self.round.held_until, self.tick.number)
            self.changed(self.round_entity, Round)

    def hold_clock(self, start: int, until: int) -> None:
        self.round.hold(start, until)
        self.changed(self.round_entity, Round)

    def add_unseen(self, entity: int, component: object, *, at: float, by: int) -> None:
        """`add`, for news of what seat `by` did at that time, which others could answer with a false date.

        Each other player is told once no input of theirs can be dated before it any more.
        """
        self.add(entity, component)
        if self.tick.horizon <= at:
            entry = self.components[entity][Dirty].entries[type(component)]
            entry.queued = False
            self.unseen.append(_Unseen(entity, entry, at, by, {}))

    def reveal(self, tick: Tick) -> None:
        """Passes on what `add_unseen` holds back, as far as that is due."""
        unseen, self.unseen = self.unseen, []
        for news in unseen:
            entity, entry, at, by, told = news
            stands = entity in self.components and entry in self.components[entity][Dirty].entries.values()
            if stands and tick.horizon <= at:
                self.unseen.append(news)
                for seat, inbox in self.inboxes.items():
                    if seat not in told and (seat == by or inbox.floor > at):
                        told[seat] = Entry(self.private[seat], entry.header, entry.value, entry.pack)
                        self._queue(told[seat])
                continue
            for copy in told.values():
                self._strike(copy)
            if stands:
                self._queue(entry)

    def controls(self, entity: int) -> bool:
        seats = self.owner_writes.standing_in_for
        return seats is None or self.owner(entity) in seats

    def _take_back_result(self, seat: int) -> Any:
        """One who left earlier in the round gets their score and statistics back. Gives the statistics."""
        for key, entity in self.leavers.items():
            if likeness(self.of(key, Player).name) == likeness(self.of(seat, Player).name):
                statistics = self.components[entity].get(self.game.statistics or type(None))
                self.of(seat, Score).points = self.of(key, Score).points
                self.despawn(entity)
                if statistics:
                    self.add(self.players[seat], statistics)
                return statistics
        return None

    def _viewpoint(self, entity: int) -> tuple[int | None, float]:
        viewpoint = self.components[entity].get(Viewpoint) or Viewpoint(-1, 0)
        return viewpoint.seat, self.tick.number - viewpoint.behind

    def _as_of(self, entity: int, component: Any, time: float) -> Any:
        return self._history.as_of(entity, component, time)

    def _steps_of_a_tick(self) -> list[System]:
        """Nothing that these lists do not call for is among them."""
        plan, steps = self.plan, list[System]()
        stand_in_before = self.owner_writes.first_user() if plan.overrulable else None
        for system in self.systems:
            if type(system) is stand_in_before:
                steps.append(_EngineStep(self, self.owner_writes.stand_in))
            if system is self.systems[-1]:
                steps += [_EngineStep(self, self._audit.review)] if self._audit.active else []
                steps += [_EngineStep(self, self._history.record)] if plan.remembered else []
            if type(system).process is not System.process:
                steps.append(system)
        return steps


class _EngineStep(System):
    """What the engine does between two systems of a list."""

    def __init__(self, world: World, call: Callable[[Tick], None]) -> None:
        super().__init__(world)
        self._call = call

    def process(self, tick: Tick) -> None:
        self._call(tick)


class ServerSystem(System[ServerWorld]):
    """A system that only the server can run, and that may therefore use all of its world."""

    side = Side.SERVER
