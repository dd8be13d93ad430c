"""Takes a room through the phases of each round. `components.round.NEXT_PHASE` is the table."""

import logging
from typing import TYPE_CHECKING

from components.players import Presence, Score, Tally
from components.round import NEXT_PHASE, Phase, Round
from net.limits import LOADING_SECONDS, TICK_HZ
from net.messages import STOPPED_TEXT, Reason
from systems.engine.results import result_of, winners

if TYPE_CHECKING:
    from game.server.room import Room

log = logging.getLogger(__name__)
AGAIN_SECONDS = 15
"""Once someone wants another round, the others have this long to look at the results."""


class Rounds:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self.played = 0
        self._phase_began = 0
        self._asked_again_at: int | None = None

    def step(self, now: int) -> None:
        """Runs one tick of the world, after any change of phase that is due."""
        room = self._room
        world, phase = room.world, room.world.round.phase
        if phase is Phase.PLAYING:
            # The end waits for the inputs that were made before it and are still on their way.
            if world.tick.horizon >= world.round.ends_at:
                self._finish(now)
                return
        elif phase is Phase.OVER:
            self._linger(now)
        elif phase is Phase.WAITING and len(room.seats.present()) >= world.round.needed:
            self.advance()
        elif phase is Phase.LOADING and self._all_loaded(now):
            self._count_down(now)
        elif phase is Phase.COUNTDOWN and now >= world.round.starts_at:
            self.advance()
        if room.has_world:
            room.world.step(now)

    def advance(self) -> None:
        world = self._room.world
        world.enter()
        world.round.phase = NEXT_PHASE[world.round.phase]
        world.changed(world.round_entity, Round)
        self._phase_began = self._room.tick

    def _all_loaded(self, now: int) -> bool:
        loading = any(seat.connection and not seat.connection.sender for seat in self._room.seats)
        return not loading or now - self._phase_began >= LOADING_SECONDS * TICK_HZ

    def _count_down(self, now: int) -> None:
        room = self._room
        if len(room.seats) < room.game.fewest_players:
            room.begin()
            return
        self.advance()
        round, seconds = room.world.round, room.server.options.seconds or room.game.seconds
        round.starts_at = now + int(room.game.countdown_seconds * TICK_HZ)
        if seconds:
            round.ends_at = round.starts_at + int(seconds * TICK_HZ)
        for system in room.world.systems:
            system.start()
        log.info("room %r: %s starts with %d players", room.name, room.game.key, len(room.seats))

    def _finish(self, now: int) -> None:
        room, world = self._room, self._room.world
        self.advance()
        self.played, self._asked_again_at = self.played + 1, None
        world.round.again = not (room.lobby or self._was_last())
        for system in world.systems:
            system.finish()
        won = winners(world)
        for seat in room.seats:
            seat.tally.points += world.of(seat.number, Score).points
            seat.tally.wins = min(0xFFFF, seat.tally.wins + (seat.number in won))
            seat.presence.ready = seat.player.bot
            room.show(seat, Tally)
            room.show(seat, Presence)
        world.step(now)
        result = result_of(world, room.name, room.map.name)
        log.info("room %r: over, %s", room.name, {line["name"]: line["score"] for line in result["players"]})
        for service in room.server.services:
            service.finished(room, result)

    def _was_last(self) -> bool:
        server = self._room.server
        return server.draining or self.played == server.options.rounds

    def _linger(self, now: int) -> None:
        room = self._room
        if now - self._phase_began < room.game.game_over_seconds * TICK_HZ:
            return
        if room.server.draining:
            room.server.close_room(room, Reason.STOPPED, STOPPED_TEXT)
        elif self._was_last():
            room.server.close_room(room, Reason.FINISHED, "That was the last round. Thanks for playing!")
        elif room.lobby or self._go_again(now):
            room.begin()

    def _go_again(self, now: int) -> bool:
        people = [seat.presence.ready for seat in self._room.seats.present() if not seat.player.bot]
        if not people and any(not seat.player.bot for seat in self._room.seats):
            return False  # Those who are away have not asked for it.
        if not any(people):
            self._asked_again_at = None
        elif self._asked_again_at is None:
            self._asked_again_at = now
        waited = self._asked_again_at is not None and now - self._asked_again_at >= AGAIN_SECONDS * TICK_HZ
        return all(people) or waited
