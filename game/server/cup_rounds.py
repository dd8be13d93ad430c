"""Sets a room up for each round of its cup, and takes each result back."""

from components.players import Player, Score
from game.errors import Denial
from game.server.room import Room
from game.server.seats import Seat
from net.evening import MOST_STANDINGS, NOTHING, CupPhase, Fixture, Outcome, Placing
from net.messages import NO_SEAT, Said
from systems.engine.results import places


def record(room: Room) -> None:
    """A round of a room with a lobby has just ended."""
    world = room.world
    ranked = sorted(places(world).items(), key=lambda pair: pair[1])[:MOST_STANDINGS]
    seats = {seat.number: seat for seat in room.seats if not (seat.waiting or seat.given_up)}
    scores = [world.of(key, Score).points for key, _ in ranked]
    placings = (
        Placing(world.of(key, Player).name, seats[key].colour if key in seats else NOTHING, place, score)
        for (key, place), score in zip(ranked, scores, strict=True)
    )
    room.outcome = Outcome(Fixture(room.game.name, room.game.mode, room.map.name), tuple(placings))
    if room.cup and room.cup.phase is CupPhase.RUNNING:
        lead = scores[0] / scores[1] if len(scores) > 1 and scores[1] > 0 else 0.0
        placed = {seats[key]: place for key, place in ranked if key in seats}
        entered = [seat for seat in room.seats if not seat.stand_in]
        room.cup.record(entered, placed, lead, as_one=world.lost and set(placed.values()) == {1})


def move_on(room: Room) -> None:
    """Gives the room a fresh lobby: in a cup, that of whatever comes next."""
    room.rest_bots()
    room.heat = _next_heat(room)
    if not (room.cup and room.cup.phase is CupPhase.RUNNING):
        room.begin()
        return
    try:
        room.change(*room.cup.leg)
    except Denial:
        room.tell(Said(NO_SEAT, "", "The server cannot load that map, so another is played."))
        room.change(room.cup.leg.game, "")


def follow_comings(room: Room) -> None:
    """Between rounds, a bracket is drawn again if people have come or gone."""
    if (cup := room.cup) and cup.phase is CupPhase.RUNNING:
        played, heat = cup.standings.legs, _next_heat(room)
        if heat != room.heat or played != cup.standings.legs:
            move_on(room)


def _next_heat(room: Room) -> list[Seat] | None:
    """None where everybody plays."""
    while (cup := room.cup) and cup.phase is CupPhase.RUNNING:
        game, had_bracket = cup.leg.game, cup.bracket
        seats = [seat for seat in room.seats if not seat.given_up]
        if (players := cup.line_up(seats, room.capacity(game))) is not None:
            return players if cup.bracket else None
        if not (had_bracket or cup.bracket):
            room.tell(Said(NO_SEAT, "", f"{game.title} is left out: it cannot be played by {len(seats)}."))
    return None
