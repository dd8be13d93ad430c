"""Which of the bananas' powers hold at a moment."""

import esper

from components.fruit import Fruit, Power


def powers(kind: Fruit, seat: int | None = None) -> list[Power]:
    """Past, present and announced; without a seat, anyone's."""
    return [p for _, p in esper.get_component(Power) if p.kind is kind and seat in (None, p.seat)]


def in_force(kind: Fruit, time: float, seat: int | None = None) -> bool:
    return any(power.starts_at <= time < power.ends_at for power in powers(kind, seat))
