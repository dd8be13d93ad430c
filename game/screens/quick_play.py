"""Quick Play: into the fullest open room of a game, or a new one."""

import time
from dataclasses import replace

from game.client.quick_play import best_room, new_room_name
from game.client.session import Ending
from game.recent import recent_servers
from game.screens.connecting import Connecting, JoinRequest
from game.screens.host import Starting
from game.screens.notice import HEIGHT, WIDTH
from game.screens.page import Page
from game.screens.picker import PAGE_SIZE, GamePicker, fits_a_room
from game.screens.rooms import RoomsQuestion
from game.screens.visit import Done
from game.screens.widgets.choices import Stepper
from game.screens.window import Destination, Window
from net.address import Address
from net.browser import QUERY_SECONDS, Browser
from net.listing import Listing
from net.messages import Reason
from net.text import likeness
from systems.engine.game import Game

LAN = "Your network"
SEARCH_SECONDS = 2.5 * QUERY_SECONDS
MOST_TRIES = 5
_OF_ONE_ROOM = (Reason.FULL, Reason.PRIVATE, Reason.REMOVED)


class QuickPlay(Page):
    """`named` is the server that Join Game's field holds, if it holds one."""

    def __init__(
        self, window: Window, back: Destination, request: JoinRequest, named: JoinRequest | None, done: Done
    ) -> None:
        super().__init__(window, back, "Quick Play", PAGE_SIZE[0], 600)
        self._request, self._done, panel = request, done, self.panel
        self._places: dict[str, JoinRequest | None] = {str(named.address): named} if named else {}
        self._places[LAN] = None
        for typed in recent_servers():
            if server := request.to_typed(typed):
                self._places.setdefault(str(server.address), server)
        self._picker = GamePicker(panel, fits=fits_a_room)
        with panel.column(0):
            self._where = panel.row(
                "Where", lambda box: Stepper(box, {place: place for place in self._places})
            )
        panel.focus(panel.button("Play", self._play, primary=True))
        panel.back_button(self.escape)

    def _play(self) -> None:
        server = self._places[self._where.value]
        kind, request = (OnServer, server) if server else (OnLan, self._request)
        self.window.go(lambda: kind(self.window, lambda: self, request, self._picker.game, self._done))


class Looking(Page):
    """A room that turns the player away is passed over, and the search goes on."""

    def __init__(
        self, window: Window, back: Destination, request: JoinRequest, game: Game, done: Done
    ) -> None:
        super().__init__(window, back, "Quick Play", WIDTH, HEIGHT)
        self.request, self.game, self.done = request, game, done
        self.passed: set[tuple[Address, str]] = set()
        self.panel.paragraph(f"Looking for a game of {game.title}…")
        self.panel.back_button(self.escape, "Cancel")

    def join(self, request: JoinRequest, room: str) -> None:
        def another(ending: Ending) -> Page | None:
            self.passed.add((request.address, likeness(room)))
            return self if ending.reason in _OF_ONE_ROOM and len(self.passed) < MOST_TRIES else None

        join = replace(request.join, room=room, lobby=True, game=self.game.key, spectate=False)
        quick = replace(request, join=join, quick=True)
        self.window.go(lambda: Connecting(self.window, self.back, quick, self.done, another))


class OnLan(Looking):
    """With no open room in sight, the player hosts one."""

    _browser: Browser | None = None

    def on_show_view(self) -> None:
        super().on_show_view()
        self._until = time.perf_counter() + SEARCH_SECONDS
        try:
            self._browser = Browser()
        except (ValueError, OSError) as error:
            self.window.toast.complain(f"Cannot search: {error}")

    def on_hide_view(self) -> None:
        super().on_hide_view()
        if self._browser:
            self._browser.close()
        self._browser = None

    def on_update(self, delta_time: float) -> None:
        if time.perf_counter() < self._until or self.window.leaving:
            return
        games = [each for each in self._browser.games() if not each.locked] if self._browser else []
        untried = (each for each in games if ((each.host, each.port), likeness(each.room)) not in self.passed)
        if best := best_room(untried, self.game):
            self.join(self.request.to(Address(best.host, best.port)), best.room)
        else:
            self.window.go(lambda: Starting(self.window, self.back, self.game, 0, "", quick=True))


class OnServer(Looking):
    def on_show_view(self) -> None:
        super().on_show_view()
        self._question = RoomsQuestion(self, self.request, self._again, self._choose)

    def on_hide_view(self) -> None:
        super().on_hide_view()
        self._question.close()

    def on_update(self, delta_time: float) -> None:
        self._question.update()

    def _again(self, request: JoinRequest) -> Page:
        self.request = request
        return self

    def _choose(self, rooms: list[Listing]) -> None:
        passed = {room for _, room in self.passed}
        best = best_room((each for each in rooms if likeness(each.room) not in passed), self.game)
        taken = passed | {likeness(each.room) for each in rooms}
        self.join(self._question.request, best.room if best else new_room_name(self.game, taken))
