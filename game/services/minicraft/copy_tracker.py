"""Judges whether a guest's copy of their tile can still be trusted.

A guest applies their own action at once and others' when they hear of them, and acknowledges nothing.
So whatever was sent shortly before an action arrived may have crossed it on the wire.
"""

import math

from components.minicraft import Cell, Deed, Happening

CROSSING_SECONDS = 1.0
"""The longest round trip on which a crossing is put right at once, the client's own delay included."""
QUIET_SECONDS = 0.25
"""A map waits for a pause this long, since one that crosses an action makes the player jump back."""
PATIENCE_SECONDS = 3.0
"""It waits no longer than this for one."""
BEHIND_SECONDS = 0.75
"""Nor longer than this while the guest sees nobody move."""
SETTLING_SECONDS, SETTLING_QUIET_SECONDS = 15.0, 2.0
"""A slower link can hide a crossing. So every action brings a map in the end, in a longer pause."""
LAST_FUSE_SECONDS = 2
"""Guests count fuses on their own clocks, so one this short may already have run out there."""

_EDITS = (Deed.SMASHED, Deed.PLACED, Deed.BURIED)


class CopyTracker:
    def __init__(self) -> None:
        self.blank = True
        """The guest has no copy of this tile yet."""
        self.follows = False
        """The guest has been told all since their last map. If not, they are told nothing until the next."""
        self._due_at = self._settle_at = math.inf
        self._doubted_at, self._quiet_seconds = math.inf, CROSSING_SECONDS
        self.mapped_at = self._acted_at = -math.inf
        self._edited_at: dict[Cell, float] = {}
        self._touched_at: dict[Cell, float] = {}

    def wants_map(self, now: float) -> bool:
        if self.blank or now >= self._due_at:
            return True
        if now >= self._settle_at and now >= self._acted_at + SETTLING_QUIET_SECONDS:
            return True
        return self._doubted_at <= now and now >= self._acted_at + self._quiet_seconds

    def mapped(self, now: float) -> None:
        self.blank, self._doubted_at, self.mapped_at = False, math.inf, now
        self.follows, self._due_at, self._quiet_seconds = True, math.inf, CROSSING_SECONDS
        self._settle_at = math.inf
        self._edited_at.clear()
        self._touched_at.clear()

    def own(self, happening: Happening, arrived_at: float, now: float) -> None:
        """The guest's own action, which reached the server at `arrived_at`, has had this effect."""
        self._acted_at, self._settle_at = now, min(self._settle_at, now + SETTLING_SECONDS)
        if happening.deed is Deed.ENTERED:
            self.blank, self.follows = True, False
        # Two moves come out the same in either order. An edit and anything else on its cell may not.
        rivals = self._touched_at if happening.deed in _EDITS else self._edited_at
        sent_at = rivals.get(happening.cell, -math.inf)
        if happening.deed is Deed.REFUSED or arrived_at - sent_at < CROSSING_SECONDS:
            self.doubt(now)
        elif arrived_at - self.mapped_at < CROSSING_SECONDS:
            # A map sent between two key presses would itself be doubted, and so bring one for every press.
            self.doubt(now, CROSSING_SECONDS)

    def other(self, happening: Happening, now: float) -> None:
        """Something on the tile that was not the guest's doing."""
        deed, _, cell, _, detail = happening
        if deed in _EDITS:
            self._edited_at[cell] = self._touched_at[cell] = now
        elif deed is Deed.MOVED:
            self._touched_at[cell] = now
        elif deed is Deed.TURNED:  # The protocol has no word for it, and what follows depends on it.
            self.missed(now)
        elif deed is Deed.EXPLODED or (deed is Deed.DEFUSED and detail <= LAST_FUSE_SECONDS):
            self.doubt(now)

    def missed(self, now: float) -> None:
        """The guest was not told of something."""
        self.doubt(now)
        self.follows, self._due_at = False, min(self._due_at, now + BEHIND_SECONDS)

    def doubt(self, now: float, quiet_seconds: float = QUIET_SECONDS) -> None:
        self._due_at = min(self._due_at, now + PATIENCE_SECONDS)
        self._doubted_at = min(self._doubted_at, now)
        self._quiet_seconds = min(self._quiet_seconds, quiet_seconds)
