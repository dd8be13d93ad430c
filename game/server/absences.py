"""What one who stays can do when the other player of a game that keeps its seats has dropped out."""

from components.players import Forfeit
from components.round import Phase
from game.errors import Denial
from game.server import budget, occupancy
from game.server.registry import Registry
from game.server.room import Room
from game.server.seats import Seat
from net.limits import GRACE_SECONDS
from net.messages import NO_SEAT, Reason, Request, Said

_GONE_TEXT = "You were away for too long, and a bot took your place. Join again to have it back."


def call_stand_ins(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    """Each plays until the round is over, or until a person wants its seat."""
    gone = _dropped_out(server, room, seat)
    origin = seat.origin
    server.budget.admit(
        origin, room.name, budget.cores(room.people, len(room.bots) + len(gone), playing=True)
    )
    server.budget.spend_on_request(origin, room, len(gone) * budget.BOT_MS, server.now)
    for other in gone:
        name = other.player.name
        if other.member:
            server.dismiss(other.member.connection, Reason.REMOVED, _GONE_TEXT)
        else:
            occupancy.vacate(room, other)
        server.add_stand_in(room, min(1.0, request.number / 100))
        room.tell(Said(NO_SEAT, "", f"A bot takes over from {name}."))


def claim_win(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    """The points stand as they are, but all who have gone are placed last."""
    world, gone = room.world, _dropped_out(server, room, seat)
    world.enter()
    for entity in [*(world.players[other.number] for other in gone), *world.leavers.values()]:
        world.add(entity, Forfeit(room.tick))
    world.end_round()
    room.tell(Said(NO_SEAT, "", f"{seat.player.name} claims the win."))


def _dropped_out(server: Registry, room: Room, seat: Seat) -> list[Seat]:
    """All the other players, if none of them is here and each has had their time to come back."""
    others = [other for other in room.seats if other is not seat and not other.waiting]
    round = room.world.round
    playing = room.game.keeps_seats and round.phase is Phase.PLAYING and round.running(room.tick)
    if seat.waiting or not (playing and others) or any(other.presence.present for other in others):
        raise Denial("You are not waiting for anyone.")
    for other in others:
        heard_at = other.member.connection.heard_at if other.member else other.heard_at
        if not other.given_up and (left := heard_at + GRACE_SECONDS - server.now) > 0:
            raise Denial(f"{other.player.name} may be right back. Try again in {int(left) + 1} s.")
    return others
