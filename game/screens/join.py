"""Join Game: the games on the local network, a field for any host or invite, and recent servers."""

import time
from dataclasses import replace

from game import catalog
from game.client.server_watch import ServerWatch
from game.recent import recent_servers
from game.screens.connecting import Connecting, JoinRequest
from game.screens.games import name_row
from game.screens.listings import ROOM_COLUMNS, room_cells, room_details, server_state
from game.screens.notice import returning_to
from game.screens.page import ROW_GAP, Page
from game.screens.peer_setup import LanSetup
from game.screens.quick_play import QuickPlay
from game.screens.rooms import Rooms
from game.screens.server_row import ServerRow
from game.screens.visit import Done
from game.screens.widgets.table import Column, Row, Table
from game.screens.window import Destination, Window
from net.address import Address
from net.browser import FORBIDDEN, PERMISSIONS, Browser, LanGame
from net.messages import Join
from systems.view import theme

REFRESH_SECONDS = 0.1
RECENT_SECONDS = 5.0
DOUBT_SECONDS = 4.0
"""A firewall may drop the answers without a word, so after this long an empty list says so."""
RECENT_WIDTH = 350
HINT = "A name or an address, or an invite, if the game is not listed below"
COLUMNS = (Column("On your network", 2.6), *ROOM_COLUMNS, Column("Ping", 0.9, "right"))
RECENT_COLUMNS = (Column("Recent", 2.2), Column("", 1.0, "right"))


class JoinGame(Page):
    """`request` and `done` carry what the command line asked for, if it led here."""

    def __init__(
        self, window: Window, back: Destination, request: JoinRequest | None = None, done: Done | None = None
    ) -> None:
        super().__init__(window, back, "Join Game", 1220, 680)
        self._request, self._done = request or JoinRequest(Join()), done or returning_to(window, lambda: self)
        panel = self.panel
        if not self._request.join.name:
            name_row(panel, window)
        self._server = ServerRow(panel, window, HINT, self._join, self._pasted)
        box = panel.take(panel.top - panel.foot - 126)
        lan_box = box._replace(width=box.width - RECENT_WIDTH - ROW_GAP)
        self._lan = panel.put(Table[LanGame](lan_box, COLUMNS, self._join_listed, "Looking for games…"))
        recent_box = box._replace(left=panel.right - RECENT_WIDTH, width=RECENT_WIDTH)
        self._recent = panel.put(Table[JoinRequest](recent_box, RECENT_COLUMNS, self._open_rooms, "None yet"))
        self._write_details = panel.lines(2, theme.PAPER)
        self._buttons = [
            panel.button("Join", self._join, primary=True, width=170),
            panel.button("Watch", lambda: self._join(watch=True), width=150),
            panel.button("Rooms…", lambda: self._open_rooms(self._target()), width=170),
        ]
        panel.button("Quick Play…", self._quick_play, width=210)
        panel.back_button(self.escape)
        panel.focus(self._server.field if request else self._lan)
        self._browser: Browser | None = None
        self._watches: dict[str, tuple[JoinRequest, ServerWatch]] = {}
        self._on_recent = False
        """Whether the recent servers had the focus more lately than the games."""
        self._refresh_in = self._searched_seconds = 0.0

    def on_show_view(self) -> None:
        super().on_show_view()
        servers = {typed: self._request.to_typed(typed) for typed in recent_servers()}
        self._watches = {
            typed: (server, ServerWatch(server.lister, RECENT_SECONDS))
            for typed, server in servers.items()
            if server
        }
        self._refresh_in = self._searched_seconds = 0.0
        try:
            self._browser = Browser()
        except (ValueError, OSError) as error:
            self._lan.empty = f"Cannot search: {error}"

    def on_hide_view(self) -> None:
        super().on_hide_view()
        if self._browser:
            self._browser.close()
        self._browser = None
        for _, watch in self._watches.values():
            watch.close()

    def on_update(self, delta_time: float) -> None:
        for _, watch in self._watches.values():
            watch.update(time.perf_counter())
        if self._lan.focused or self._recent.focused:
            self._on_recent = self._recent.focused and bool(self._recent.rows)
        self._searched_seconds += delta_time
        self._refresh_in -= delta_time
        if self._refresh_in <= 0:
            self._refresh_in = REFRESH_SECONDS
            self._refresh()
        for button in self._buttons:
            button.disabled = not (self._server.filled or self._on_recent or self._lan.rows)

    def _refresh(self) -> None:
        if self._browser:
            self._lan.show([_row(game) for game in self._browser.games()])
            self._lan.empty = "The search is forbidden" if self._browser.forbidden else "Looking for games…"
        self._recent.show([_recent_row(typed, *watched) for typed, watched in self._watches.items()])
        self._write_details(self._details())

    def _details(self) -> str:
        if self._server.filled and (invite := self._server.invite):  # It is where Join leads.
            return f"An invite to {invite.room or invite.addresses[0]}. Press Join."
        if self._on_recent:
            watches = (watch for server, watch in self._watches.values() if server is self._recent.selected)
            return next((server_state(watch.answered)[1] for watch in watches), "")
        if self._browser and self._browser.forbidden:
            return FORBIDDEN
        if game := self._lan.selected:
            return room_details(game)
        doubtful = self._searched_seconds > DOUBT_SECONDS
        return f"Is a game missing? The system may be blocking this program. {PERMISSIONS}" * doubtful

    def _pasted(self) -> None:
        self._buttons[0].disabled = False
        self.panel.focus(self._buttons[0])

    def _named(self) -> JoinRequest | None:
        return self._request.to(server) if (server := self._server.server()) else None

    def _target(self) -> JoinRequest | None:
        """What is typed, or else what is selected. A game between peers has no server, but a page."""
        if not self._server.filled and self._on_recent:
            return self._recent.selected
        if not self._server.filled and (game := self._lan.selected):
            return self._request_for(game)
        return self._named()

    def _request_for(self, listed: LanGame) -> JoinRequest | None:
        modes = catalog.modes(listed.game) if listed.game in catalog.names() else ()
        if game := next((each for each in modes if each.mode == listed.mode and each.peers), None):
            self.window.go(lambda: LanSetup(self.window, lambda: self, game))
            return None
        join = replace(self._request.join, room=listed.room)
        return replace(self._request, address=Address(listed.host, listed.port), join=join)

    def _join(self, watch: bool = False) -> None:
        if request := self._target():
            self._connect(
                replace(request, join=replace(request.join, spectate=watch or request.join.spectate))
            )

    def _join_listed(self, game: LanGame) -> None:
        if request := self._request_for(game):
            self._connect(request)

    def _connect(self, request: JoinRequest) -> None:
        self.window.go(lambda: Connecting(self.window, lambda: self, request, self._done))

    def _open_rooms(self, request: JoinRequest | None) -> None:
        if request:
            self.window.go(lambda: Rooms(self.window, lambda: self, request, self._connect))

    def _quick_play(self) -> None:
        has_server = self._server.filled or self._on_recent
        named = self._target() if has_server else None
        if named or not has_server:
            self.window.go(lambda: QuickPlay(self.window, lambda: self, self._request, named, self._done))


def _row(game: LanGame) -> Row[LanGame]:
    cells = (*room_cells(game, game.server or game.host), f"{game.ping_ms:.0f} ms")
    return Row((game.address, game.room), game, cells)


def _recent_row(typed: str, server: JoinRequest, watch: ServerWatch) -> Row[JoinRequest]:
    is_up = watch.answered and watch.answered.stream.private
    return Row(typed, server, (typed, server_state(watch.answered)[0]), theme.PAPER if is_up else theme.MUTED)
