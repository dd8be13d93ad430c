"""The way into a server's room: the wait, the password, a changed key, and the offer to watch a full room."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from game import catalog
from game.client.address_search import AddressSearch
from game.client.client import Client
from game.client.credentials import Credentials
from game.client.hosted import HostedServer
from game.client.session import Ending
from game.errors import Failure
from game.key_files import own_account
from game.known_servers import known_key, remember_key
from game.recent import remember_server
from game.screens.account import AccountPage
from game.screens.new_key import NewKey
from game.screens.notice import HEIGHT, WIDTH, Notice
from game.screens.page import Page
from game.screens.play import attend
from game.screens.visit import Done
from game.screens.widgets.text_field import TextField
from game.screens.window import Destination, Window
from net.account import Account
from net.address import THIS_MACHINE, Address
from net.invite import Invite
from net.limits import ROOM_CHARACTERS
from net.link import Link, SocketLink
from net.messages import Join, ListRooms, Reason
from systems.view import sound, theme

UNATTENDED_OFFER_SECONDS = 8
MOST_NAMES_TRIED = 9
ADVICE = "Check the address, and that the server is running."


@dataclass(frozen=True)
class JoinRequest:
    """All that it takes to join a room."""

    join: Join
    address: Address = THIS_MACHINE
    password: str = field(default="", repr=False)
    room_password: str = field(default="", repr=False)
    dial: Callable[[Address], Link] = SocketLink
    predict: bool | None = None
    """None leaves it to the settings."""
    split: bool = False
    invite: Invite | None = None
    """The one that the player came by."""
    server_key: bytes = b""
    """Set once `address` is known to be the place to expect it."""
    trusted_key: bytes = b""
    hosting: HostedServer | None = None
    """Set if the server is this player's own."""
    quick: bool = False
    """Whether Quick Play chose the room."""
    scripted: bool = False
    """Whether the command line asked for it, so that a refusal is the command's failure."""

    def to(self, server: Address | Invite) -> "JoinRequest":
        """A room that was asked for by name goes before the invite's."""
        if isinstance(server, Address):
            return replace(self, address=server)
        join = replace(self.join, room=self.join.room or server.room)
        return replace(self, join=join, address=server.addresses[0], invite=server)

    def to_typed(self, typed: str) -> "JoinRequest | None":
        try:
            return self.to(Address.parse(typed))
        except ValueError:
            return None

    def search(self) -> AddressSearch | None:
        """Needed until one of the invite's addresses has been chosen with `at`."""
        return (
            AddressSearch(self.invite, catalog.find, self.dial)
            if self.invite and not self.server_key
            else None
        )

    def at(self, address: Address) -> "JoinRequest":
        return replace(self, address=address, server_key=self.invite.key if self.invite else b"")

    def credentials(self, account: Account | None = None) -> Credentials:
        credentials = Credentials(
            password=self.password,
            room_password=self.room_password,
            account=account,
            trusted_key=self.trusted_key,
        )
        invited = credentials.invited(self.invite) if self.invite else credentials
        return replace(invited, server_key=self.server_key)

    def lister(self) -> Client:
        return Client(ListRooms(), catalog.find, self.address, dial=self.dial, credentials=self.credentials())

    def client(self, window: Window, account: Account) -> Client:
        """A second player at the same keyboard asks for the same name, and the server numbers it."""
        join = replace(self.join, name=self.join.name or window.settings.name)
        predict = window.settings.predict if self.predict is None else self.predict
        credentials = self.credentials(account)
        return Client(
            join, catalog.find, self.address, dial=self.dial, credentials=credentials, predict=predict
        )


