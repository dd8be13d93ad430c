"""The comparison behind `Match.assert_in_sync`: what a client holds against what the server would send."""

from collections.abc import Callable
from typing import Any

from components.engine import Spawned
from components.players import Presence
from components.wire import WIRES, quantized
from net.limits import HISTORY_TICKS
from systems.engine.scene import Scene
from systems.engine.server_world import ServerWorld
from systems.engine.system import Placement

_Key = tuple[int, type]
"""A component's network id and type."""
_Values = dict[_Key, Any]


def assert_in_sync(scene: Scene, world: ServerWorld, step: Callable[[], None]) -> None:
    """`step` moves both on by a tick, for what runs in step."""
    expected, actual = _sent(world, scene.seat), _held(scene)
    assert actual.keys() == expected.keys()
    in_step = {(scene.net_ids[e], k) for (e, k), how in scene.placements.items() if how is Placement.IN_STEP}
    for key, value in expected.items():
        if key[1] is Presence:
            value.ping_ms = actual[key].ping_ms  # It is never at rest.
        if key not in in_step and not WIRES[key[1]].internal:
            assert actual[key] == value, f"the server has {value}, and the client {actual[key]}"
    if in_step:
        _assert_in_step(scene, world, in_step, step)


def _assert_in_step(scene: Scene, world: ServerWorld, keys: set[_Key], step: Callable[[], None]) -> None:
    settling = {kind for system in world.plan.server if system.settles for kind in system.writes}
    ours: dict[tuple[int, _Key], Any] = {}
    theirs = ours.copy()
    for _ in range(HISTORY_TICKS):
        sent, held = _sent(world, scene.seat), _held(scene)
        keys = keys & sent.keys() & held.keys()
        for key in keys:
            ours[int(world.tick.horizon) if key[1] in settling else world.tick.number, key] = sent[key]
            spawned = held.get((key[0], Spawned))  # Its player sees it so far ahead.
            theirs[scene.simulated + (spawned.lead if spawned else 0), key] = held[key]
        for tick, key in ours.keys() & theirs.keys():
            value, other = ours[tick, key], theirs[tick, key]
            assert _alike(value, other), f"at tick {tick} the server has {value}, and the client {other}"
            keys.discard(key)
        if not keys:
            return
        step()
    raise AssertionError("the client's clock does not reach the server's")


def _sent(world: ServerWorld, seat: int | None) -> _Values:
    return {(i, kind): value for i, kind, value in world.schema.decode(world.snapshot(seat, None)) if kind}


def _held(scene: Scene) -> _Values:
    return {
        (scene.net_ids[entity], kind): quantized(scene.components[entity][kind])
        for entity, known in scene.known.items()
        for kind in known
    }


def _alike(one: Any, other: Any) -> bool:
    """A client that began from a rounded value may stay one step of the wire apart."""
    wire = WIRES[type(one)]
    exact = set(wire.names) - {name for name, _ in wire.blended}
    near = all(abs(gap) <= 1.5 * step for gap, step in zip(wire.gaps(one, other), wire.steps, strict=True))
    return near and all(getattr(one, name) == getattr(other, name) for name in exact)
