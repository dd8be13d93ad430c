"""A peer on the real network."""

import socket
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from ipaddress import IPv4Interface
from random import Random

from game.errors import Failure
from game.peer.player import PlayerOptions, PlayerSession
from game.server.room import MAIN_ROOM
from net.address import Address
from net.beacon import Beacon
from net.conditioner import Conditions
from net.discovery import NONCE_BYTES, Responder, computer_name
from net.interfaces import chosen_interfaces, port_from_environment
from net.listing import Listing
from net.mesh.admission import OPEN_KEY, Access
from net.mesh.network import ConditionedNetwork, Network
from net.mesh.sockets import SocketNetwork
from net.mesh.wire import PORT
from net.messages import NO_SEAT, Said
from systems.engine.game import Game

PORT_VARIABLE = "FRUIT_NINJAS_PEER_PORT"
LISTING_SECONDS = 0.25


@dataclass(frozen=True, kw_only=True)
class LanOptions(PlayerOptions):
    key: bytes = field(default=OPEN_KEY, repr=False)
    """What `group_key` makes of the password."""
    join: Address | None = None
    interface: str | None = None
    port: int | None = None
    multicast: bool = True
    group_port: int | None = None
    conditions: Conditions | None = None


class LanSession(PlayerSession):
    """Raises `Failure` if an address or port cannot be had."""

    def __init__(self, game: Game, outfit: object, options: LanOptions) -> None:
        join = options.join and _resolved(options.join)
        network, interfaces = _open_network(options)
        self._reachable_at = Address(str(interfaces[0].ip), network.address.port)
        access = Access(tuple(each.network for each in interfaces), options.key, joined=join is not None)
        super().__init__(game, outfit, options, network, time.perf_counter(), access, join)
        self._bot_options = replace(options, port=None, conditions=None)
        self.chat.append(Said(NO_SEAT, "", f"Your join address: {self._reachable_at}"))
        self._locked, self._list_at = access.locked, 0.0
        self._responder = Responder(network.address.port, computer_name())
        self._beacon: Beacon | None = None
        if options.multicast and not options.group_port:  # Join Game could not lead to any other game.
            with suppress(OSError, ValueError):  # One that is in no list is still found by its peers.
                self._beacon = Beacon(self._responder, options.interface)

    def update(self, now: float) -> None:
        super().update(now)
        if now >= self._list_at and (players := self.peer.players):
            self._list_at, game = now + LISTING_SECONDS, self.game
            people = [each.name for each in sorted(players.values(), key=lambda p: p.seat) if not each.bot]
            listing = Listing(
                MAIN_ROOM, game.name, game.mode, "playing", len(players), game.seats, self._locked
            )
            self._responder.identity = min(players).to_bytes(NONCE_BYTES)
            self._responder.rooms = (listing if self._locked else replace(listing, names=tuple(people)),)

    def close(self) -> None:
        if self._beacon:
            self._beacon.close()
        super().close()

    def network_for_bot(self) -> tuple[Network, Address]:
        return _open_network(self._bot_options)[0], self._reachable_at


def _resolved(address: Address) -> Address:
    try:
        return Address(socket.gethostbyname(address.host), address.port)
    except (OSError, UnicodeError) as error:
        raise Failure(f"Cannot join {address}: that name has no IPv4 address") from error


def _open_network(options: LanOptions) -> tuple[Network, list[IPv4Interface]]:
    """Also gives the interfaces in use. Others are likeliest to reach it on the first."""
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
    return network, interfaces
