"""The invite that a host passes on: that of their own server, or that of their room on another."""

from collections.abc import Sequence
from dataclasses import replace

from game.client.client import Client
from game.client.hosted import HostedServer
from game.client.session import Session
from game.known_servers import changes_hands
from game.screens.window import Window
from game.server.local import LocalClient
from game.server.room import MAIN_ROOM
from net.address import LOOPBACK, THIS_MACHINE, Address, origin
from net.internet import Order, Reach
from net.invite import MOST_ADDRESSES, Invite
from net.limits import DEFAULT_PORT
from net.messages import Verb


class Invites:
    """Either server answers a moment later, so the clipboard is written by `update`."""

    def __init__(self, window: Window, session: Session) -> None:
        self.hosted: HostedServer | None = None
        """Set if the server is this player's own."""
        self.forwarded: Address | None = None
        """Where the player says that their router forwards the port from."""
        self._window = window
        self._client = (
            session if isinstance(session, Client) and not isinstance(session, LocalClient) else None
        )
        self._wants_copy = False

    @property
    def offered(self) -> bool:
        return bool(self.hosted or (self._client and self._client.news.hosting))

    @property
    def directions(self) -> tuple[str, str]:
        """Where friends can join: a few words, and the place."""
        if self.hosted:
            first = self.hosted.listening.result().invite.addresses[0]
            if self.hosted.internet.reach is Reach.OPEN:
                return "Open to the internet,", "by invite"
            if origin(first.host) == LOOPBACK:
                return "No network found. Here:", f"localhost:{first.port}"
            return "Friends join at", _short(first)
        if not (self._client and self.offered):
            return "", ""
        room, place = self._client.room, _short(self._client.address)
        return "Friends join at" if room == MAIN_ROOM else f"{room}, on", place

    @property
    def whereabouts(self) -> str:
        return " ".join(self.directions).strip()

    def copy(self) -> None:
        self._wants_copy = True
        if self._client and not self.hosted:
            self._client.invitation = None
            self._client.request(Verb.INVITE)

    def revoke(self) -> None:
        self._wants_copy = False
        if self.hosted:
            self.hosted.order(Order.REVOKE)
            self._window.toast.tell("The old invite lets nobody in any more. Copy invite gives the new one.")
        elif self._client:
            self._client.request(Verb.REVOKE_INVITE)

    def update(self) -> None:
        if self._wants_copy and (invite := self._invite()):
            self._wants_copy = False
            self._window.set_clipboard_text(invite.line())
            self._window.toast.tell(f"Copied. {use_of(invite.addresses)}")

    def _invite(self) -> Invite | None:
        if self.hosted:
            invite = self.hosted.invite
            if self.hosted.internet.reach is Reach.ASKING or not invite:
                return None
            return replace(invite, addresses=_each_once(self.forwarded, *invite.addresses))
        client = self._client
        if not (client and client.invitation):
            return None
        dialled, theirs = client.address, client.invitation.addresses
        addresses = _each_once(*theirs, dialled) if _is_here(dialled) else _each_once(dialled, *theirs)
        return Invite(addresses, client.stream.server_key, client.room, client.invitation.secret)


def use_of(addresses: Sequence[Address]) -> str:
    """Says whom an invite with these addresses can bring in."""
    if all(map(_is_here, addresses)):
        return "With no network, it works only in another window on this computer."
    near = all(changes_hands(address.host) for address in addresses)
    return (
        f"Send it to {'friends on your network' if near else 'your friends alone'}, to paste under Join Game."
    )


def _is_here(address: Address) -> bool:
    return address.host in (THIS_MACHINE.host, "127.0.0.1", "::1")


def _each_once(*addresses: Address | None) -> tuple[Address, ...]:
    return tuple(dict.fromkeys(filter(None, addresses)))[:MOST_ADDRESSES]


def _short(address: Address) -> str:
    return address.host if address.port == DEFAULT_PORT else str(address)
