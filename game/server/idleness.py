"""Idle players make way when others wait: for a seat, or for the host to start.

Nobody is disturbed while nobody waits. The server's own bots and the seats of services are left alone.
"""

from components.players import Presence
from components.round import Phase
from components.wire import WIRES
from game.server import occupancy
from game.server.connection import IN_PROCESS
from game.server.registry import Registry
from game.server.room import Room
from game.server.seats import Seat
from net.limits import IDLE_SECONDS, WANTED_SECONDS, WARNING_SECONDS
from net.messages import NO_SEAT, Reason, Said
from systems.engine.system import Placement

_SOON = f"within {WARNING_SECONDS} seconds"


def stir(room: Room, seat: Seat | None, now: float) -> None:
    """The player has done something."""
    if seat:
        room.used, seat.active_at, seat.host_warned_at = True, now, None
        room.warned.pop(seat, None)


def watch(room: Room, seats: list[Seat], now: float) -> None:
    """Looks for play. Some games send an input on every tick, so only a change counts."""
    world = room.world
    placements = world.plan.placements.items()
    decided = [kind for system, how in placements if how is Placement.OWNER for kind in system.writes]
    for seat in seats:
        if not (seat.member and seat.member.sender):
            continue
        doing: dict[type, object] = {}
        if (last_input := seat.member.sender.inbox.last_input) is not None:
            doing[room.game.input] = last_input
        for kind in decided:  # What the owner decides arrives in place of inputs.
            if kind in WIRES and (entity := world.owned(seat.number, kind)) is not None:
                doing[kind] = WIRES[kind].pack(world.components[entity][kind])
        if doing and doing != seat.last_doing:
            seat.last_doing = doing
            stir(room, seat, now)


def tend(server: Registry, room: Room) -> None:
    """Twice a second."""
    now = server.now
    players = [seat for seat in room.seats if seat.member and seat.member.connection.origin != IN_PROCESS]
    watch(room, players, now)
    for seat in players:
        if seat.waiting and room.world.round.phase is not Phase.LOBBY:  # There is nothing that they could do.
            seat.active_at = now
    if now - room.wanted_at > WANTED_SECONDS:
        room.warned.clear()  # Nobody waits any more, so the next to come means a fresh warning.
    if not room.full:
        room.had_a_seat_at = now
    elif room.wanted_at > max(room.had_a_seat_at, now - WANTED_SECONDS) and not _make_way(server, room):
        for seat in players:
            if _is_idle(seat, now) and seat not in room.warned:
                room.warned[seat] = now
                _notify(seat, f"Someone is waiting for a seat. Play or chat {_SOON}, or you give up yours.")
    if room.has_world and room.world.round.phase is Phase.LOBBY and not (room.cup and room.cup.under_way):
        _tend_host(room, players, now)


def find_seat(server: Registry, room: Room, name: str, bot: bool) -> Seat | None:
    """A free seat, or that of someone who has let their warning pass. Without one, the newcomer now waits."""
    seat = occupancy.sit_as(room, name, bot) or (
        occupancy.sit_as(room, name, bot) if _make_way(server, room) else None
    )
    if seat is None:
        room.wanted_at = server.now
    return seat


def prospect(room: Room, now: float) -> str:
    """A further sentence for one who found no seat."""
    idle = any(s.member and s.member.connection.origin != IN_PROCESS and _is_idle(s, now) for s in room.seats)
    return f" An idle player is asked to make way: try again in {WARNING_SECONDS + 1} seconds." * idle


def _is_idle(seat: Seat, now: float) -> bool:
    return now - seat.active_at >= IDLE_SECONDS


def _make_way(server: Registry, room: Room) -> bool:
    """Frees one seat, that of whoever has been idle for longest."""
    due = [seat for seat, warned_at in room.warned.items() if server.now - warned_at >= WARNING_SECONDS]
    seat = min(due, key=lambda seat: seat.active_at, default=None)
    if not (seat and seat.member):
        return False
    room.had_a_seat_at = server.now
    server.dismiss(seat.member.connection, Reason.REMOVED, "You were idle while someone waited for a seat.")
    return room.has_world


def _tend_host(room: Room, players: list[Seat], now: float) -> None:
    host = next((seat for seat in players if seat.presence.host and seat.member), None)
    if host is None:
        return
    others = [seat for seat in players if seat is not host and seat.member and not seat.player.bot]
    ready = [seat for seat in others if seat.presence.ready]
    waited_for = ready and all(seat.presence.ready or _is_idle(seat, now) for seat in others)
    if not (waited_for and _is_idle(host, now)):
        host.host_warned_at = None
    elif host.host_warned_at is None:
        host.host_warned_at = now
        _notify(host, f"The others are ready. Start or chat {_SOON}, or one of them becomes the host.")
    elif now - host.host_warned_at >= WARNING_SECONDS:
        heir = max(ready, key=lambda seat: seat.active_at)
        host.host_warned_at, host.presence.ready = None, False
        room.show(host, Presence)
        room.seats.promote(heir)
        occupancy.appoint_host(room)
        room.tell(Said(NO_SEAT, "", f"{host.player.name} is idle, so {heir.player.name} is now the host."))


def _notify(seat: Seat, text: str) -> None:
    if seat.member:
        seat.member.connection.send(Said(NO_SEAT, "", text))
