"""The way into a server's room: the wait, the password, and the offer to watch a full room."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from game import catalog
from game.client.client import Client
from game.client.credentials import Credentials
from game.client.session import Ending
from game.errors import Failure
from game.key_files import own_account
from game.recent import remember_server
from game.screens.notice import HEIGHT, WIDTH, Notice
from game.screens.page import Page
from game.screens.play import attend
from game.screens.visit import Done
from game.screens.widgets.text_field import TextField
from game.screens.window import Destination, Window
from net.address import THIS_MACHINE, Address
from net.link import Link, SocketLink
from net.messages import Join, Reason
from systems.view import sound, theme

UNATTENDED_OFFER_SECONDS = 8
ADVICE = "Check the address, and that the server is running."


@dataclass(frozen=True)
class JoinRequest:
    """All that it takes to join a room."""

    join: Join
    address: Address = THIS_MACHINE
    password: str = ""
    dial: Callable[[Address], Link] = SocketLink
    predict: bool = False
    split: bool = False
    invitation: str = ""
    scripted: bool = False
    """Whether the command line asked for it, so that a refusal is the command's failure."""

    def client(self, window: Window, name: str = "") -> Client:
        join = replace(self.join, name=name or self.join.name or window.settings.name)
        predict = self.predict or window.settings.predict
        credentials = Credentials(password=self.password, account=own_account())
        return Client(
            join, catalog.find, self.address, dial=self.dial, credentials=credentials, predict=predict
        )


class Connecting(Page):
    """`done` is told how the visit ended. If there never is one, this leads `back`."""

    def __init__(self, window: Window, back: Destination, request: JoinRequest, done: Done) -> None:
        super().__init__(window, back, "Joining", WIDTH, HEIGHT)
        self._request, self._done = request, done
        self._client = request.client(window)
        self._admitted = False
        self.wants_backdrop = not request.scripted
        self.panel.paragraph(self._client.notice)
        self.panel.back_button(self.escape, "Cancel")
        window.failure = None

    def on_hide_view(self) -> None:
        super().on_hide_view()
        if not self._admitted:
            self._client.leave()

    def on_update(self, delta_time: float) -> None:
        window, request, client = self.window, self._request, self._client
        client.update(time.perf_counter())
        if client.room:
            self._admitted = True
            if not request.invitation:
                remember_server(str(request.address))
            visit = attend(window, client, self._done, lambda: request.client(window, "Player 2"))
            visit.invite(request.invitation)
            if request.split:
                visit.toggle_split()
        elif client.ending:
            ending = client.ending
            window.go(lambda: self._refused(ending))

    def _refused(self, ending: Ending) -> Page | None:
        window, request = self.window, self._request
        window.failure = Failure(ending.text) if request.scripted else None
        if ending.reason is Reason.PASSWORD:
            return Password(
                window, self.back, ending.text, lambda word: self._again(replace(request, password=word))
            )
        if ending.reason is Reason.FULL:
            watch = self._again(replace(request, join=replace(request.join, spectate=True), split=False))
            seconds = UNATTENDED_OFFER_SECONDS if request.scripted else math.inf
            return Notice(window, self.back, "No seat is free", ending.text, ("Watch", watch), seconds)
        if request.scripted:
            window.quit()
            return None
        sound.play("ui/refuse")
        text = ending.text if ending.text.endswith((".", "?")) else f"{ending.text}. {ADVICE}"
        return Notice(window, self.back, "Could not join", text, ("Try again", self._again(request)))

    def _again(self, request: JoinRequest) -> Destination:
        return lambda: Connecting(self.window, self.back, request, self._done)


class Password(Page):
    def __init__(
        self, window: Window, back: Destination, why: str, retry: Callable[[str], Destination]
    ) -> None:
        super().__init__(window, back, "Locked", WIDTH, HEIGHT)

        def submit() -> None:
            window.go(retry(field.text))

        self.panel.note(why, theme.PAPER)
        field: TextField = self.panel.row("Password", lambda box: TextField(box, secret=True, entered=submit))
        self.panel.button("Join", submit, primary=True)
        self.panel.back_button(self.escape)
