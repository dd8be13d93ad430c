"""Why a game's lists cannot work. Each reason names the system and the way out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from components.players import Choice, Leaver, Owner, Player, Presence, Score, Tally, Team
from components.round import Round, Timer
from components.wire import WIRES
from systems.engine.game import Game
from systems.engine.system import Duty, Placement, Side, System

ENGINE_COMPONENTS = (Score, Round, Timer, Player, Presence, Choice, Tally, Leaver)
Systems = Sequence[type[System]]


def replicated_among(kinds: Iterable[type]) -> list[type]:
    return [kind for kind in kinds if kind in WIRES]


def strangers(game: Game) -> Iterator[str]:
    """Ask this first: all else takes for granted that the lists hold systems."""
    for item in (*game.server, *game.client, *game.predicts):
        if not (isinstance(item, type) and issubclass(item, System)):
            yield f"{item!r} stands in a list, which holds subclasses of System: write the class's name alone"
            continue
        for name in ("reads", "writes", "creates", "needs", "follows", "governs", "rewinds"):
            declared = getattr(item, name)
            if not isinstance(declared, tuple | list) or not all(isinstance(one, type) for one in declared):
                yield f"{item.__name__}.{name} must be a tuple of classes: a single one is written (A,)"
            elif name in ("needs", "follows", "governs", "rewinds"):
                for other in (one for one in declared if not issubclass(one, System)):
                    yield f"{item.__name__}.{name} holds systems, and {other.__name__} is none"


def refusals(
    game: Game, server: Systems, client: Systems, placements: Mapping[type[System], Placement]
) -> Iterator[str]:
    for side, systems in ((Side.SERVER, server), (Side.CLIENT, client)):
        for system in systems:
            yield from (
                f"{system.__name__} {fault}" for fault in _misplaced(system, side, systems, [*placements])
            )
    for system, placement in placements.items():
        faults = [*_unsupplied(game, system, placements)]
        if system.side is Side.ANY and placement is not Placement.SERVER:
            faults[:0] = _unfit_for_clients(game, system, placement, server)
        yield from (f"{system.__name__} {fault}" for fault in faults)
    yield from _ungoverned(server, placements)
    yield from _without_the_engine(game, server, client)
    yield from _indistinct(placements)


def _misplaced(system: type[System], side: Side, systems: Systems, everywhere: Systems) -> Iterator[str]:
    if system.side not in (Side.ANY, side):
        yield f"belongs in {system.side.value}, not in {side.value}"
    if systems.count(system) > 1:
        yield f"stands twice in {side.value}: take one out"
    local = {kind for other in systems for kind in (*other.writes, *other.creates)}
    for kind in system.reads:
        writer = next((other for other in everywhere if kind in (*other.writes, *other.creates)), None)
        writer = next((other for other in everywhere if kind in other.writes), writer)
        if writer and kind not in WIRES and kind not in local:
            yield f"reads {kind.__name__}, which does not travel: add {writer.__name__} to {side.value} too"
    for later in systems[systems.index(system) :]:
        if later is not system and issubclass(later, tuple(system.follows)):
            yield f"goes on from the work of {later.__name__}: put it after that in {side.value}"


def _unfit_for_clients(
    game: Game, system: type[System], placement: Placement, server: Systems
) -> Iterator[str]:
    if game.peers:
        yield (
            "cannot stand in the client's list of a game with no server, where each peer already runs it "
            "for what it owns: keep it in the peer's list alone"
        )
    if (created := replicated_among(system.creates)) and placement is not Placement.PREDICTED:
        way_out = "add it to the server's list" if system.reads_input else "take it out of the client's list"
        yield f"creates {created[0].__name__}, which a client can only predict from input: {way_out}"
    if placement is not Placement.OWNER:
        return
    for kind in system.writes:
        reader = next((other for other in server if kind in other.reads), None)
        if reader and kind not in WIRES:
            yield (
                f"writes {kind.__name__}, which does not travel, and which the server's {reader.__name__} "
                "reads: add it to the server's list"
            )
    if written := replicated_among(system.writes):
        if not (system.reads_input or issubclass(system.subject or object, Owner)):
            yield f"writes {written[0].__name__} on entities that no player owns: add it to the server's list"
        if system.allow is System.allow:
            yield (
                f"would let a client send any {written[0].__name__} at all: give it an `allow` method "
                "that says what the server accepts, or add it to the server's list"
            )


def _unsupplied(
    game: Game, system: type[System], placements: Mapping[type[System], Placement]
) -> Iterator[str]:
    for needed in (*system.needs, *system.rewinds):
        if not any(issubclass(other, needed) for other in placements):
            yield f"needs {needed.__name__}, which is in neither list: put it back"
    if not game.peers and not any(other.duty is Duty.INTERPOLATION for other in placements):
        for seen, placement in placements.items():
            if issubclass(seen, tuple(system.rewinds)) and placement is not Placement.IN_STEP:
                yield (
                    f"judges by what players saw of {seen.__name__}, which is known only if they "
                    "interpolate: add Interpolation to the client's list"
                )
    supplied = {kind for other in placements for kind in (*other.writes, *other.creates)}
    for kind in system.reads:
        if kind not in supplied and kind not in (*ENGINE_COMPONENTS, Team):
            yield f"reads {kind.__name__}, which no system in either list writes: add one that does"


def _ungoverned(server: Systems, placements: Mapping[type[System], Placement]) -> Iterator[str]:
    for at, governor in enumerate(server):
        for system in placements:
            if issubclass(system, tuple(governor.governs)) and system not in server[at:]:
                way_out = "put it after that in" if system in server else "add it to"
                yield (
                    f"{system.__name__} would act on commands that {governor.__name__} drops: "
                    f"{way_out} the server's list"
                )


def _without_the_engine(game: Game, server: Systems, client: Systems) -> Iterator[str]:
    above, below = ([system.duty for system in systems] for systems in (server, client))
    if above[:1] != [Duty.RECEIVE_INPUT] or above[-1:] != [Duty.REPLICATE]:
        yield "the server's list must begin with ReceiveInput and end with Replicate"
    if below[:1] != [Duty.APPLY_REPLICATION] or Duty.SEND_INPUT not in below:
        yield "the client's list must begin with ApplyReplication and hold SendInput"
        return
    for system in client[: below.index(Duty.SEND_INPUT)]:
        if system.reads_input:
            yield f"{system.__name__} reads input, so it must stand after SendInput"
    if game.seconds and not game.lasting and Duty.COUNTDOWN not in above + below:
        yield "the round has a time limit, but Countdown is in neither list: put it back"
    if game.input not in WIRES or WIRES[game.input].size is None:
        yield f"the input {game.input.__name__} must be replicated, with a layout of fixed size"


def _indistinct(placements: Mapping[type[System], Placement]) -> Iterator[str]:
    """A component of one entity can travel in one way only."""
    on_clients = [system for system, placement in placements.items() if placement is not Placement.SERVER]
    for one, other in combinations(on_clients, 2):
        shared = [kind for kind in replicated_among(one.writes) if kind in other.writes]
        apart = one.subject and other.subject and one.subject is not other.subject
        if shared and not apart and placements[one] is not placements[other]:
            yield (
                f"{one.__name__} and {other.__name__} both write {shared[0].__name__}, which would have to "
                "travel in two ways: give each a `subject` of its own, or place them alike"
            )
