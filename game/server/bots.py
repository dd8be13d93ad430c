"""The server's own bots: ordinary clients, on a link in memory."""

from random import Random
from typing import TYPE_CHECKING

from game.client.bots import Bot
from game.server.memory import MemoryLink
from net.limits import TICK_HZ
from net.messages import Join

if TYPE_CHECKING:
    from game.server.core import Server
    from game.server.room import Room

_NAMES = ("Kiwi", "Yuzu", "Mango", "Lychee", "Papaya", "Quince", "Guava", "Fig")


def seat_bot(server: "Server", room: "Room", skill: float) -> Bot:
    """The bot has its seat by the time this returns."""
    taken = {seat.player.name for seat in room.seats}
    name = next((f"{name} Bot" for name in _NAMES if f"{name} Bot" not in taken), "Bot")
    rng = Random(None if server.options.seed is None else f"{server.options.seed}/{len(room.seats)}")
    bot = Bot(Join(name, room.name), dial=lambda _: MemoryLink(server), skill=skill, rng=rng)
    while not (bot.room or bot.ending):
        bot.update(room.tick / TICK_HZ)
    return bot
