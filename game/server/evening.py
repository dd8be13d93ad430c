"""Starts the rounds of a room with a lobby: at its host's word, or in a cup once people are ready."""

from collections.abc import Sequence

from components.round import Phase
from game.errors import Denial
from game.server import budget, cup_rounds, rounds
from game.server.connection import IN_PROCESS
from game.server.cup import RunningCup
from game.server.registry import Registry
from game.server.room import Room
from game.server.seats import Seat
from net.evening import CupPhase
from net.limits import TICK_HZ
from net.messages import NO_SEAT, Request, Said
from systems.engine.cup import MOST_LEGS, Leg

BETWEEN_SECONDS = 20
"""Once someone is ready for a cup's next round, or has voted, the others have this long."""
VOTE_SECONDS = 45
"""After so long the lot decides a vote in which nobody has voted."""


def plan(room: Room, title: str, legs: Sequence[Leg], votes: int) -> None:
    if not (legs and (votes or len(legs)) <= MOST_LEGS):
        raise Denial(f"A cup has from 1 to {MOST_LEGS} games.")
    forget_cup(room)
    if not votes:
        room.change(*legs[0])
    room.cup, room.news_due = RunningCup(room.tick, title or "Cup", legs, votes, room.rng()), True


def forget_cup(room: Room) -> None:
    """Makes way for whatever else the host has chosen."""
    if room.cup and room.cup.under_way:
        raise Denial("A cup is being played. End it first.")
    room.cup, room.news_due = None, True


def start(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    """More players than the game has seats play it as a bracket, which is a cup of one leg."""
    assert seat.member
    origin, cup = seat.member.connection.origin, room.cup
    if cup and cup.under_way:
        _go_on(server, room, cup, origin)
        return
    cup = cup if cup and cup.phase is CupPhase.PLANNED else None
    for game in [leg.game for leg in cup.legs] if cup else [room.game]:
        if len(room.seats.present()) < game.fewest_players:
            raise Denial(f"It takes {game.fewest_players} to play. Wait for a friend, or add a bot.")
        if game.seats == 1 < len(room.seats):
            raise Denial(f"{game.title} is for one player.")
    if not cup and len(room.seats) > room.capacity(room.game):
        cup = RunningCup(room.tick, room.game.title, [Leg(room.game, room.chosen_map)], 0, room.rng())
    if cup:
        cup.standings.muster(room.seats)
        if not (cup.legs or cup.playable()):
            raise Denial(f"None of this cup's games can be played by {len(room.seats)}.")
        _pay_for_world(server, room, origin)
        room.cup, room.origin = cup, origin
        cup.turn_to_next_leg()
        cup_rounds.move_on(room)
    if not cup or (cup.phase is CupPhase.RUNNING and not cup.bracket):
        _launch(server, room, origin)
        room.cup = cup


def restart(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    """The same round from its start, on the same map. A cup goes on as if it had not begun."""
    assert seat.member
    if room.draining:
        raise Denial("The server stops after this round.")
    if room.game.lasting or not Phase.LOADING < room.world.round.phase < Phase.OVER:
        raise Denial("There is no round to restart.")
    origin = seat.member.connection.origin
    _pay_for_world(server, room, origin)
    if room.people > 1:
        room.tell(Said(NO_SEAT, "", f"{seat.player.name} restarted the round."))
    room.begin(room.map)
    if room.lobby:
        _launch(server, room, origin)


def vote(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    if not room.cup or request.number >= len(room.cup.ballot):
        raise Denial("There is no such vote.")
    seat.vote, seat.presence.ready, room.news_due = request.number, True, True


def end_cup(server: Registry, room: Room, seat: Seat, request: Request) -> None:
    if room.draining:
        raise Denial("The server stops after this round.")
    cup, room.cup, room.news_due = room.cup, None, True
    if cup and cup.under_way:
        room.tell(Said(NO_SEAT, "", f"{seat.player.name} ended the cup."))
        cup_rounds.move_on(room)


def tend(server: Registry, room: Room) -> None:
    """Twice a second."""
    cup = room.cup
    if not (cup and cup.under_way and room.has_world and room.world.round.phase is Phase.LOBBY):
        return
    cup.standings.muster(room.seats)
    cup_rounds.follow_comings(room)
    room.news_due = True
    if cup.renew_ballot():
        room.tell(Said(NO_SEAT, "", "The players have changed, so the vote begins again."))
        room.unready()
        for seat in room.seats:
            seat.vote = None
    if cup.under_way and _is_due(room, cup):
        try:
            _go_on(server, room, cup, room.origin)
        except Denial as denial:
            room.tell(Said(NO_SEAT, "", str(denial)))
            room.unready()


def _is_due(room: Room, cup: RunningCup) -> bool:
    """A vote runs out even if nobody votes, except in a game that nobody else can reach."""
    voted = [seat.presence.ready for seat in room.seats.present() if not seat.player.bot]
    if cup.phase is not CupPhase.VOTING or room.origin == IN_PROCESS or not voted:
        return rounds.agreed(room, BETWEEN_SECONDS)
    latest = room.tick + (BETWEEN_SECONDS if any(voted) else VOTE_SECONDS) * TICK_HZ
    room.due_at = min(room.due_at or latest, latest)
    return all(voted) or room.tick >= room.due_at


def _go_on(server: Registry, room: Room, cup: RunningCup, origin: str) -> None:
    """After a vote the room stops once more only if there is a bracket to see or a choice to make."""
    if cup.phase is CupPhase.VOTING:
        _pay_for_world(server, room, origin)
        cup.close_vote(seat.vote for seat in room.seats if seat.vote is not None)
        room.tell(Said(NO_SEAT, "", f"The vote goes to {cup.leg.game.title}: {cup.leg.game.mode}."))
        cup_rounds.move_on(room)
        if cup.bracket or room.game.choices:
            return
    cup_rounds.follow_comings(room)
    if cup.phase is CupPhase.RUNNING:
        _launch(server, room, origin)


def _pay_for_world(server: Registry, room: Room, origin: str) -> None:
    server.budget.spend_on_request(origin, room, budget.world_ms(room), server.now)


def _launch(server: Registry, room: Room, origin: str) -> None:
    bots = sum(seat.skill is not None for seat in room.heat or room.seats)
    server.budget.admit(origin, room.name, budget.cores(room.people, bots, playing=True))
    server.budget.spend_on_request(origin, room, bots * budget.BOT_MS, server.now)
    if room.heat is None and any(seat.waiting for seat in room.seats):
        room.begin(room.map)  # Others have left, so now there is room for all.
    room.origin, room.due_at, room.news_due = origin, None, True
    server.wake_bots(room)
    rounds.advance(room)
