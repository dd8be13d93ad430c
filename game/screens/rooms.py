"""The rooms of one server, and a way to open a new one there."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game import catalog
from game.client.address_search import AddressSearch
from game.client.client import Client
from game.client.session import Ending
from game.errors import Failure
from game.screens.connecting import JoinRequest
from game.screens.games import GameRows, describe, room_games
from game.screens.host import seat_choices
from game.screens.new_key import NewKey
from game.screens.notice import Notice
from game.screens.page import Page
from game.screens.widgets.choices import Stepper
from game.screens.widgets.table import Column, Row, Table
from game.screens.widgets.text_field import TextField
from game.screens.window import Destination, Window
from net.limits import ROOM_CHARACTERS
from net.messages import Listing, ListRooms
from net.text import likeness

REFRESH_SECONDS = 2.0
ROOM_COLUMNS = (Column("Room", 1.2), Column("Game", 2.7), Column("Players", 1.0), Column("State", 1.9))

Connect = Callable[[JoinRequest], None]


def room_cells(room: Listing) -> tuple[str, ...]:
    state = room.state.capitalize() + ", locked" * room.locked
    return room.room, describe(room.game, room.mode), f"{room.players} / {room.seats}", state


class Rooms(Page):
    def __init__(self, window: Window, back: Destination, request: JoinRequest, connect: Connect) -> None:
        super().__init__(window, back, f"Rooms on {request.address}", 1000, 600)
        self._request, self._connect = request, connect
        panel = self.panel
        self._table = panel.put(
            Table[Listing](panel.take(410), ROOM_COLUMNS, self._join, "Asking the server…")
        )
        self._buttons = [
            panel.button("Join", lambda: self._join(self._table.selected), primary=True),
            panel.button("Watch", lambda: self._join(self._table.selected, watch=True)),
        ]
        panel.button("New room…", lambda: window.go(self._new_room))
        panel.back_button(self.escape)
        self._asking: Client | None = None
        self._search: AddressSearch | None = None
        self._ask_at = 0.0

    def on_show_view(self) -> None:
        super().on_show_view()
        self._search = self._request.search()

    def on_hide_view(self) -> None:
        super().on_hide_view()
        if self._search:
            self._search.close()
        if self._asking:
            self._asking.leave()
        self._asking = None

    def on_update(self, delta_time: float) -> None:
        now = time.perf_counter()
        if self._search:
            self._find_address(self._search, now)
        elif self._asking is None and now >= self._ask_at:
            request = self._request
            self._asking = Client(
                ListRooms(),
                catalog.find,
                request.address,
                dial=request.dial,
                credentials=request.credentials(),
            )
        if asking := self._asking:
            asking.update(now)
            if asking.ending:
                self._asking, self._ask_at = None, now + REFRESH_SECONDS
                self._show(asking, asking.ending)
        for button in self._buttons:
            button.disabled = not self._table.rows

    def _find_address(self, search: AddressSearch, now: float) -> None:
        try:
            if address := search.poll(now):
                self._request, self._search = self._request.at(address), None
                self.panel.heading.text = f"Rooms on {address}"
        except Failure as failure:
            self._give_up(str(failure))

    def _show(self, asker: Client, ending: Ending) -> None:
        window = self.window
        if ending.new_key:
            trusting = replace(self._request, trusted_key=ending.new_key)
            trust = partial(Rooms, window, self.back, trusting, self._connect)
            window.go(lambda: NewKey(window, self.back, ending.text, trust))
        elif asker.stream.private and not ending.normal:  # It answered, so asking again will not help.
            self._give_up(ending.text)
        else:
            self._table.show([Row(room.room, room, room_cells(room)) for room in asker.listings])
            self._table.empty = ending.text or "No room is open. Open the first with New room."

    def _give_up(self, why: str) -> None:
        self.window.go(lambda: Notice(self.window, self.back, "Could not list the rooms", why))

    def _join(self, room: Listing | None, watch: bool = False) -> None:
        if room:
            join = replace(self._request.join, room=room.room, spectate=watch or self._request.join.spectate)
            self._connect(replace(self._request, join=join))

    def _new_room(self) -> Page:
        taken = {likeness(row.item.room) for row in self._table.rows}
        return NewRoom(self.window, lambda: self, self._request, self._connect, taken)


class NewRoom(Page):
    def __init__(
        self, window: Window, back: Destination, request: JoinRequest, connect: Connect, taken: set[str]
    ) -> None:
        super().__init__(window, back, "New Room", 760, 470)
        self._request, self._connect, self._taken = request, connect, taken
        panel, name = self.panel, f"{request.join.name or window.settings.name or 'Player'}'s room"
        self._name = panel.row(
            "Room", lambda box: TextField(box, name, "", ROOM_CHARACTERS, entered=self._open)
        )
        self._rows = GameRows(panel, room_games(), lambda: self._seats.offer(seat_choices(self._rows.game)))
        self._seats: Stepper[int] = panel.row(
            "Seats", lambda box: Stepper(box, seat_choices(self._rows.game))
        )
        panel.button("Open", self._open, primary=True)
        panel.back_button(self.escape)

    def _open(self) -> None:
        name = self._name.text
        if not likeness(name) or likeness(name) in self._taken:
            self.window.toast.complain("Give the room a name that no other room there has.")
            return
        wanted = {"room": name, "game": self._rows.game.key, "seats": self._seats.value}
        join = replace(self._request.join, lobby=True, spectate=False, **wanted)  # type: ignore[arg-type]
        self._connect(replace(self._request, join=join))
