"""Options and types that several commands share."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from random import Random
from typing import TypeVar

from net import password
from net.address import Address
from net.conditioner import Conditioner, Conditions
from net.invite import Invite, host_or_invite
from net.link import Link, SocketLink

Number = TypeVar("Number", int, float)


def between(low: Number, high: Number) -> Callable[[str], Number]:
    """A type for a number of the same kind as its bounds."""

    def number(text: str) -> Number:
        value = type(low)(text)
        if not low <= value <= high:
            raise ArgumentTypeError(f"{text} is not between {low:g} and {high:g}")
        return value

    return number


def host(text: str) -> Address:
    try:
        return Address.parse(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from error


def server(text: str) -> Address | Invite:
    try:
        return host_or_invite(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from error


def given_password() -> str:
    return os.environ.get(password.VARIABLE, "")


def given_room_password() -> str:
    return os.environ.get(password.ROOM_VARIABLE, "")


def add_link_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("a worse link, to try the netcode")
    group.add_argument("--lag", type=between(0.0, 2000.0), default=0, metavar="MS", help="added round trip")
    group.add_argument(
        "--jitter",
        type=between(0.0, 1000.0),
        default=0,
        metavar="MS",
        help="the most that a packet is held up",
    )
    group.add_argument("--loss", type=between(0.0, 100.0), default=0, metavar="PERCENT", help="lost each way")


def conditions(arguments: Namespace) -> Conditions:
    return Conditions(arguments.lag, arguments.jitter, arguments.loss)


def dialler(arguments: Namespace) -> Callable[[Address], Link]:
    """A client's `dial`, with the link options applied."""
    wanted = conditions(arguments)
    if wanted == Conditions():
        return SocketLink
    return lambda address: Conditioner(SocketLink(address), wanted, Random())
