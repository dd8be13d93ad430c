"""A blade dulls as it swings through the air. Cutting hones it, and so does rest."""

import math

from components.fruit import Card, Cuts, Dull, Edge, Pointer
from net.inputs import Command
from net.limits import TICK_HZ
from systems.engine.server_world import ServerSystem
from systems.engine.tick import Tick
from systems.fruit.armoury import Armoury
from systems.fruit.slice_detection import SliceDetection

EDGE_PX = 2000.0
"""How far a keen blade goes at once before it is dull: further than from corner to corner."""
HONED_PX = 550.0
"""What each cut gives back."""
RESTED_PX_A_TICK = 960.0 / TICK_HZ
"""What time gives back. A blade that moves more slowly than this is resting."""
KEEN_AGAIN_PX = 1450.0
"""A dull blade cuts again when it is worn no more than this."""
_LANDING_PX = 200.0  # The most for a leap. If that were free, pecking about would be.


def rest(edge: Edge, until: float) -> None:
    if until > edge.as_of:
        worn_px = edge.worn_px - (until - edge.as_of) * RESTED_PX_A_TICK
        edge.worn_px, edge.as_of = worn_px if worn_px > 0.0 else 0.0, until
        if worn_px <= KEEN_AGAIN_PX:
            edge.dull = False


def swing(edge: Edge, way_px: float) -> None:
    edge.worn_px += way_px
    if edge.worn_px > EDGE_PX:
        edge.worn_px, edge.dull = EDGE_PX, True


def hone(edge: Edge) -> None:
    edge.worn_px = max(0.0, edge.worn_px - HONED_PX)


class Wear(ServerSystem):
    """Follows each pointer, and strikes out the cuts that a dull blade made.

    Whatever its path, a blade is keen only for as far as time and its cuts have paid for.
    """

    reads = (Cuts, Edge)
    creates = (Dull,)
    reads_input = True
    needs = (Armoury, SliceDetection)
    follows = needs

    def open(self) -> None:
        self._swords: dict[int, tuple[int, Edge, Cuts]] = {}
        self._shown_dull: set[int] = set()

    def joined(self, seat: int) -> None:
        world = self.world
        if (sword := world.owned(seat, Edge)) is not None:
            self._swords[seat] = sword, world.get(sword, Edge), world.get(sword, Cuts)

    def left(self, seat: int) -> None:
        del self._swords[seat]
        self._shown_dull.discard(seat)

    def process(self, tick: Tick) -> None:
        for command in tick.commands:
            pointer, before = command.inputs(Pointer)
            _, edge, cuts = self._swords[command.seat]
            dx, dy = pointer.x - before.x, pointer.y - before.y
            way_px = math.sqrt(dx * dx + dy * dy)
            # By the client's own ticks, so that inputs which arrive in a bunch are no rush.
            rest(edge, float(command.tick))
            if pointer.lands:
                way_px = min(way_px, _LANDING_PX)
            elif cuts.total > edge.cuts_seen:
                way_px = self._cut(edge, cuts, command, way_px)
            swing(edge, way_px)
            if edge.dull and command.seat not in self._shown_dull:
                self._show_dull(command.seat)
        if self._shown_dull:
            self._show_rested(tick.number)

    def _cut(self, edge: Edge, cuts: Cuts, command: Command, way_px: float) -> float:
        """Follows a step as far as its last cut, and returns what is left of it."""
        gone_px = 0.0
        fresh = cuts.recent[edge.cuts_seen - cuts.total :]
        due = sorted((cut for cut in fresh if cut.at <= command.end), key=lambda cut: cut.at)
        edge.cuts_seen = cuts.total - len(fresh) + len(due)
        for cut in due:
            at_px = way_px * min(max((cut.at - command.start) / (command.end - command.start), 0.0), 1.0)
            swing(edge, at_px - gone_px)
            gone_px = at_px
            if edge.dull:
                edge.wasted.append(cut)
            else:
                hone(edge)
        return way_px - gone_px

    def _show_dull(self, seat: int) -> None:
        world = self.world
        self._shown_dull.add(seat)
        world.add(self._swords[seat][0], Dull(world.tick.number))
        if world.round.running(world.tick.number):
            feats = world.of(seat, Card).feats
            feats.dulled = min(feats.dulled + 1, 0xFFFF)

    def _show_rested(self, now: int) -> None:
        """A still pointer sends nothing, so its rest is reckoned from what else its client has said."""
        for seat in list(self._shown_dull):
            sword, edge, _ = self._swords[seat]
            inbox = self.world.inboxes.get(seat)
            rest(edge, float(inbox.floor if inbox else now))
            if not edge.dull:
                self._shown_dull.remove(seat)
                self.world.remove(sword, Dull)
