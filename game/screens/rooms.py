"""The rooms of one server, and the ways to open a new one there or to enter a private one."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.client.client import Client
from game.client.server_watch import ServerWatch
from game.client.session import Ending
from game.errors import Failure
from game.screens.connecting import JoinRequest, Password
from game.screens.host import PrivacyRows, own_room_name, seat_choices
from game.screens.listings import ROOM_COLUMNS, room_cells, room_details
from game.screens.new_key import NewKey
from game.screens.notice import Notice
from game.screens.page import Page
from game.screens.picker import PAGE_SIZE, GamePicker, fits_a_room
from game.screens.widgets.choices import Stepper
from game.screens.widgets.table import Column, Row, Table
from game.screens.widgets.text_field import TextField
from game.screens.window import Destination, Window
from net.limits import ROOM_CHARACTERS
from net.listing import Listing
from net.messages import Reason
from net.text import likeness
from systems.view import theme

REFRESH_SECONDS = 2.0

Connect = Callable[[JoinRequest], None]


class RoomsQuestion:
    """Keeps asking on a page's behalf, and leads away from it for a password, a changed key or a refusal.

    `again` gives the page anew, for a request that has gained what was missing.
    """

    def __init__(
        self,
        page: Page,
        request: JoinRequest,
        again: Callable[[JoinRequest], Page],
        answered: Callable[[list[Listing]], None],
    ) -> None:
        self.request, self._page, self._again, self._answered = request, page, again, answered
        self._search = request.search()
        self._watch = ServerWatch(lambda: self.request.lister(), REFRESH_SECONDS)

    def update(self) -> None:
        now = time.perf_counter()
        try:
            if self._search and (address := self._search.poll(now)):
                self.request, self._search = self.request.at(address), None
        except Failure as failure:
            self._give_up(str(failure))
        if not self._search and (ending := self._watch.update(now)) and self._watch.answered:
            self._hear(self._watch.answered, ending)

    def close(self) -> None:
        if self._search:
            self._search.close()
        self._watch.close()

    def _hear(self, asker: Client, ending: Ending) -> None:
        window, back, request = self._page.window, self._page.back, self.request
        if ending.new_key:
            trust = partial(self._again, replace(request, trusted_key=ending.new_key))
            window.go(lambda: NewKey(window, back, ending.text, trust))
        elif asker.names_withheld or ending.reason is Reason.PASSWORD:
            why = ending.text or "This server shows its rooms to those who have its password."
            window.go(
                lambda: Password(
                    window, back, why, lambda w: partial(self._again, replace(request, password=w))
                )
            )
        elif ending.normal:
            self._answered([replace(room, locked=False) for room in asker.listings])  # Not to this player.
        else:
            self._give_up(ending.text)

    def _give_up(self, why: str) -> None:
        window, back, again = self._page.window, self._page.back, partial(self._again, self.request)
        window.go(lambda: Notice(window, back, "Could not list the rooms", why, ("Try again", again)))


class Rooms(Page):
    def __init__(self, window: Window, back: Destination, request: JoinRequest, connect: Connect) -> None:
        super().__init__(window, back, f"Rooms on {request.address}", 1060, 620)
        self._request, self._connect = request, connect
        panel, columns = self.panel, (Column("Room", 2.4), *ROOM_COLUMNS)
        self._table = panel.put(Table[Listing](panel.take(404), columns, self._join, "Asking the server…"))
        self._details = panel.note("", theme.PAPER)
        self._buttons = [
            panel.button("Join", lambda: self._join(self._table.selected), primary=True, width=170),
            panel.button("Watch", lambda: self._join(self._table.selected, watch=True), width=150),
        ]
        for caption, kind in (("New room…", NewRoom), ("Private room…", PrivateRoom)):
            panel.button(caption, partial(self._open, kind), width=220)
        panel.back_button(self.escape)

    def on_show_view(self) -> None:
        super().on_show_view()
        again = partial(Rooms, self.window, self.back, connect=self._connect)
        self._question = RoomsQuestion(self, self._request, again, self._show)

    def on_hide_view(self) -> None:
        super().on_hide_view()
        self._question.close()

    def on_update(self, delta_time: float) -> None:
        self._question.update()
        self._request = self._question.request
        self._details.text = room_details(room) if (room := self._table.selected) else ""
        for button in self._buttons:
            button.disabled = not self._table.rows

    def _show(self, rooms: list[Listing]) -> None:
        address = self._question.request.address
        self.panel.heading.text = f"Rooms on {address}"
        self._table.show([Row(room.room, room, room_cells(room, address.host)) for room in rooms])
        self._table.empty = "No room is open. Open the first with New room."

    def _join(self, room: Listing | None, watch: bool = False) -> None:
        if room:
            join = replace(self._request.join, room=room.room, spectate=watch or self._request.join.spectate)
            self._connect(replace(self._request, join=join))

    def _open(self, kind: Callable[[Window, Destination, JoinRequest, Connect], Page]) -> None:
        self.window.go(lambda: kind(self.window, lambda: self, self._request, self._connect))


class NewRoom(Page):
    def __init__(self, window: Window, back: Destination, request: JoinRequest, connect: Connect) -> None:
        super().__init__(window, back, "New Room", *PAGE_SIZE)
        self._request, self._connect = request, connect
        panel, name = self.panel, own_room_name(request.join.name or window.settings.name)
        self._picker = GamePicker(
            panel, lambda: self._seats.offer(seat_choices(self._picker.game)), fits_a_room
        )
        with panel.column(0):
            self._name = panel.row(
                "Room", lambda box: TextField(box, name, "", ROOM_CHARACTERS, entered=self._open)
            )
            self._seats: Stepper[int] = panel.row(
                "Seats", lambda box: Stepper(box, seat_choices(self._picker.game))
            )
        with panel.column(1):
            self._privacy = PrivacyRows(panel, self._open)
        panel.focus(self._name)
        panel.button("Open", self._open, primary=True)
        panel.back_button(self.escape)

    def _open(self) -> None:
        if not likeness(name := self._name.text):
            self.window.toast.complain("Give the room a name.")
            return
        self._connect(self._privacy.opening(self._request, name, self._picker.game, self._seats.value))


class PrivateRoom(Page):
    def __init__(self, window: Window, back: Destination, request: JoinRequest, connect: Connect) -> None:
        super().__init__(window, back, "Private Room", 760, 340)

        def enter() -> None:
            if not likeness(name.text):
                window.toast.complain("Give the room's name, which its host sees in the lobby.")
                return
            join = replace(request.join, room=name.text)
            connect(replace(request, join=join, room_password=password.text))

        panel = self.panel
        panel.note("A private room is in no list. Its invite gets you in too.", theme.PAPER)
        name: TextField = panel.row(
            "Room", lambda box: TextField(box, "", "", ROOM_CHARACTERS, entered=enter)
        )
        password: TextField = panel.row("Password", lambda box: TextField(box, secret=True, entered=enter))
        panel.button("Join", enter, primary=True)
        panel.back_button(self.escape)