class Connecting(Page):
    """`done` is told how the visit ended. If there never is one, this leads `back`.

    `instead` sees a refusal first, and may give the page to go on with.
    """

    def __init__(
        self,
        window: Window,
        back: Destination,
        request: JoinRequest,
        done: Done,
        instead: Callable[[Ending], Page | None] = lambda ending: None,
    ) -> None:
        super().__init__(window, back, "Joining", WIDTH, HEIGHT)
        self._asked = self._request = request
        self._done, self._search = done, request.search()
        self._client: Client | None = None
        self._instead, self._admitted, self._names_tried = instead, False, 1
        self.wants_backdrop = not request.scripted
        addresses = request.invite.addresses if self._search and request.invite else [request.address]
        self.panel.paragraph(f"Connecting to {' or '.join(map(str, addresses))}…")
        self.panel.back_button(self.escape, "Cancel")
        window.failure = None

    def on_hide_view(self) -> None:
        super().on_hide_view()
        if self._search:
            self._search.close()
        if self._client and not self._admitted:
            self._client.leave()

    def on_update(self, delta_time: float) -> None:
        if self._search:
            self._find_address(self._search)
        elif self._client is None:
            self._dial()
        if client := self._client:
            client.update(time.perf_counter())
            if client.room:
                self._enter(client)
            elif client.ending and self._should_rename(client.ending):
                self._rename()
            elif ending := client.ending:
                self.window.go(lambda: self._refused(ending))

    def _find_address(self, search: AddressSearch) -> None:
        try:
            if address := search.poll(time.perf_counter()):
                self._request, self._search = self._request.at(address), None
        except Failure as failure:
            self.window.go(partial(self._refused, Ending(str(failure))))

    def _should_rename(self, ending: Ending) -> bool:
        return ending.reason is Reason.TAKEN and self._names_tried < MOST_NAMES_TRIED

    def _rename(self) -> None:
        """A new room whose name is taken gets a number, as a player does."""
        self._names_tried += 1
        name = f"{self._asked.join.room[: ROOM_CHARACTERS - 2]} {self._names_tried}"
        self._request, self._client = (
            replace(self._request, join=replace(self._request.join, room=name)),
            None,
        )

    def _dial(self) -> None:
        try:
            self._account = own_account()
        except Failure as failure:
            self.window.go(partial(self._without_account, failure))
        else:
            self._client = self._request.client(self.window, self._account)

    def _enter(self, client: Client) -> None:
        window, request, self._admitted = self.window, self._request, True
        if not request.hosting:
            remember_server(str(request.address))
        if request.invite:
            with suppress(Failure):  # A visit by address will say what is wrong with the file.
                remember_key(request.address, known_key(request.address) or request.invite.key)
        join = replace(request.join, fresh=False, redirected=client.address != request.address)
        here = replace(request, join=join, address=client.address, server_key=client.stream.server_key)
        visit = attend(window, client, self._done, lambda: here.client(window, self._account))
        visit.invites.hosted, visit.quick = request.hosting, request.quick
        if request.hosting:
            visit.conversation.remark(visit.invites.whereabouts)
        if request.split:
            visit.toggle_split()

    def _without_account(self, failure: Failure) -> Page:
        window = self.window
        window.failure = failure if self._request.scripted else None
        seconds = UNATTENDED_OFFER_SECONDS if self._request.scripted else math.inf
        mend = "Account…", lambda: AccountPage(window, self._again(self._asked))
        return Notice(window, self.back, "Could not join", str(failure), mend, seconds)

    def _refused(self, ending: Ending) -> Page | None:
        window, request = self.window, self._request
        if page := self._instead(ending):
            return page
        window.failure = Failure(ending.text) if request.scripted else None
        seconds = UNATTENDED_OFFER_SECONDS if request.scripted else math.inf
        if ending.new_key:
            trust = self._again(replace(request, trusted_key=ending.new_key))
            return NewKey(window, self.back, ending.text, trust, seconds)
        if ending.reason is Reason.PASSWORD:
            return Password(
                window, self.back, ending.text, lambda word: self._again(replace(request, password=word))
            )
        if ending.reason is Reason.PRIVATE:
            return Password(
                window, self.back, ending.text, lambda word: self._again(replace(request, room_password=word))
            )
        if ending.reason is Reason.FULL:
            watch = self._again(replace(request, join=replace(request.join, spectate=True), split=False))
            return Notice(window, self.back, "No seat is free", ending.text, ("Watch", watch), seconds)
        if request.scripted:
            window.quit()
            return None
        sound.play("ui/refuse")
        text = ending.text if ending.text.endswith((".", "?")) else f"{ending.text}. {ADVICE}"
        return Notice(window, self.back, "Could not join", text, ("Try again", self._again(self._asked)))

    def _again(self, request: JoinRequest) -> Destination:
        return lambda: Connecting(self.window, self.back, request, self._done, self._instead)


class Password(Page):
    def __init__(
        self,
        window: Window,
        back: Destination,
        why: str,
        retry: Callable[[str], Destination],
        verb: str = "Join",
    ) -> None:
        super().__init__(window, back, "Locked", WIDTH, HEIGHT)

        def submit() -> None:
            window.go(retry(entry.text))

        self.panel.note(why, theme.PAPER)
        entry: TextField = self.panel.row("Password", lambda box: TextField(box, secret=True, entered=submit))
        self.panel.button(verb, submit, primary=True)
        self.panel.back_button(self.escape)
