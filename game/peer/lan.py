"""A peer on the real network, with what a player expects around it: bots for company, and a high score."""

import logging
import math
import socket
import time
from dataclasses import dataclass, replace
from random import Random

from game.client.bots import DEFAULT_SKILL
from game.client.session import Ending
from game.errors import Failure
from game.folders import data_folder
from game.peer.seating import Card
from game.peer.session import PeerSession
from game.services.scores import HighScores
from net.address import Address
from net.conditioner import Conditions
from net.interfaces import chosen_interfaces, port_from_environment
from net.mesh.network import ConditionedNetwork, Network
from net.mesh.sockets import SocketNetwork
from net.mesh.wire import PORT
from net.messages import NO_SEAT, Said
from systems.engine.game import Game
from systems.engine.results import result_of

PORT_VARIABLE = "FRUIT_NINJAS_PEER_PORT"

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class PeerOptions:
    name: str = ""
    bot: bool = False
    bots: int = 0
    """Further peers in this process, which come and go with this one."""
    skill: float = DEFAULT_SKILL
    seconds: float = math.inf
    join: Address | None = None
    interface: str | None = None
    port: int | None = None
    multicast: bool = True
    group_port: int | None = None
    conditions: Conditions | None = None


def outfit_for(game: Game, choice: str) -> object:
    """One of the game's choices, or what a file describes."""
    assert game.peers
    try:
        return game.peers.outfits.load(choice)
    except ValueError as error:
        raise Failure(str(error)) from error


class LanSession(PeerSession):
    """Raises `Failure` if an address or port cannot be had."""

    def __init__(self, game: Game, outfit: object, options: PeerOptions) -> None:
        join, now = options.join and _resolved(options.join), time.perf_counter()
        network, self._reachable_at = _open_network(options)
        card = Card(options.name, options.bot, time.time_ns() // 10**6, NO_SEAT)
        super().__init__(game, network, card, outfit, now, join=join)
        self._options, self._leave_at = options, now + options.seconds
        self._company: list[LanSession] = []
        if options.bot:
            self.pilot = game.bot("", options.skill, Random())
        self.chat.append(Said(NO_SEAT, "", f"Your join address: {self._reachable_at}"))

    def update(self, now: float) -> None:
        for bot in self._company:
            bot.update(now)
            if bot.ending:
                bot.leave()
        super().update(now)
        if self.scene and not self.ending and len(self._company) < self._options.bots:
            self._add_bot()
        if now >= self._leave_at:
            self.ending = self.ending or Ending("", normal=True)

    def _add_bot(self) -> None:
        choice = self.game.choices[(len(self._company) + 1) % len(self.game.choices)]
        like_us = replace(self._options, port=None, conditions=None, join=self._reachable_at)
        options = replace(like_us, name=f"{choice.title()} Bot", bot=True, bots=0)
        self._company.append(LanSession(self.game, outfit_for(self.game, choice), options))
        if self.scene:
            self.scene.enter()

    def close(self) -> None:
        for bot in self._company:
            bot.leave()
        super().close()
        own, result = self.peer.players.get(self.peer.id), result_of(self.peer.world, self.room)
        result["players"] = [line for line in result["players"] if own and line["name"] == own.name]
        if not self._options.bot and any(line["score"] for line in result["players"]):
            try:
                HighScores(data_folder()).record(result)
            except Failure as failure:
                log.warning("the score was not saved: %s", failure)


def _resolved(address: Address) -> Address:
    try:
        return Address(socket.gethostbyname(address.host), address.port)
    except (OSError, UnicodeError) as error:
        raise Failure(f"Cannot join {address}: that name has no IPv4 address") from error


def _open_network(options: PeerOptions) -> tuple[Network, Address]:
    """Also gives the address at which others are likeliest to reach it."""
    try:
        group_port = options.group_port or port_from_environment(PORT_VARIABLE, PORT)
        interfaces = chosen_interfaces(options.interface)
        network: Network = SocketNetwork(interfaces, options.port, group_port if options.multicast else None)
    except ValueError as error:
        raise Failure(str(error)) from error
    except OSError as error:
        raise Failure(f"Cannot open a port for the game: {error.strerror}") from error
    if options.conditions and options.conditions != Conditions():
        network = ConditionedNetwork(network, options.conditions, Random())
    return network, Address(str(interfaces[0].ip), network.address.port)
