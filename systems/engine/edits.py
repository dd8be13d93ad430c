"""What a game's lists mean, system by system, and how else they could be."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from components.wire import WIRES
from systems.engine.game import Game
from systems.engine.plan import Plan, PlanError
from systems.engine.refusals import replicated_among
from systems.engine.system import Duty, Placement, System

SERVER, BOTH, CLIENT = PLACES = ("server", "both", "client")
"""The lists that a system can stand in."""


@dataclass(frozen=True)
class Report:
    system: type[System]
    place: str
    placement: Placement
    down: list[str]
    """The components that it has the server send."""
    up: list[str]
    """What it has a client send."""
    refusals: dict[str, str]
    """For each place in which it cannot stand, why not."""

    @property
    def may(self) -> list[str]:
        return [place for place in PLACES if place not in self.refusals]


def moved(game: Game, system: type[System], place: str) -> Game:
    """The game with one system in other lists. In a list that is new to it, it keeps its neighbours."""
    server = _with(system, game.server, game.client) if place != CLIENT else _without(system, game.server)
    client = _with(system, game.client, game.server) if place != SERVER else _without(system, game.client)
    return replace(game, server=server, client=client)


def reports(game: Game) -> list[Report]:
    """Raises PlanError if the lists are refused as they are."""
    plan = Plan(game)
    return [_report(plan, system) for system in plan.placements]


def _report(plan: Plan, system: type[System]) -> Report:
    game, placement, refusals = plan.game, plan.placements[system], {}
    for place in PLACES:
        try:
            Plan(moved(game, system, place))
        except PlanError as error:
            refusals[place] = str(error).removeprefix(f"{game.name}: ")
    written = [] if placement is Placement.IN_STEP else replicated_among(system.writes)
    down = [*replicated_among(system.creates), *(kind for kind in written if not WIRES[kind].internal)]
    up = written if placement is Placement.OWNER else []
    if system.reads_input and (system in plan.server or system in plan.overrulable):
        up = [game.input, *up]
    if sharing := game.peers:
        shared = (*sharing.lasting, *sharing.streamed, *sharing.announced, *sharing.facts)
        up, down = [], [kind for kind in down if kind in shared]
    place = (
        BOTH
        if system in plan.server and system in plan.client
        else SERVER
        if system in plan.server
        else CLIENT
    )
    down_names, up_names = (list(dict.fromkeys(kind.__name__ for kind in kinds)) for kinds in (down, up))
    return Report(system, place, placement, down_names, up_names, refusals)


def _without(system: type, systems: Sequence[type]) -> list[type]:
    return [other for other in systems if other is not system]


def _with(system: type, systems: Sequence[type[System]], source: Sequence[type]) -> list[type]:
    """It goes before the next system that both lists have, or else before the list's closing one."""
    if system in systems:
        return list(systems)
    closing = [other for other in systems if other.duty in (Duty.REPLICATE, Duty.INTERPOLATION)]
    after = [other for other in (*source[source.index(system) :], *closing) if other in systems]
    at = systems.index(after[0]) if after else len(systems)
    return [*systems[:at], system, *systems[at:]]
