"""Join Game: the games on the local network, a field for any host or invite, and recent servers."""

from dataclasses import replace
from functools import partial

from game.key_files import holds_account
from game.recent import recent_servers
from game.screens.connecting import Connecting, JoinRequest
from game.screens.games import all_games, name_row
from game.screens.notice import returning_to
from game.screens.page import Page
from game.screens.peer_setup import LanSetup
from game.screens.rooms import ROOM_COLUMNS, Rooms, room_cells
from game.screens.visit import Done
from game.screens.widgets.button import Button
from game.screens.widgets.clipboard import clipboard_text
from game.screens.widgets.table import Column, Row, Table
from game.screens.widgets.text_field import TextField
from game.screens.widgets.widget import Box
from game.screens.window import Destination, Window
from net.address import Address
from net.browser import Browser, LanGame
from net.invite import Invite, host_or_invite, resembles_invite
from net.messages import Join
from systems.engine.game import Game

REFRESH_SECONDS = 0.1
RECENT_WIDTH, PASTE_WIDTH = 240, 150
LONGEST_ENTRY = 2200
HINT = "A name or an address, or an invite, if the game is not listed below"
NOTHING_TO_PASTE = "Copy a friend's invite or a server's address first, then press Paste."
COLUMNS = (Column("On your network", 2.1), *ROOM_COLUMNS, Column("Ping", 0.9, "right"))


class JoinGame(Page):
    """`request` and `done` carry what the command line asked for, if it led here."""

    def __init__(
        self, window: Window, back: Destination, request: JoinRequest | None = None, done: Done | None = None
    ) -> None:
        super().__init__(window, back, "Join Game", 1200, 660)
        self._request, self._done = request or JoinRequest(Join()), done or returning_to(window, lambda: self)
        panel = self.panel
        if not self._request.join.name:
            name_row(panel, window)
        self._host = panel.row("Server", self._server_field)
        beside = self._host.box._replace(left=panel.right - PASTE_WIDTH, width=PASTE_WIDTH)
        panel.put(Button(beside, "Paste", self._paste))
        box = panel.take(panel.top - panel.foot - 68)
        lan_box = box._replace(width=box.width - RECENT_WIDTH - 10)
        self._lan = panel.put(Table[LanGame](lan_box, COLUMNS, self._join_listed, "Looking for games…"))
        recent_box = box._replace(left=panel.right - RECENT_WIDTH, width=RECENT_WIDTH)
        self._recent = panel.put(Table[str](recent_box, [Column("Recent")], self._show_recent, "None yet"))
        self._buttons = [
            panel.button("Join", self._join, primary=True, width=170),
            panel.button("Watch", lambda: self._join(watch=True), width=150),
            panel.button("Rooms…", self._show_rooms, width=170),
        ]
        for game in all_games():
            if game.peers:
                panel.button(f"{game.title}…", partial(self._meet_peers, game), width=260)
        panel.back_button(self.escape)
        panel.focus(self._host if request else self._lan)
        self._browser: Browser | None = None
        self._refresh_in = 0.0

    def on_show_view(self) -> None:
        super().on_show_view()
        self._recent.show([Row(typed, typed, [typed]) for typed in recent_servers()])
        try:
            self._browser = Browser()
        except (ValueError, OSError) as error:
            self._lan.empty = f"Cannot search: {error}"

    def on_hide_view(self) -> None:
        super().on_hide_view()
        if self._browser:
            self._browser.close()
        self._browser = None

    def on_update(self, delta_time: float) -> None:
        self._refresh_in -= delta_time
        if self._browser and self._refresh_in <= 0:
            self._refresh_in = REFRESH_SECONDS
            self._lan.show([_row(game) for game in self._browser.games()])
        for button in self._buttons:
            button.disabled = not (self._host.text.strip() or self._lan.rows)

    def _server_field(self, box: Box) -> TextField:
        box = box._replace(width=box.width - PASTE_WIDTH - 10)
        return TextField(box, "", HINT, LONGEST_ENTRY, entered=self._join)

    def _paste(self) -> None:
        """Only an invite or an address reaches the screen: the clipboard may hold anything."""
        text, toast = clipboard_text(self.window), self.window.toast
        try:
            server = host_or_invite("" if holds_account(text) else text)
        except ValueError as mistake:
            is_invite = resembles_invite(text) and not holds_account(text)
            toast.complain(f"{mistake}." if is_invite else NOTHING_TO_PASTE)
            return
        if isinstance(server, Invite):
            toast.tell(f"An invite to {server.addresses[0]}. Press Join.")
        self._host.text = server.line() if isinstance(server, Invite) else str(server)
        self._host.show_start()
        self._buttons[0].disabled = False
        self.panel.focus(self._buttons[0])

    def _target(self) -> JoinRequest | None:
        """What is typed, or else the selected game."""
        if not self._host.text.strip() and (game := self._lan.selected):
            return self._request_for(game)
        return self._parse(self._host.text)

    def _parse(self, typed: str) -> JoinRequest | None:
        try:
            return self._request.to(host_or_invite(typed))
        except ValueError as mistake:
            self.window.toast.complain(str(mistake))
            return None

    def _request_for(self, game: LanGame) -> JoinRequest:
        return replace(
            self._request,
            address=Address(game.host, game.port),
            join=replace(self._request.join, room=game.room),
        )

    def _join(self, watch: bool = False) -> None:
        if request := self._target():
            self._connect(
                replace(request, join=replace(request.join, spectate=watch or request.join.spectate))
            )

    def _join_listed(self, game: LanGame) -> None:
        self._connect(self._request_for(game))

    def _connect(self, request: JoinRequest) -> None:
        self.window.go(lambda: Connecting(self.window, lambda: self, request, self._done))

    def _meet_peers(self, game: Game) -> None:
        self.window.go(lambda: LanSetup(self.window, lambda: self, game))

    def _show_recent(self, typed: str) -> None:
        self._open_rooms(self._parse(typed))

    def _show_rooms(self) -> None:
        self._open_rooms(self._target())

    def _open_rooms(self, request: JoinRequest | None) -> None:
        if request:
            self.window.go(lambda: Rooms(self.window, lambda: self, request, self._connect))


def _row(game: LanGame) -> Row[LanGame]:
    cells = (game.server or game.host, *room_cells(game), f"{game.ping_ms:.0f} ms")
    return Row((game.address, game.room), game, cells)
