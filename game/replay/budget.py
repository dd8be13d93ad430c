"""Bounds the work that one step through a replay may cause, since a few bytes can ask for very much."""

MOST_ENTITIES = 20_000
STEP_UNITS = 3_000_000
"""A unit is about a microsecond. A seek in a real round takes some thousands."""
VALUE_UNITS = 5
INTERPRETED_VALUE_UNITS = 20
INTERPRETED_FIELD_UNITS = 3
TICK_UNITS = 10


class WorkBudget:
    """Work is counted and not timed, so a file that plays on one computer plays on all."""

    def __init__(self) -> None:
        self._left = STEP_UNITS

    def renew(self) -> None:
        self._left = STEP_UNITS

    def spend(self, units: int) -> None:
        self._left -= units
        if self._left < 0:
            raise Overspent("it holds far more than any round does")


class Overspent(Exception):
    """No ValueError, which decoders would take for a record that is cut short."""
