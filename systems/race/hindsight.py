"""What a far driver cannot have known yet."""

from net.limits import REWIND_TICKS
from systems.engine.server_world import ServerWorld


def had_seen(world: ServerWorld, seat: int, happened_at: int) -> bool:
    """Whether news of that tick had reached the player when they made the command that arrives now."""
    inbox = world.inboxes.get(seat)
    return inbox is None or world.tick.number - happened_at >= min(inbox.round_trip_ticks, REWIND_TICKS)
