"""Takes a room through the phases of each round. `components.round.NEXT_PHASE` is the table."""

import logging

from components.players import Player, Score, Tally
from components.round import NEXT_PHASE, Phase, Round
from game.server import cup_rounds, gathering
from game.server.room import Room
from net.limits import LOADING_SECONDS, TICK_HZ
from net.messages import STOPPED_TEXT, Reason
from systems.engine.results import result_of, winners

log = logging.getLogger(__name__)
AGAIN_SECONDS = 15
"""Once someone wants another round, the others have this long to look at the results."""


def step(room: Room, publish: bool) -> None:
    """One tick of the room: its bots, any change of phase that is due, its world and its snapshots."""
    for bot in room.bots:
        bot.update(room.tick / TICK_HZ)
    now = room.tick = room.tick + 1
    world = room.world
    # The end waits for the inputs that were made before it and are still on their way.
    if world.round.phase is not Phase.PLAYING:
        _change_phase(room, now)
        room.world.step(now)
    elif world.tick.horizon >= world.round.ends_at:
        _finish(room, now)
    else:
        world.step(now)
    if room.news_due:
        gathering.publish(room)
    if publish and now % room.game.snapshot_ticks == 0:
        for sender in room.senders:
            sender.publish(now)


def advance(room: Room) -> None:
    world = room.world
    world.enter()
    world.round.phase = NEXT_PHASE[world.round.phase]
    world.changed(world.round_entity, Round)
    room.phase_began = room.tick


def _change_phase(room: Room, now: int) -> None:
    round = room.world.round
    if round.phase is Phase.OVER:
        _linger(room, now)
    elif round.phase is Phase.WAITING and len(room.seats.present()) >= round.needed:
        advance(room)
    elif round.phase is Phase.LOADING and _all_loaded(room, now):
        _count_down(room, now)
    elif round.phase is Phase.COUNTDOWN and now >= round.starts_at:
        advance(room)


def _all_loaded(room: Room, now: int) -> bool:
    loading = any(seat.member and not seat.member.sender for seat in room.seats)
    return not loading or now - room.phase_began >= LOADING_SECONDS * TICK_HZ


def _count_down(room: Room, now: int) -> None:
    if len(room.world.players) < room.game.fewest_players:
        cup_rounds.move_on(room)
        return
    advance(room)
    round, seconds = room.world.round, room.options.seconds or room.game.seconds
    round.starts_at = now + int(room.game.countdown_seconds * TICK_HZ)
    if seconds:
        round.ends_at = round.starts_at + int(seconds * TICK_HZ)
    room.world.start()
    log.info("room %r: %s starts with %d players", room.name, room.game.key, len(room.seats))


def _finish(room: Room, now: int) -> None:
    world = room.world
    advance(room)
    room.rounds_played += 1
    world.round.again = not _was_last(room)
    world.finish()
    won = [] if world.lost else winners(world)
    for key in world.leavers:
        room.seats.credit(world.of(key, Player).name, world.of(key, Score).points, key in won)
    for seat in room.seats:
        if seat.waiting:
            continue
        seat.tally.add(world.of(seat.number, Score).points, seat.number in won)
        room.show(seat, Tally)
    room.unready()
    if room.lobby:
        cup_rounds.record(room)
    world.step(now)
    result = result_of(world, room.name, room.map.name)
    log.info("room %r: over, %s", room.name, {line["name"]: line["score"] for line in result["players"]})
    room.listener.finished(room, result)


def _was_last(room: Room) -> bool:
    return room.draining or room.rounds_played == room.options.rounds


def _linger(room: Room, now: int) -> None:
    """Results stay until people have dismissed them. A lobby's may go as soon as all have."""
    shown = now - room.phase_began >= room.game.game_over_seconds * TICK_HZ
    if room.draining and shown:
        room.closing = Reason.STOPPED, STOPPED_TEXT
    elif _was_last(room):
        room.closing = (Reason.FINISHED, "That was the last round. Thanks for playing!") if shown else None
    elif (shown or room.lobby) and agreed(room, AGAIN_SECONDS):
        cup_rounds.move_on(room)


def agreed(room: Room, patience_seconds: int) -> bool:
    """Whether all people are ready, or one of them has waited for so long."""
    people = [seat.presence.ready for seat in room.seats.present() if not seat.player.bot]
    if not people and any(not seat.player.bot for seat in room.seats):
        return False  # Those who are away have not asked for it.
    if any(people) == (room.due_at is None):
        room.due_at = room.tick + patience_seconds * TICK_HZ if any(people) else None
        room.news_due = room.lobby
    return all(people) or (room.due_at is not None and room.tick >= room.due_at)
